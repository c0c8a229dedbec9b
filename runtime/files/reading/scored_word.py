"""One row of an existing lexicon, whatever its layout."""

import math
from typing import NamedTuple

from lexc.runtime.text.script import normalize

_AS_ASCII = str.maketrans("\u2212－＋，,．。", "--+....")


class ScoredWord(NamedTuple):
    word: str
    score: float
    weight: float = 1.0
    line: int = 0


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
