"""The one way in which a text is read. Scoring, judging, a rule's examples and the build all call it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lexc.runtime.engine.kernels.combining import USE, combine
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

_SPARE_USES = 16
_REMEMBERED = 300_000
"""Units. Then the reader starts a new table, and readings keep the old one for as long as they need it."""


class Reader:
    """Texts must be normalized. It is safe across threads."""

    def __init__(self, judge: WordJudge, entries: Mapping[str, Entry], segmenter: Any) -> None:
        self.meanings = meanings = Meanings(judge, entries, segmenter)
        self._cut, program = segmenter.cut, meanings.program
        self.splitter, self._joinable = Splitter(meanings), Joinable(meanings)
        # The alphabet depends on how the lists' members are scanned, so those are scanned without one.
        natures: dict[str, Nature] = {}

        def noted(word: str, nature: Nature) -> str:
            natures.setdefault(word, nature)
            return "\0"

        self._rules = sorted((r for r in program.sentence_rules if r.kind != "split"), key=lambda r: r.kind == "clause")
        self._scanner = Scanner(self._joinable, Units(meanings, self.splitter, noted))
        self._alphabet = Alphabet(self._rules, program, natures.__getitem__, self.pieces)
        self._start_table()
        patterns = Patterns(self._rules, self._alphabet)
        self._patterns = patterns.tables
        self._results = patterns.results(self._joinable.cues, program.tuned.strongest_factor)
        self._runs = Runs(judge.engine) if any(map(takes_runs, program.rules)) else None

    @property
    def table(self) -> Units:
        return self._scanner.table

    def _start_table(self) -> None:
        self._scanner = Scanner(self._joinable, Units(self.meanings, self.splitter, self._alphabet.code))

    def tokens(self, text: str) -> list[str]:
        return settled(text, self._cut(text.strip()), self.meanings.operators)

    def settled(self, tokens: list[str]) -> list[str]:
        """`tokens`, for a text that has been cut already."""
        return settled("".join(tokens), tokens, self.meanings.operators)

    def read(self, tokens: list[str]) -> Reading:
        scanner, text = self._scanner, "".join(tokens)
        rows, words = scanner.scan(tokens, text)
        if self._runs and self._runs.may_take(text):
            rows = self._runs.taken(rows, text, scanner.table)
        if len(units := scanner.table.numbered) > _REMEMBERED:
            self._start_table()
        uses = np.empty(len(rows) // 4 + _SPARE_USES, USE)
        while (totals := combine.run(rows, self._patterns, self._results, uses))[0] == NONE:
            uses = np.empty(2 * len(uses), USE)
        return Reading(rows, words, uses, totals, units, self._rules)

    def pieces(self, member: str) -> list[str]:
        """The units of a list's member."""
        scanner = self._scanner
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
