"""From rule files to a checked, plain-data program."""
