"""Measures a lexicon's opinions against the targets that the user has labelled."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from lexc.runtime.model.evidence import sign
from lexc.runtime.model.opinion import Opinion
from lexc.runtime.text.script import normalize
from lexc.workbench.evaluation import Outcome


class Pairing(NamedTuple):
    """A labelled target with the opinion that found it. Either may be missing."""

    text: str
    target: str
    side: int
    opinion: Opinion | None

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.text, self.side, self.opinion.score if self.opinion else 0.0)

    @property
    def sideless_outcome(self) -> Outcome:
        return Outcome(self.text, abs(self.side), float(self.opinion is not None))


def is_same_target(one: str, other: str) -> bool:
    """People cut targets differently, so 屏幕 passes for 手机屏幕: the shorter is half of the longer, or more."""
    shorter, longer = sorted((normalize(one), normalize(other)), key=len)
    return shorter in longer and len(longer) <= 2 * len(shorter)


def pairings(text: str, labelled: Iterable[tuple[str, int]], opinions: Iterable[Opinion]) -> Iterator[Pairing]:
    """A target counts once a side in a text. One labelled neutral is not looked for, and to find it is no fault."""
    gold = {(normalize(target), side): target for target, side in labelled}
    wanted = [key for key in gold if key[1]]
    found = {(normalize(one.target), sign(one.score)): one for one in opinions if one.target and one.score}
    candidates = [pair for pair in product(wanted, found) if is_same_target(pair[0][0], pair[1][0])]
    # The right side first, and among those the exact target.
    for label, key in sorted(candidates, key=lambda pair: (pair[0][1] != pair[1][1], pair[0][0] != pair[1][0])):
        if label in wanted and key in found:
            wanted.remove(label)
            yield Pairing(text, gold[label], label[1], found.pop(key))
    yield from (Pairing(text, gold[label], label[1], None) for label in wanted)
    for opinion in found.values():
        if not any(is_same_target(opinion.target, target) for target, side in gold if not side):
            yield Pairing(text, "", 0, opinion)
