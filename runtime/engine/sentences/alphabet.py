"""Gives each kind of unit one character, so that a clause is a string and a list is a set of strings."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from itertools import islice, product

from lexc.runtime.model.program import DEGREE, NEGATOR, Program, unanchored
from lexc.runtime.model.sentence_rules import (
    ANY,
    BLAME,
    LONG,
    NUMBER,
    OPINION,
    PHRASE,
    PLEASANT,
    PRAISE,
    UNPLEASANT,
    SentenceRule,
)

Nature = frozenset[str]
"""The built-in elements that match a unit."""

PAUSE, STOP, HANDED_ON = "<pause>", "<stop>", "<handed on>"
PLAIN, PRAISING, BLAMING = Nature({ANY}), Nature({OPINION, PRAISE}), Nature({OPINION, BLAME})
PLEASING, DISPLEASING, NUMERIC = Nature({ANY, PLEASANT}), Nature({ANY, UNPLEASANT}), Nature({ANY, NUMBER})
CLAUSE_END, SENTENCE_END = Nature({PAUSE}), Nature({PAUSE, STOP})
BY_SIDE = {1: PRAISING | {PHRASE}, -1: BLAMING | {PHRASE}, 0: PLAIN}
"""The natures of what a rule makes."""
_NATURES = (PLAIN, PRAISING, BLAMING, PLEASING, DISPLEASING, NUMERIC, CLAUSE_END, SENTENCE_END, *BY_SIDE.values())
_SPELLINGS = 16

_Kind = tuple[Nature, tuple[tuple[str, float], ...], str]
"""A nature, the lists that hold the unit with its weights, and its own text if it is part of a longer member."""


class Alphabet:
    """Two words share a character if these rules cannot tell them apart."""

    def __init__(
        self,
        rules: Sequence[SentenceRule],
        program: Program,
        nature_of: Callable[[str], Nature],
        pieces_of: Callable[[str], Sequence[str]],
    ) -> None:
        weighed = {name for rule in rules for step in rule.weights for name in rule.pattern[step].names}
        held: dict[str, list[tuple[str, float]]] = {}
        runs: list[tuple[str, Sequence[str], float]] = []
        named = {name for rule in rules for step in rule.pattern for name in step.names}
        for name in sorted({NEGATOR, DEGREE, *named}):
            for member, weight in program.members(name).items():
                pieces = pieces_of(member if name[0] == '"' else unanchored(member))
                if len(pieces) == 1:
                    held.setdefault(pieces[0], []).append((name, weight if name in weighed else 1.0))
                elif pieces:
                    runs.append((name, pieces, weight))
        in_runs = dict.fromkeys(piece for _, pieces, _ in runs for piece in pieces)
        # A character loses its opinion inside a name, and stays in its lists.
        natures = {
            word: {nature_of(word), *[PLAIN] * (len(word) == 1 and OPINION in nature_of(word))}
            for word in {**held, **in_runs}
        }
        words: dict[tuple[str, Nature], _Kind] = {
            (word, nature): (nature, tuple(held.get(word, ())), word if word in in_runs else "")
            for word, possible in natures.items()
            for nature in sorted(possible, key=sorted)
        }
        extras = [Nature(), *(Nature({LONG}) for rule in rules[:1] if rule.kind == "split")]
        kinds: list[_Kind] = [(nature | extra, (), "") for nature in _NATURES for extra in extras]
        made = (*BY_SIDE.values(), Nature({HANDED_ON}))
        kinds += [(nature, ((rule.becomes, 1.0),), "") for rule in rules if rule.becomes for nature in made]
        self._codes = {kind: chr(number) for number, kind in enumerate(dict.fromkeys([*kinds, *words.values()]), 1)}
        self._generic = {kind[0]: code for kind, code in self._codes.items() if kind[1:] == ((), "")}
        self._by_word = {word: self._codes[kind] for word, kind in words.items()}
        self.members: dict[str, dict[str, float]] = {}
        """For each list and built-in element, its members in this alphabet, with their weights."""
        for (nature, lists, _), code in self._codes.items():
            names = nature - {ANY} if any(name == NEGATOR for name, _ in lists) else nature
            for name, weight in (*lists, *((name, 1.0) for name in names)):
                self.members.setdefault(name, {})[code] = weight
        for name, pieces, weight in runs:
            spellings = product(
                *(sorted(self._by_word[piece, nature] for nature in natures[piece]) for piece in pieces)
            )
            self.members.setdefault(name, {}).update(dict.fromkeys(map("".join, islice(spellings, _SPELLINGS)), weight))

    def code(self, word: str, nature: Nature) -> str:
        return self._by_word.get((word, nature)) or self._generic[nature]

    def phrase_code(self, nature: Nature, list_name: str = "") -> str:
        """For a unit that a rule has made."""
        return self._codes[nature, ((list_name, 1.0),), ""] if list_name else self._generic[nature]

    def spelled(self, names: Iterable[str]) -> dict[str, float]:
        return {codes: weight for name in names for codes, weight in self.members.get(name, {}).items()}

    @property
    def codes(self) -> Collection[str]:
        return self._codes.values()

    @cached_property
    def runs(self) -> set[str]:
        """The members that are several units long."""
        return {codes for members in self.members.values() for codes in members if len(codes) > 1}

    def clauses(self, longest: int | str = "") -> Callable[[str], list[str]]:
        """Cuts a spelled text after each pause, and after `longest` units that have none."""
        pauses = re.escape("".join(code for code in self.members[PAUSE] if len(code) == 1))
        return re.compile(f"[^{pauses}]{{1,{longest}}}[{pauses}]?|[{pauses}]").findall

    @cached_property
    def sides(self) -> dict[str, int]:
        """Of the characters that stand for opinions."""
        return dict.fromkeys(self.members[PRAISE], 1) | dict.fromkeys(self.members[BLAME], -1)
