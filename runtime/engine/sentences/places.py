"""Where things stand in a text.

A reading has no offsets, and its units leave most spaces out. So spans first count the characters of the units, end
to end, and `placing` then finds them in the text.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import accumulate

from msgspec import Struct

from lexc.runtime.engine.sentences.units import Unit
from lexc.runtime.model.targets import TargetRule

Span = tuple[int, int]

_SPACE, _NO_SPACES = re.compile(r"[\s\u200b]"), re.compile(r"[^\s\u200b]+")


class Aimed(Struct, gc=False):
    """One opinion."""

    unit: int
    """Where its value stands."""
    word: Span
    phrase: Span
    is_made: bool = False
    """Whether a rule gave it a value, so that it has no sentiment word."""
    labelled: Span | None = None
    """The target that a phrase rule named."""
    clause: Span | None = None
    """None for a word that turned out to be part of a name."""
    targets: tuple[Span, ...] = ()
    rivals: tuple[Span, ...] = ()
    rule: TargetRule | None = None


def unit_edges(units: Sequence[Unit]) -> list[int]:
    return [0, *accumulate(len(unit.text) for unit in units)]


def solid_offsets(text: str) -> list[int]:
    """Of the characters that are no spaces."""
    offsets: list[int] = []
    for run in _NO_SPACES.finditer(text):
        offsets += range(*run.span())
    return offsets


def placing(normal: str, units: Sequence[Unit]) -> Callable[[Span], Span]:
    """Gives a span's offsets in the text, without any spaces at its ends."""
    if not _SPACE.search(normal):
        return lambda span: span
    offsets = solid_offsets(normal)
    spaces = [space.start() for space in _SPACE.finditer("".join([unit.text for unit in units]))]

    def place(span: Span) -> Span:
        start, end = span[0] - bisect_left(spaces, span[0]), span[1] - bisect_left(spaces, span[1])
        return (offsets[start], offsets[end - 1] + 1) if start < end else (0, 0)

    return place
