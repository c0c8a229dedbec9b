"""A term of a dictionary of categories, whatever the file's layout."""

import re
from typing import NamedTuple

from lexc.runtime.text.script import HAN

# Not compiled here, since that is slow and every compile imports this module.
_SEPARATORS = rf"[,，;；、|\t\n]|(?<=[{HAN}*])\s+(?=[{HAN}*])"


class CategoryRow(NamedTuple):
    category: str
    term: str
    """As the file spells it. With none, the row only says that there is such a category."""
    line: int
    weight: float = 1.0
    parent: str = ""
    """A category that includes this one, where the name does not say so."""


def several(cell: str) -> list[str]:
    """The terms or the names that one cell lists. A space parts only Chinese ones."""
    return [*filter(None, map(str.strip, re.split(_SEPARATORS, cell)))]
