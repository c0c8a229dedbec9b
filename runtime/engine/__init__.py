"""Runs a program over a word or a text."""
