"""Finds what each opinion of a reading is about. Scoring a text never comes here."""
