"""Weighs a word that no line or rule decides."""
