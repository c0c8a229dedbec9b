"""Adds up the evidence on an unlisted word into a score, a kind and a confidence."""

import math
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.model.entry import Entry, make_entry
from lexc.runtime.model.evidence import Evidence, sigmoid, sign
from lexc.runtime.model.numbers import Numbers

_OBSERVED = ("corpus", "embedding", "vectors")


class Weighed(Struct, frozen=True, gc=False):
    evidence: Evidence
    direction: float
    """Log-odds of positive against negative."""
    charge: float
    """Log-odds of sentiment against neutral."""
    is_written: bool = False
    """Whether it rests on a morpheme that a person gave."""


class Verdict(NamedTuple):
    score: float
    polar: bool
    confidence: float


def weigh(evidence: Evidence, weight: tuple[float, float], charge: float = 0.0) -> Weighed:
    """`weight` multiplies the value to give the direction, and its size to give the charge."""
    return Weighed(evidence, weight[0] * evidence.value, weight[1] * abs(evidence.value) + charge)


class Case(Struct, frozen=True, gc=False):
    word: str
    numbers: Numbers
    pieces: tuple[Weighed, ...]
    composed: float = 0.0
    """The score that a rule composed from the word's parts, if one did."""
    asked: bool = False
    """A word that someone asks about is likelier to carry sentiment than one met in running text."""
    is_phrase: bool = False
    """Whether it reads as several words with no opinion. Only a build can find that it is a rare idiom instead."""

    def is_told(self) -> bool:
        """Whether a rule, a written morpheme or clear synonyms speak of it. Mere likeness has no say against those."""
        votes = (piece.evidence.value for piece in self.pieces if piece.evidence.source == "synonyms")
        is_written = any(piece.is_written for piece in self.pieces)
        return bool(self.composed) or is_written or any(abs(vote) >= SENTIMENT_THRESHOLD for vote in votes)

    def plus(self, evidence: Evidence | None, weight: tuple[float, float], charge: float = 0.0) -> "Case":
        if evidence is None:
            return self
        return replace(self, pieces=(*self.pieces, weigh(evidence, weight, charge)))

    def verdict(self) -> Verdict:
        direction = own = 0.0
        numbers = self.numbers
        charge = numbers.charge_by_length(len(self.word))
        charge += numbers.asked_charge if self.asked else numbers.running_text_charge
        for piece in self.pieces:
            direction += piece.direction
            charge += piece.charge
            if piece.evidence.source not in _OBSERVED:
                own += piece.direction
        # A topic word leans in a corpus too, so the corpus can cast doubt on a sentiment word but not make one.
        if own * direction > 0:
            charge += numbers.charge_of_direction * min(abs(own), abs(direction), numbers.clearest_direction)
        if self.is_phrase:
            charge += numbers.phrase_charge
            if not any(piece.evidence.source in _OBSERVED for piece in self.pieces):
                charge = min(charge, 0.0)
        polar, sure = sigmoid(charge), sigmoid(abs(direction))
        if polar * sure <= 1 - polar or not direction:
            return Verdict(2 * SENTIMENT_THRESHOLD * polar * math.tanh(direction / 2), False, 1 - polar)
        faintest, clarity = numbers.faintest_weighed, min(abs(direction) / numbers.strongest_direction, 1)
        strength = faintest + (numbers.strongest_weighed - faintest) * polar * clarity
        if sign(self.composed) == sign(direction):
            strength = abs(self.composed)
        return Verdict(sign(direction) * strength, True, min(polar * sure, numbers.weighed_confidence))

    def evidence(self) -> list[Evidence]:
        total = sum([abs(piece.direction) for piece in self.pieces]) or 1.0
        return [replace(piece.evidence, share=abs(piece.direction) / total) for piece in self.pieces]

    def entry(self) -> Entry:
        score, polar, confidence = self.verdict()
        return make_entry(self.word, score, "sentiment" if polar else "neutral", confidence, self.evidence())
