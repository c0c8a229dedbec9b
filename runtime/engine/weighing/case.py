"""Adds up the evidence on an unlisted word into a score, a kind and a confidence."""

import math
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from lexc.runtime.engine.weighing import weights
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.model.entry import Entry, make_entry
from lexc.runtime.model.evidence import Evidence, sigmoid, sign

_FAINTEST, _STRONGEST = 0.25, 0.6
_CLEAR_DIRECTION = 8.0
_OBSERVED = ("corpus", "embedding")


class Weighed(Struct, frozen=True, gc=False):
    evidence: Evidence
    direction: float
    """Log-odds of positive against negative."""
    charge: float
    """Log-odds of sentiment against neutral."""


class Verdict(NamedTuple):
    score: float
    polar: bool
    confidence: float


def weigh(evidence: Evidence, weight: tuple[float, float], charge: float = 0.0) -> Weighed:
    return Weighed(evidence, weight[0] * evidence.value, weight[1] * abs(evidence.value) + charge)


class Case(Struct, frozen=True, gc=False):
    word: str
    pieces: tuple[Weighed, ...]
    composed: float = 0.0
    """The score that a rule composed from the word's parts, if one did."""
    asked: bool = False
    """A word that someone asks about is likelier to carry sentiment than one met in running text."""

    def plus(self, evidence: Evidence | None, weight: tuple[float, float], charge: float = 0.0) -> "Case":
        if evidence is None:
            return self
        return Case(self.word, (*self.pieces, weigh(evidence, weight, charge)), self.composed, self.asked)

    def verdict(self) -> Verdict:
        direction = own = 0.0
        charge = weights.CHARGE_BY_LENGTH[min(len(self.word), len(weights.CHARGE_BY_LENGTH)) - 1]
        charge += weights.ASKED_CHARGE if self.asked else weights.RUNNING_TEXT_CHARGE
        for piece in self.pieces:
            direction += piece.direction
            charge += piece.charge
            if piece.evidence.source not in _OBSERVED:
                own += piece.direction
        # A topic word leans in a corpus too, so the corpus can cast doubt on a sentiment word but not make one.
        if own * direction > 0:
            charge += weights.CHARGE_OF_DIRECTION * min(abs(own), abs(direction), weights.CLEAREST_DIRECTION)
        polar, sure = sigmoid(charge), sigmoid(abs(direction))
        if polar * sure <= 1 - polar or not direction:
            return Verdict(2 * SENTIMENT_THRESHOLD * polar * math.tanh(direction / 2), False, 1 - polar)
        strength = _FAINTEST + (_STRONGEST - _FAINTEST) * polar * min(abs(direction) / _CLEAR_DIRECTION, 1)
        if sign(self.composed) == sign(direction):
            strength = abs(self.composed)
        return Verdict(sign(direction) * strength, True, min(polar * sure, 0.99))

    def evidence(self) -> list[Evidence]:
        total = sum([abs(piece.direction) for piece in self.pieces]) or 1.0
        return [replace(piece.evidence, share=abs(piece.direction) / total) for piece in self.pieces]

    def entry(self) -> Entry:
        score, polar, confidence = self.verdict()
        return make_entry(self.word, score, "sentiment" if polar else "neutral", confidence, self.evidence())
