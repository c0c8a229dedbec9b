"""Scores texts with a lexicon."""
