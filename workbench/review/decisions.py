"""A reviewer's decisions, and the sheet that holds them."""

from collections.abc import Sequence
from typing import NamedTuple

from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.model.evidence import clamp
from lexc.workbench.review.spelling import comment, member_line, word_line

SET_ASIDE = "set aside"
"""The kind that a reviewer is shown for a word that the build left out."""
_USUAL_STRENGTH, _KEPT_LEAN = 0.6, 0.1


class Decision(NamedTuple):
    word: str
    """Normalized."""
    score: float | None
    """None where the reviewer left only a note. For a category, 1 accepts the word and 0 rejects it."""
    decides: bool = True
    note: str = ""
    category: str = ""
    """Empty where the decision is on the word's sentiment."""

    @property
    def key(self) -> str:
        """What is decided. A later decision with the same key takes this one's place."""
        return f"{self.word} in {self.category}" if self.category else self.word

    def line(self) -> str:
        if self.score is None:
            return comment(f"{self.key}: {self.note}")
        if self.category:
            rule = member_line(self.category, self.word, bool(self.score))
        else:
            rule = word_line(self.word, self.score, self.decides)
        return f"{rule}  {comment(self.note)}" if self.note else rule


class FilledSheet(NamedTuple):
    name: str
    decisions: Sequence[Decision]
    stamp: str = ""
    """Tells one round's sheet from the next, under whatever name. Sheets of lexc 0.1 and of other origins lack it."""


def chosen_score(side: int | None, score: float, kind: str, weight: float | None) -> tuple[float, bool]:
    """The score that a side or `keep` gives, and whether it fixes the weight too. Agreeing changes no text's score."""
    if side is not None and not (kind in ("sentiment", SET_ASIDE) and side * score >= SENTIMENT_THRESHOLD):
        return side * _USUAL_STRENGTH, True
    if kind == SET_ASIDE:
        return (score, True) if side else (0.0, False)
    if kind == "sentiment":
        return score, weight in (None, score) or abs(score) < SENTIMENT_THRESHOLD
    # A fixed score would turn a cue into a sentiment word, whereas a faint lean leaves it to the corpus.
    # In format 1, a cue's score was its weight.
    return (clamp(score, _KEPT_LEAN) if weight is None else score), kind != "cue" and not score
