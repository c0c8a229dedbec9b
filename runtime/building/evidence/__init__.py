"""Each kind of evidence about a word's polarity."""
