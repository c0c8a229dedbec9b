"""Learns editable lists and plain-data models from labelled words."""
