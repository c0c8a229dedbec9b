"""The finished lexicon and its files."""
