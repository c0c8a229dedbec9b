"""A choice: a column that names which of some categories a text shows most."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from lexc.runtime.model.numbers import Share

SURE_TERM = 1
"""A build leaves the vote of a term alone if its weight is this or more."""


class Adaptation(Struct, frozen=True):
    """What a corpus showed of one word and one category."""

    category: str
    word: Annotated[str, Meta(min_length=1)]
    weight: Share
    """What the word's vote is worth, in place of its listed weight."""
    texts: int
    support: float
    """How far the rest of those texts votes for the category, from 0 to 1..."""
    usual: float
    """...and what would be expected."""


class Choice(Struct, frozen=True, omit_defaults=True):
    categories: Annotated[tuple[str, ...], Meta(min_length=1)]
    """The first wins a tie."""
    terms: tuple[Adaptation, ...] = ()
    cues: tuple[Adaptation, ...] = ()
    """Words that are in none of the categories, and yet go with one."""


class Vote(NamedTuple):
    choice: str
    category: str
    word: str
    value: float
    """What it adds to the category, after the corpus, the rules and its place in the text."""
    weight: float
    """As it is listed. A cue has 0."""
    adaptation: Adaptation | None
