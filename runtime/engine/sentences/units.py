"""What each token is to the reader, worked out when it is first met."""

import struct
from collections.abc import Callable
from itertools import count

import numpy as np
from msgspec import Struct

from lexc.runtime.engine.kernels.joining import UNIT, UnitRow
from lexc.runtime.engine.sentences.alphabet import PLAIN, Nature
from lexc.runtime.engine.sentences.meanings import NOTHING, Meaning, Meanings
from lexc.runtime.engine.sentences.splitting import Splitter
from lexc.runtime.model.evidence import Evidence
from lexc.runtime.text.script import is_han

_row = struct.Struct("ddiii??10x").pack
"""As the kernels' `UnitRow` lays it out, with no long cue."""


class Unit(Struct, frozen=True, gc=False):
    text: str
    nature: Nature
    score: float
    cue: float
    row: bytes
    """For the kernels. A token with parts has a row for each."""
    parts: tuple["Unit", ...] = ()
    origin: Evidence | None = None
    """For a run of words that a `rule` or a `shape` has taken."""

    def as_row(self) -> UnitRow:
        row: UnitRow = np.frombuffer(bytearray(self.row), UNIT)[0]
        return row


class Units(dict[str, Unit]):
    """Threads may fill it at once, since each would store a unit of the same meaning."""

    __slots__ = ("_bound", "_code", "_has_word", "_numbers", "_split", "_words", "meanings", "numbered")

    def __init__(self, meanings: Meanings, splitter: Splitter, code: Callable[[str, Nature], str]) -> None:
        super().__init__()
        self.meanings, self._split, self._code = meanings, splitter.split, code
        self.numbered: dict[int, Unit] = {}
        """By the number in its row."""
        self._words: dict[str, Unit] = {}
        self._numbers, self._has_word = count(1), meanings.segmenter.has_word
        self._bound: dict[str, Unit] = {}

    def __missing__(self, token: str) -> Unit:
        meanings = self.meanings
        is_open = token not in meanings.words and token.isalnum() and not token.isdigit()
        unit = self[token] = (is_open and self._open(token)) or self.made(token, meanings.meaning(token))
        return unit

    def word(self, text: str) -> Unit:
        """The unit of a known word, or of a piece of a token."""
        if (unit := self._words.get(text)) is None:
            unit = self._words[text] = self.made(text, self.meanings.meaning(text))
        return unit

    def made(self, text: str, meaning: Meaning, origin: Evidence | None = None) -> Unit:
        (score, cue, nature), meanings, number = meaning, self.meanings, next(self._numbers)
        is_word = text.isalnum() or any(map(str.isalnum, text))
        may_be_cut = score != 0 and text[0] in meanings.operator_initials and text not in meanings.fixed
        row = _row(score, cue, number, ord(self._code(text, nature)), len(text), is_word, may_be_cut)
        unit = self.numbered[number] = Unit(text, nature, score, cue, row, (), origin)
        return unit

    def _open(self, token: str) -> Unit | None:
        """A token that is no sentiment word and no word of the grammar: decided, parted or weighed, if any applies."""
        meanings = self.meanings
        entry, is_listed = meanings.entries.get(token), token in meanings.listings
        if entry and entry.kind == "neutral":
            # It holds no opinion, but a rule may need its parts: asking about 很小 must not hide them in 房间很小.
            parts = tuple(map(self.word, self._split(token) or ()))
            return _parted(token, parts) if parts and not any(part.score for part in parts) else None
        if meanings.rules_decide and not is_listed and (decision := meanings.judge.engine.decision(token)):
            return self.made(token, meanings.opinion(token, decision.value) if decision.value else NOTHING)
        if pieces := self._split(token):
            return _parted(token, tuple(map(self.word, pieces)))
        if is_listed:
            return None
        is_guess = len(token) > 1 and not self._has_word(token) and is_han(token) is not None
        if not entry and (found := meanings.judge.in_running_text(token, meanings.segmenter, is_guess)):
            return self.made(token, meanings.opinion(token, found.score))
        # The segmenter's guesses change with their context, and what a rule matches must not.
        return _parted(token, tuple([self._bound.get(c) or self._as_bound(c) for c in token])) if is_guess else None

    def _as_bound(self, character: str) -> Unit:
        """Inside a name or a new word, a character holds no opinion, unless a line decides that it does."""
        unit, listing = self.word(character), self.meanings.listings.get(character)
        if not (unit.score and ((listing and listing.decides) or character in self.meanings.fixed)):
            unit = self.made(character, (0.0, 0.0, PLAIN if unit.score else unit.nature))
        self._bound[character] = unit
        return unit


def _parted(token: str, parts: tuple[Unit, ...]) -> Unit:
    return Unit(token, PLAIN, 0.0, 0.0, b"".join([part.row for part in parts]), parts)
