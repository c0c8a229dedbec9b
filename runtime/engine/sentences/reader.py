"""The one way in which a text is read. Scoring, judging, a rule's examples and the build all call it."""

import threading
from collections.abc import Mapping
from typing import Any

import numpy as np
from msgspec import Struct

from lexc.runtime.engine.kernels import matching
from lexc.runtime.engine.kernels.combining import USE, Results, combine
from lexc.runtime.engine.kernels.machine import use_machine_code
from lexc.runtime.engine.kernels.rows import NONE
from lexc.runtime.engine.sentences.alphabet import Alphabet, Nature
from lexc.runtime.engine.sentences.meanings import Meanings, WordJudge
from lexc.runtime.engine.sentences.patterns import Patterns
from lexc.runtime.engine.sentences.reading import Reading
from lexc.runtime.engine.sentences.runs import Runs, takes_runs
from lexc.runtime.engine.sentences.scanning import Joinable, Scanner
from lexc.runtime.engine.sentences.splitting import Splitter
from lexc.runtime.engine.sentences.units import Units
from lexc.runtime.model.entry import Entry
from lexc.runtime.text.spacing import settled

_PARTIAL_STARTS = 3
_SPARE_USES = 16
_REMEMBERED = 300_000
"""Units. Then the reader starts afresh, and readings keep the old table for as long as they need it."""


class _Tables(Struct, frozen=True):
    characters: frozenset[str] | None
    """The tables serve only texts that are made of these. With None, they serve all."""
    scanner: Scanner
    patterns: matching.Patterns
    results: Results

    def serve(self, text: str | None) -> bool:
        return self.characters is None or (text is not None and self.characters.issuperset(text))


class Reader:
    """Texts must be normalized. It is safe across threads."""

    def __init__(self, judge: WordJudge, entries: Mapping[str, Entry], segmenter: Any) -> None:
        self.meanings = meanings = Meanings(judge, entries, segmenter)
        self._cut, program = segmenter.cut, meanings.program
        self.splitter, self._joinable = Splitter(meanings), Joinable(meanings)
        # The alphabet depends on how the lists' members are scanned, so those are scanned without one.
        self._natures: dict[str, Nature] = {}
        self._of_members = Scanner(self._joinable, Units(meanings, self.splitter, self._noted))
        self._rules = sorted((r for r in program.sentence_rules if r.kind != "split"), key=lambda r: r.kind == "clause")
        self._runs = Runs(judge.engine) if any(map(takes_runs, program.rules)) else None
        self._tables: _Tables | None = None
        self._starts, self._lock, self._starter = 0, threading.Lock(), 0

    @property
    def table(self) -> Units:
        return (self._tables.scanner if self._tables else self._of_members).table

    @property
    def is_starting(self) -> bool:
        return self._starter == threading.get_ident()

    def expect(self, text: str | None) -> _Tables:
        """Sets up for the characters of this text, or with None for all. `read` does so if it must.

        That is quicker for a few characters, since rules are local and most members of their lists can be left out.
        """
        with self._lock:
            if self._tables and self._tables.serve(text):
                return self._tables
            known = (self._tables and self._tables.characters) or frozenset()
            characters = known.union(text) if text is not None and self._starts < _PARTIAL_STARTS else None
            self._starts, self._starter = self._starts + 1, threading.get_ident()
            try:
                tables = self._tables = self._made(characters)
            finally:
                self._starter = 0
            return tables

    def expect_much_text(self) -> None:
        use_machine_code()
        self.expect(None)

    def _made(self, characters: frozenset[str] | None) -> _Tables:
        def pieces(member: str) -> list[str]:
            return self.pieces(member) if characters is None or characters.issuperset("".join(member.split())) else []

        program = self.meanings.program
        alphabet = Alphabet(self._rules, program, self._natures.__getitem__, pieces)
        patterns = Patterns(self._rules, alphabet)
        scanner = Scanner(self._joinable, Units(self.meanings, self.splitter, alphabet.code))
        results = patterns.results(self._joinable.cues, program.tuned.strongest_factor)
        return _Tables(characters, scanner, patterns.tables, results)

    def _noted(self, word: str, nature: Nature) -> str:
        self._natures.setdefault(word, nature)
        return "\0"

    def tokens(self, text: str) -> list[str]:
        return settled(text, self._cut(text.strip()), self.meanings.operators)

    def settled(self, tokens: list[str]) -> list[str]:
        """`tokens`, for a text that has been cut already."""
        return settled("".join(tokens), tokens, self.meanings.operators)

    def read(self, tokens: list[str]) -> Reading:
        tables, text = self._tables, "".join(tokens)
        if tables is None or tables.characters is not None:
            tables = self.expect(text)
        table = tables.scanner.table
        rows, words = tables.scanner.scan(tokens, text)
        if self._runs and self._runs.may_take(text):
            rows = self._runs.taken(rows, text, table)
        uses = np.empty(len(rows) // 4 + _SPARE_USES, USE)
        while (totals := combine.run(rows, tables.patterns, tables.results, uses))[0] == NONE:
            uses = np.empty(2 * len(uses), USE)
        if len(table.numbered) > _REMEMBERED:
            self._tables, self._starts = None, _PARTIAL_STARTS
        return Reading(rows, words, uses, totals, table.numbered, self._rules)

    def pieces(self, member: str) -> list[str]:
        """The units of a list's member."""
        scanner = self._of_members
        if member in self.meanings.words:
            return [scanner.table.word(member).text]
        tokens = self.tokens(member)
        if len(tokens) == 1 and not scanner.table[tokens[0]].parts:
            return tokens
        numbers = scanner.scan(tokens, "".join(tokens))[0]["number"][:-1].tolist()
        return [scanner.table.numbered[number].text for number in numbers]

    def value_of_phrase(self, part: str) -> float | None:
        """For a shape's variable: the value of a part that phrase rules make one opinion of."""
        reading = self.read(self.tokens(part))
        whole = (phrase.side for phrase in reading.phrases() if phrase.end - phrase.first == len(reading.units))
        return reading.total if any(whole) else None
