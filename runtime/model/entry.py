"""One word of a lexicon."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from lexc.runtime.model.evidence import Evidence
from lexc.runtime.model.program import Score

Kind = Literal["sentiment", "cue", "neutral"]
DIGITS = 3


class Entry(Struct, frozen=True, gc=False):
    word: str
    score: Score
    """What the word means, from -1 to 1: the sign is the polarity and the size is the strength."""
    kind: Kind
    confidence: Annotated[float, Meta(ge=0, le=1)]
    """The chance that the sign is right; for a neutral word, that it is neutral."""
    frequency: Annotated[int, Meta(ge=0)] = 0
    type: str = ""
    """The morphological type of a two-character word."""
    decided_by: str = "none"
    evidence: tuple[Evidence, ...] = ()
    weight: Score = 0.0
    """How much it tells of a text's side in the lexicon's corpus. With no corpus, a sentiment word's score."""


def group_of(entry: Entry) -> str:
    """positive, negative, cue or neutral."""
    return entry.kind if entry.kind != "sentiment" else "positive" if entry.score > 0 else "negative"


def rounded(value: float) -> float:
    """Few enough digits that the same build gives the same bytes, without losing a faint lean's sign."""
    result = round(value, DIGITS) + 0.0
    return result if result or abs(value) < 1e-6 else 10**-DIGITS * (1 if value > 0 else -1)


def make_entry(word: str, score: float, kind: Kind, confidence: float, evidence: Iterable[Evidence]) -> Entry:
    """An entry with its figures rounded, and the weightiest evidence first."""
    stored = sorted(map(_rounded_evidence, evidence), key=lambda piece: -piece.share)
    source, score = stored[0].source if stored else "none", rounded(score)
    return Entry(
        word, score, kind, round(confidence, 2), 0, "", source, tuple(stored), score if kind == "sentiment" else 0.0
    )


def _rounded_evidence(piece: Evidence) -> Evidence:
    support = tuple([(text, round(figure, DIGITS) + 0.0) for text, figure in piece.support])
    value, share = rounded(piece.value), round(piece.share, 2)
    return Evidence(
        piece.source, value, share, piece.note, piece.place, support, piece.steps, piece.usual, piece.surprise
    )
