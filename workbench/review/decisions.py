"""A reviewer's decisions, and the sheet that holds them."""

from collections.abc import Sequence
from typing import NamedTuple

from lexc.workbench.review.spelling import comment, word_line


class Decision(NamedTuple):
    word: str
    """Normalized."""
    score: float | None
    """None where the reviewer left only a note."""
    decides: bool = True
    note: str = ""

    def line(self) -> str:
        if self.score is None:
            return comment(f"{self.word}: {self.note}")
        rule = word_line(self.word, self.score, self.decides)
        return f"{rule}  {comment(self.note)}" if self.note else rule


class FilledSheet(NamedTuple):
    name: str
    decisions: Sequence[Decision]
    stamp: str = ""
    """Tells one round's sheet from the next, under whatever name. Sheets of lexc 0.1 and of other origins lack it."""
