"""A word whose side depends on its target. A lexicon holds each such line as phrase rules."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from lexc.runtime.model.program import DEGREE, NEGATOR, Program
from lexc.runtime.model.sentence_rules import PHRASE, PRAISE, SentenceRule, Step
from lexc.runtime.model.targets import PAIR_LINK, PAIR_MODIFIER

PAIR = "word about"
"""The name of those rules, which no other rule can have."""
_MOST_LINKS = 4

Lists = dict[str, dict[str, float]]


class Pair(NamedTuple):
    word: str
    target: str
    score: float
    place: str
    """The line that says so, or `corpus` and a number for one that the build learned."""


class PairLine(NamedTuple):
    words: tuple[str, ...]
    targets: tuple[str, ...]
    score: float
    place: str
    text: str
    is_own: bool = False
    """A pair of the user's holds straight before its target too. For others that is too often a name, as 凉面 is."""

    def lowered(self, lists: Lists) -> list[SentenceRule]:
        """Its rules. The lists that they name go into `lists`."""
        word, target = _step(self.words, lists), _step(self.targets, lists)
        # 肉又老又柴: an opinion may stand between, as long as it is no fault that the word could be the size of.
        links = Step("units", (PAIR_LINK, DEGREE, NEGATOR, PRAISE, PHRASE), 0, _MOST_LINKS)
        modifier = Step("units", (PAIR_MODIFIER,), int(not self.is_own))
        after = SentenceRule(
            PAIR, "phrase", (target, links, word), (2, 3), self.text, self.place, factor=self.score, target=0
        )
        return [after, replace(after, pattern=(word, modifier, target), focus=(0, 1), target=2)]


def pair_splits(lines: Iterable[PairLine], lists: Lists) -> Iterator[SentenceRule]:
    """The rules that part 很薄 and 皮薄. All the packs' lines share theirs, and so do all the user's."""
    groups: dict[bool, list[PairLine]] = {}
    for line in lines:
        groups.setdefault(line.is_own, []).append(line)
    for is_own, group in groups.items():
        place, text = group[0].place, group[0].text
        word = _step((word for line in group for word in line.words), lists)
        target = _step((word for line in group for word in line.targets), lists)
        links = Step("units", (PAIR_LINK, DEGREE, NEGATOR), 0, _MOST_LINKS)
        for pattern in [(replace(target, least=0), links, word), *[(word, target)] * is_own]:
            yield SentenceRule(PAIR, "split", pattern, (0, len(pattern)), text, place)


def pairs_of(program: Program) -> tuple[Pair, ...]:
    """Where two lines speak of one pair, only the one that is tried first."""
    found: dict[tuple[str, str], Pair] = {}
    for rule in program.sentence_rules:
        if rule.name == PAIR and rule.target == 0:
            for word in program.members(rule.pattern[-1].names[0]):
                for target in program.members(rule.pattern[0].names[0]):
                    found.setdefault((word, target), Pair(word, target, rule.factor, rule.place))
    return tuple(found.values())


def _step(words: Iterable[str], lists: Lists) -> Step:
    """As with a quoted text, the list is named by what it holds, and its members are taken as they are spelled."""
    members = dict.fromkeys(words, 1.0)
    key = f'"{"|".join(members)}"|'
    lists[key] = members
    return Step("units", (key,))
