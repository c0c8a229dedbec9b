"""The parts of scripts/refit.py."""
