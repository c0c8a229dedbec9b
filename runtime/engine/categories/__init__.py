"""Counts the terms of categories in a text. It changes nothing of how opinions are read."""
