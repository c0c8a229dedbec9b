"""From a program and a corpus to a lexicon."""
