"""Grows a category from its members: the terms of a corpus, their contexts, and the ranking of candidates."""
