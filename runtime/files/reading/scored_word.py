"""One row of an existing lexicon, whatever its layout."""

import math
from typing import NamedTuple

from lexc.runtime.text.script import normalize


class ScoredWord(NamedTuple):
    word: str
    score: float
    weight: float = 1.0
    line: int = 0


def number_in(cell: str) -> float | None:
    try:
        number = float(cell)
    except ValueError:
        try:
            number = float(normalize(cell).translate(str.maketrans("\u2212－＋．,", "--+..")))
        except ValueError:
            return None
    return number if math.isfinite(number) else None
