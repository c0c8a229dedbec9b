"""A reviewer's decisions, and the sheet that holds them."""

from collections.abc import Sequence
from typing import NamedTuple

from lexc.workbench.review.spelling import comment, member_line, word_line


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
