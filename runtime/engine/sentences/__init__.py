"""Reads a text: scans it into units, combines those into opinions, and sums them up."""
