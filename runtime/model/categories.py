"""Categories: named sets of terms that are counted in a text, whatever their sentiment."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from lexc.runtime.model.sentence_rules import SentenceRule

NESTING = "."
"""`digital.ai` lies inside `digital`."""
NOT_IN_NAMES = re.compile(r"[,，;；、|\x00-\x1f\x7f-\x9f\u2028\u2029]")
"""These part the names in a table's cell, or the cells."""
HEAVIEST_TERM = 100
# The core pack defines these.
TERM_LISTS = TERM_PREFIXES, TERM_SUFFIXES, CATEGORY_TERM = "term_prefix", "term_suffix", "category_term"

Term = Annotated[str, Meta(min_length=1)]
Relation = Literal["after", "before", "near"]
_WILDCARD = re.compile(r"(?=.*[*?])(?=.*[^\W_])[\w*? '&/+.-]+").fullmatch


class Context(Struct, frozen=True):
    """`when not before 投资 基金`."""

    relation: Relation
    wanted: bool
    terms: tuple[Term, ...]


class Members(Struct, frozen=True, omit_defaults=True):
    """What one line, or one file, puts in a category."""

    weights: dict[Term, Annotated[float, Meta(ge=-HEAVIEST_TERM, le=HEAVIEST_TERM)]]
    place: str
    contexts: tuple[Context, ...] = ()
    negated: bool = False
    """Whether these count only where they are negated."""
    spellings: dict[Term, tuple[Term, ...]] = {}
    """How the author wrote a term, where that was not just as lexc spells it."""

    @property
    def is_plain(self) -> bool:
        return not (self.contexts or self.negated)


class Category(Struct, frozen=True, omit_defaults=True, dict=True):
    lines: tuple[Members, ...] = ()
    rules: tuple[SentenceRule, ...] = ()
    includes: tuple[str, ...] = ()
    """The categories whose uses it counts too, at any depth."""
    exceptions: tuple[Term, ...] = ()
    skips_negated: bool = False
    removed: tuple[Term, ...] = ()
    """What `-=` lines have named. No wildcard stands for these."""

    @cached_property
    def members(self) -> dict[str, float]:
        """Its own terms with their weights, but for those that count only where they are negated."""
        return {term: weight for line in self.lines if not line.negated for term, weight in line.weights.items()}

    @property
    def reads_negation(self) -> bool:
        return self.skips_negated or any(line.negated for line in self.lines)


class CategoryMatch(NamedTuple):
    """One use that a category counts."""

    category: str
    text: str
    """As it stands in the scored text, which is `text[start:end]`."""
    start: int
    end: int
    term: str
    """The member that matched, such as 担心*. For a rule, the phrase in lexc's spelling."""
    weight: float
    place: str
    """The line that put it there."""


def is_wildcard(term: str) -> bool:
    """An emoticon such as *^_^* is none."""
    return not term.isalnum() and _WILDCARD(term) is not None


def ancestors(name: str) -> Iterator[str]:
    """From the outermost in."""
    parts = name.split(NESTING)
    return (NESTING.join(parts[:depth]) for depth in range(1, len(parts)))


def all_members(categories: Mapping[str, Category], name: str) -> dict[str, float]:
    """With those of the categories that it includes."""
    held = (*categories[name].includes, name)
    return {term: weight for inner in held for term, weight in categories[inner].members.items()}


def column_names(names: Iterable[str], taken: Container[str]) -> list[str]:
    """A category that is called as another column is, in any case, becomes `category_NAME`."""
    names = list(names)
    used = {name.lower() for name in names}
    columns: dict[str, str] = {}
    for name in names:
        column = name
        while column.lower() in taken or column.lower() in columns or (column != name and column.lower() in used):
            column = f"category_{column}"
        columns[column.lower()] = column
    return list(columns.values())
