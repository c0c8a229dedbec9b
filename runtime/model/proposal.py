"""What `lexc grow` gives."""

from typing import NamedTuple


class Proposal(NamedTuple):
    """A word that might belong to a category."""

    category: str
    word: str
    score: float
    """Higher is likelier. It compares the proposals of one category in one round."""
    frequency: int | None
    """None without a corpus."""
    is_new: bool
    """Whether it is a term of this corpus that the general vocabulary lacks."""
    nearest: tuple[str, ...]
    """The members that it is most like."""
    example: str
    """A sentence of the corpus, if that has the word."""
