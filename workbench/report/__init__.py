"""A lexicon's report: one HTML page that needs nothing beside it."""
