"""Finds every morpheme in a word with one Aho-Corasick automaton."""

import ahocorasick
from msgspec import Struct

from lexc.runtime.model.program import BUILT_IN_LISTS, MILD_SENTIMENT, OPAQUE, WORD_END, WORD_START, Program, named_in


class Morpheme(Struct, frozen=True, gc=False):
    start: int
    end: int
    text: str
    weights: dict[str, float]
    """Its weight in each list that holds it."""


class Scan(Struct, frozen=True, gc=False):
    word: str
    morphemes: list[Morpheme]
    """Every match, overlapping ones too."""
    opaque: list[Morpheme]

    def sequence(self, lists: frozenset[str]) -> list[Morpheme]:
        """What a `rule` sees: the leftmost-longest matches from these lists. An opaque word counts as nothing."""
        seen = [m for m in self.morphemes if OPAQUE in m.weights or not lists.isdisjoint(m.weights)]
        return [morpheme for morpheme in _leftmost_longest(seen) if OPAQUE not in morpheme.weights]

    def splits_opaque(self, position: int) -> bool:
        return any(span.start < position < span.end for span in self.opaque)

    def visible(self) -> list[Morpheme]:
        """The matches that no opaque word hides."""
        if not self.opaque:
            return self.morphemes
        return [m for m in self.morphemes if all(m.end <= span.start or span.end <= m.start for span in self.opaque)]


class Matcher:
    def __init__(self, program: Program) -> None:
        self._opaque = program.members(OPAQUE)
        read = (BUILT_IN_LISTS - {MILD_SENTIMENT}) | named_in(program.rules)
        weights: dict[str, dict[str, float]] = {}
        for name, members in program.lists.items():
            for text, weight in members.items() if name in read else ():
                weights.setdefault(text, {})[name] = weight
        self._automaton = ahocorasick.Automaton()
        # An automaton cannot be empty.
        self._automaton.add_word("\0", ("\0", 1, {}))
        for text, by_list in weights.items():
            self._automaton.add_word(text, (text, len(text), by_list))
        self._automaton.make_automaton()

    def scan(self, word: str) -> Scan:
        length = len(word)
        # `iter_long` loses matches, so the longest ones are chosen below.
        morphemes = [
            Morpheme(last - size if last > size else 0, last if last < length else length, text, weights)
            for last, (text, size, weights) in self._automaton.iter(WORD_START + word + WORD_END)
            if last > 0 and last - size < length
        ]
        opaque = [morpheme for morpheme in morphemes if morpheme.text in self._opaque]
        return Scan(word, morphemes, opaque and _leftmost_longest(opaque))


def _leftmost_longest(morphemes: list[Morpheme]) -> list[Morpheme]:
    chosen: list[Morpheme] = []
    for morpheme in sorted(morphemes, key=lambda m: (m.start, -m.end, -len(m.text))):
        if not chosen or morpheme.start >= chosen[-1].end:
            chosen.append(morpheme)
    return chosen
