"""Makes users' text harmless to print."""

import re

# Control codes, and the marks that reorder a line.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(line: str) -> str:
    """One line with a space for each character that a terminal would obey rather than show."""
    return _UNPRINTABLE.sub(" ", line)
