"""The compiled program, and the matching of words against it."""
