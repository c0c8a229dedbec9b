"""A segmented text as one string, in which terms are looked for."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate, pairwise

from lexc.runtime.engine.sentences.meanings import LATIN
from lexc.runtime.engine.sentences.places import Span, solid_offsets
from lexc.runtime.model.program import INLINE_MARKS, STOP_MARKS, Program

_HAS_LATIN = re.compile("[a-z0-9]").search


class Marks:
    """What ends a clause, and what a sentence."""

    def __init__(self, program: Program) -> None:
        inline, stops = (re.escape("".join(program.members(name))) for name in (INLINE_MARKS, STOP_MARKS))
        self.pauses = re.compile(rf"[^\w{inline} .]|(?<![a-z0-9])[ .]|[ .](?![a-z0-9])").finditer
        self.stops = re.compile(rf"[{stops}\r\n]").finditer


class Passage:
    def __init__(self, tokens: list[str], marks: Marks) -> None:
        self._marks, self.text = marks, "".join(tokens)
        self.tokens = tokens
        """As the reader has them, and with a space between two Latin words."""
        if _HAS_LATIN(self.text):
            self.tokens = _with_spaces(tokens)
            self.text = "".join(self.tokens)
        self.edges = list(accumulate(map(len, self.tokens), initial=0))

    def token_at(self, offset: int) -> Span:
        """The one that holds that character."""
        number = bisect_right(self.edges, offset)
        return self.edges[number - 1], self.edges[number]

    def tokens_in(self, start: int, end: int) -> list[str]:
        """With those at the ends cut to fit."""
        edges = [start, *self.edges[bisect_right(self.edges, start) : bisect_left(self.edges, end)], end]
        return [self.text[left:right] for left, right in pairwise(edges) if left < right]

    def clause_around(self, start: int, end: int) -> Span:
        """With the mark that ends it."""
        return self._pauses[bisect_right(self._pauses, start) - 1], self._pauses[bisect_left(self._pauses, end)]

    def sentence_at(self, offset: int) -> int:
        return bisect_right(self._stops, offset)

    def from_solid(self) -> Callable[[int, int], Span]:
        """Places a span that is counted without spaces."""
        offsets = solid_offsets(self.text)
        return lambda start, end: (offsets[start], offsets[end - 1] + 1)

    def to_original(self, original: str) -> Callable[[int, int], Span]:
        """Places a span in the normalized text that the tokens came from, which may have more spaces."""
        if self.text == original:
            return lambda start, end: (start, end)
        here, there = solid_offsets(self.text), solid_offsets(original)
        return lambda start, end: (there[bisect_left(here, start)], there[bisect_left(here, end) - 1] + 1)

    @cached_property
    def _pauses(self) -> list[int]:
        return [0, *map(re.Match.end, self._marks.pauses(self.text)), len(self.text)]

    @cached_property
    def _stops(self) -> list[int]:
        return [*map(re.Match.end, self._marks.stops(self.text))]


def _with_spaces(tokens: list[str]) -> list[str]:
    """Only a space makes the segmenter cut between two Latin letters."""
    spaced, last = [], ""
    for token in tokens:
        if last in LATIN and token[0] in LATIN:
            spaced.append(" ")
        spaced.append(token)
        last = token[-1]
    return spaced
