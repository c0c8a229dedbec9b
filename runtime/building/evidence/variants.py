"""What the listed words with much the same characters say of a word: 视死犹归 is a variant of 视死如归."""

from functools import cached_property
from itertools import combinations

from lexc.runtime.engine.weighing.case import Case
from lexc.runtime.model.evidence import Evidence
from lexc.runtime.model.program import PRIVATIVE, Program
from lexc.runtime.text.script import is_han

_LENGTHS = (2, 4)
"""A word of three characters is mostly a word and an affix, which its parts account for."""
_SHOWN = 3


class Variants:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._privatives = set(program.members(PRIVATIVE))

    def heard_on(self, case: Case) -> Case:
        """Only on a word that someone asks about, since running text has few rare idioms."""
        word, numbers, listed = case.word, case.numbers, self._program.words
        if not case.asked or len(word) not in _LENGTHS or not is_han(word) or case.is_told():
            return case
        votes = {other: numbers.variant_fading ** (len(word) - len({*word} & {*other})) for other in self._like(word)}
        closest = sorted(votes, key=lambda other: (-votes[other], -abs(listed[other].score), other))
        total = sum(votes[other] * listed[other].score for other in closest)
        if not total:
            return case
        value = total / (sum(map(votes.__getitem__, closest)) + numbers.silent_variants)
        support = tuple((other, listed[other].score) for other in closest[:_SHOWN])
        evidence = Evidence("variants", value, support=support)
        return case.plus(evidence, (numbers.variants_direction, numbers.variants_charge))

    def _like(self, word: str) -> list[str]:
        """Those of its length that share two characters with it, and are negated if it is."""
        holders = [self._holders.get((len(word), character), set()) for character in set(word)]
        found = {other for first, second in combinations(holders, 2) for other in first & second}
        is_plain = self._privatives.isdisjoint
        return [other for other in found if is_plain(other) == is_plain(word)]

    @cached_property
    def _holders(self) -> dict[tuple[int, str], set[str]]:
        holders: dict[tuple[int, str], set[str]] = {}
        for word in self._program.words:
            if len(word) in _LENGTHS:
                for character in word:
                    holders.setdefault((len(word), character), set()).add(word)
        return holders
