"""A word whose side depends on its target. A lexicon holds each such line as phrase rules."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from lexc.runtime.model.program import DEGREE, NEGATOR, Program
from lexc.runtime.model.sentence_rules import MOST_REPEATED, PHRASE, PRAISE, SentenceRule, Step
from lexc.runtime.model.targets import PAIR_DEGREE, PAIR_LINK, PAIR_MODIFIER

OWN_PAIR, GENERAL_PAIR = "own_pair", "general_pair"
"""The names of those rules: the user's, and those of a pack or a build."""
LEARNED = "corpus:"
"""With a number, the place of a pair that the build learned."""
_KEY_START = '" '

Origin = Literal["own", "pack", "corpus"]
Lists = dict[str, dict[str, float]]


class Pair(NamedTuple):
    word: str
    target: str
    score: float
    origin: Origin
    place: str


class PairLine(NamedTuple):
    words: tuple[str, ...]
    targets: tuple[str, ...]
    score: float
    place: str
    text: str
    is_own: bool = False
    """The user's line is taken at its word. Any other holds neither in a name, such as 凉面, nor as praise after 太."""
    graded: tuple[tuple[str, float], ...] = ()
    """Listed words such as 很快, which hold one of the words after a degree word or a negator, with its factor."""

    @property
    def name(self) -> str:
        return OWN_PAIR if self.is_own else GENERAL_PAIR

    @property
    def degrees(self) -> str:
        """The list of the degree words that may come before the word."""
        return DEGREE if self.is_own or self.score <= 0 else PAIR_DEGREE

    def lowered(self, lists: Lists) -> list[SentenceRule]:
        """Its rules. The lists that they name go into `lists`."""
        word, target = _step(self.words, lists, self.graded), _step(self.targets, lists)
        # 肉又老又柴: an opinion may stand between, unless it is a fault that the word could tell the size of.
        links = Step("units", (PAIR_LINK, self.degrees, NEGATOR, PRAISE, PHRASE), 0, MOST_REPEATED)
        modifier = Step("units", (PAIR_MODIFIER,), int(not self.is_own))
        pattern = target, links, word
        after = SentenceRule(self.name, "phrase", pattern, (2, 3), self.text, self.place, factor=self.score, target=0)
        before = replace(after, pattern=(word, modifier, target), focus=(0, 1), target=2)
        return [replace(rule, weights=rule.focus[:1] * bool(self.graded)) for rule in (after, before)]


def pair_splits(lines: Iterable[PairLine], lists: Lists) -> Iterator[SentenceRule]:
    """The rules that part 很薄 and 皮薄. All the packs' lines share theirs, and so do all the user's."""
    groups: dict[bool, list[PairLine]] = {}
    for line in lines:
        groups.setdefault(line.is_own, []).append(line)
    for is_own, group in groups.items():
        place, text = group[0].place, group[0].text
        word = _step((word for line in group for word in line.words), lists)
        target = _step((word for line in group for word in line.targets), lists)
        # Among the packs' many words, two that merely stand together are often another word, as 酱油 is.
        links = Step("units", (PAIR_LINK, DEGREE, NEGATOR), int(not is_own), MOST_REPEATED)
        for pattern in [(replace(target, least=0), links, word), *[(word, target)] * is_own]:
            yield SentenceRule(group[0].name, "split", pattern, (0, len(pattern)), text, place)


def pairs_of(program: Program) -> tuple[Pair, ...]:
    """Where two lines speak of one pair, only the one that is tried first."""
    found: dict[tuple[str, str], Pair] = {}
    for rule in program.sentence_rules:
        if (
            rule.name in (OWN_PAIR, GENERAL_PAIR)
            and rule.target == 0
            and rule.pattern[0].names[0].startswith(_KEY_START)
        ):
            origin: Origin = "own" if rule.name == OWN_PAIR else "corpus" if rule.place.startswith(LEARNED) else "pack"
            words = program.members(rule.pattern[-1].names[0])
            for word in (word for word, weight in words.items() if weight == 1):
                for target in program.members(rule.pattern[0].names[0]):
                    found.setdefault((word, target), Pair(word, target, rule.factor, origin, rule.place))
    return tuple(found.values())


def without_learned_pairs(program: Program) -> Program:
    return replace(program, sentence_rules=tuple(r for r in program.sentence_rules if not r.place.startswith(LEARNED)))


def _step(words: Iterable[str], lists: Lists, weighted: Iterable[tuple[str, float]] = ()) -> Step:
    """As with a quoted text, the list is named by what it holds, and its members are taken as they are spelled."""
    members = dict(weighted) | dict.fromkeys(words, 1.0)
    key = _KEY_START + " ".join(word if weight == 1 else f"{word}:{weight:g}" for word, weight in members.items())
    lists[key] = members
    return Step("units", (key,))
