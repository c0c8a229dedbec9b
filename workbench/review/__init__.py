"""The rule author's loop: what changed, what deserves a look, and what the author decided."""
