"""The rows and sheets of an existing lexicon, whatever its layout."""

import math
from typing import NamedTuple

from lexc.runtime.files.reading.sheet_names import label_side
from lexc.runtime.text.script import normalize

_AS_ASCII = str.maketrans("\u2212－＋，,．。", "--+....")


class ScoredWord(NamedTuple):
    word: str
    score: float
    weight: float = 1.0
    line: int = 0


class Sheet(NamedTuple):
    """One list of a file: a workbook's sheet, a column, a YAML category, or the whole file."""

    name: str
    words: list[ScoredWord]
    scored: bool = False
    """Whether the rows have scores of their own."""
    heading: str = ""
    """What stands above the words. Like the name, it may give their side."""
    tab: str = ""
    """The workbook's sheet, whose rows the lines count."""
    problem: str = ""
    """Why its words could not be found, which matters only if it is the sheet that is wanted."""


def score_in(cell: str) -> float | None:
    """A number, or a label such as 褒义."""
    number = number_in(cell)
    return label_side(cell) if number is None else number


def number_in(cell: str) -> float | None:
    """Also as a Chinese keyboard types it, and with a decimal comma."""
    try:
        number = float(cell)
    except ValueError:
        try:
            number = float(normalize(cell).translate(_AS_ASCII))
        except ValueError:
            return None
    # Python would read 1_0 as ten.
    return number if math.isfinite(number) and "_" not in cell else None
