"""Matches the patterns of categories over the reader's units. They take no word from any other rule."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from lexc.runtime.engine.categories.passage import Passage
from lexc.runtime.engine.sentences.alphabet import Alphabet, Nature
from lexc.runtime.engine.sentences.patterns import Patterns
from lexc.runtime.engine.sentences.places import solid_offsets
from lexc.runtime.engine.sentences.reader import Reader
from lexc.runtime.engine.sentences.units import Unit
from lexc.runtime.model.sentence_rules import SentenceRule

_REMEMBERED = 100_000


class CategoryPatterns:
    def __init__(self, rules: Sequence[SentenceRule], reader: Reader) -> None:
        self._reader = reader
        self._natures: dict[str, Nature] = {}
        self._alphabet = alphabet = Alphabet(rules, reader.meanings.program, self._natures.__getitem__, self._pieces)
        self._code = lru_cache(_REMEMBERED)(lambda word, score: alphabet.code(word, self._nature(word, score)))
        self._patterns, self._clauses = Patterns(rules, alphabet), alphabet.clauses()

    def find(self, passage: Passage, units: list[Unit]) -> Iterator[tuple[int, int, int]]:
        """Where each match starts and ends, and the number of its rule."""
        codes = "".join([self._code(unit.text, unit.score) for unit in units])
        found = [*self._matches(codes)]
        if found:
            edges = list(accumulate((len(solid_offsets(unit.text)) for unit in units), initial=0))
            placed = passage.from_solid()
            yield from ((*placed(edges[a], edges[b]), number) for a, b, number in found if edges[a] < edges[b])

    def _matches(self, codes: str) -> Iterator[tuple[int, int, int]]:
        base = 0
        for clause in self._clauses(codes):
            for match in self._patterns.all(clause):
                first, end = self._patterns.rules[match[-1]].focus
                yield base + match[first], base + match[end], match[-1]
            base += len(clause)

    def _nature(self, word: str, score: float) -> Nature:
        meanings = self._reader.meanings
        return meanings.opinion(word, score)[2] if score else meanings.meaning(word)[2]

    def _pieces(self, member: str) -> list[str]:
        units = self._reader.read(self._reader.tokens(member)).units
        self._natures.update((unit.text, self._nature(unit.text, unit.score)) for unit in units)
        return [unit.text for unit in units]
