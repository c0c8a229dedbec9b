"""Weighs the uses of rival categories, and names the one that a text shows most."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from lexc.runtime.engine.categories.passage import Passage
from lexc.runtime.engine.sentences.patterns import SCALED_SIDE
from lexc.runtime.engine.sentences.places import solid_offsets
from lexc.runtime.engine.sentences.reading import Reading
from lexc.runtime.model.choices import Choice, Vote
from lexc.runtime.model.numbers import Numbers
from lexc.runtime.model.opinion import DIGITS


class TermUse(NamedTuple):
    start: int
    end: int
    category: str
    term: str
    weight: float


class Ballot(NamedTuple):
    votes: list[Vote]
    others: dict[str, float]
    """The text's other words, each with what the rules make it count for."""


class Chooser:
    def __init__(self, name: str, choice: Choice, tuned: Numbers) -> None:
        self.name, self.categories, self._tuned = name, choice.categories, tuned
        self._terms = {(found.category, found.word): found for found in choice.terms}
        self._cues = {found.word: found for found in choice.cues}

    def ballot(self, uses: Iterable[TermUse], passage: Passage, reading: Reading) -> Ballot:
        units, factors = reading.units, _factors(reading)
        # The units and the passage keep different spaces, so offsets are compared without any.
        unit_ends = list(accumulate(len(unit.text.replace(" ", "")) for unit in units))
        solid = solid_offsets(passage.text)
        votes, seen, is_free = [], Counter[tuple[str, str]](), [True] * len(units)
        for start, end, category, term, weight in sorted(uses):
            first, last = (bisect_right(unit_ends, bisect_right(solid, at) - 1) for at in (start, end - 1))
            is_free[first : last + 1] = [False] * (last + 1 - first)
            adaptation = self._terms.get((category, term))
            seen[category, term] += 1
            value = (adaptation.weight if adaptation else weight) * max(map(abs, factors[first : last + 1]), default=1)
            value *= 1 + self._tuned.choice_lead * (1 - 2 * start / len(passage.text))
            value /= seen[category, term]
            votes.append(Vote(self.name, category, term, round(value, DIGITS), weight, adaptation))
        free = zip(units, factors, is_free, strict=True)
        others = {unit.text: factor for unit, factor, stands_alone in free if stands_alone and factor > 0}
        return Ballot([*votes, *self._cue_votes(others)], others)

    def _cue_votes(self, others: dict[str, float]) -> Iterable[Vote]:
        """The strongest for each category, so that many faint hints never pass for one clear word."""
        cues = [cue for word in others if (cue := self._cues.get(word))]
        votes = (Vote(self.name, c.category, c.word, round(c.weight * others[c.word], DIGITS), 0.0, c) for c in cues)
        return {vote.category: vote for vote in sorted(votes, key=lambda vote: vote.value)}.values()

    def winner(self, votes: Sequence[Vote], tokens: int) -> str | None:
        totals = dict.fromkeys(self.categories, 0.0)
        for vote in votes:
            totals[vote.category] += vote.value
        best = max(totals, key=totals.__getitem__)
        return best if totals[best] > self._tuned.votes_needed(tokens) else None


def _factors(reading: Reading) -> list[float]:
    """What the sentence rules multiply each unit by, or would if it were an opinion."""
    factors = [1.0] * len(reading.units)
    for phrase in reading.phrases():
        if not (phrase.is_made and phrase.factor):
            factors[phrase.first : phrase.end] = [phrase.factor] * (phrase.end - phrase.first)
    for scaling in reading.scalings():
        for at in _reached(reading, scaling.rule.scaled, range(scaling.first, min(scaling.end, len(factors)))):
            factors[at] *= max(scaling.factor, 0)  # 本以为会很开心 tells of no joy.
    return factors


def _reached(reading: Reading, scaled: str, places: range) -> Iterator[int]:
    side = SCALED_SIDE.get(scaled)
    return (at for at in places if side is None or reading.units[at].score * side > 0)
