"""A lexicon's categories as plain lists of terms, which is all that other tools know of them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from lexc.runtime.files.cells import Cell
from lexc.runtime.model.categories import Category, ancestors
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.evidence import sign
from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.text.listing import first_few
from lexc.runtime.text.script import normalize

Lists = Mapping[str, Mapping[str, float]]
"""The terms of each category with their weights, as the author spelled them."""


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def plain_lists(categories: Mapping[str, Category]) -> Lists:
    """Each holds the terms of those that it includes, so that a tool which does not nest counts the same."""
    own = {
        name: {
            spelling: weight
            for line in category.lines
            if line.is_plain
            for term, weight in line.weights.items()
            for spelling in line.spellings.get(term, (term,))
        }
        for name, category in categories.items()
    }
    return {
        name: {term: weight for inner in (name, *category.includes, name) for term, weight in own[inner].items()}
        for name, category in categories.items()
    }


def losses(categories: Mapping[str, Category], format: str, keeps_weights: bool) -> Iterator[str]:
    """A message for each thing that plain lists cannot say."""
    lost: dict[str, list[str]] = {}
    for name, category in categories.items():
        has = {
            "`except when negated`": category.skips_negated,
            "the exceptions": category.exceptions,
            "the terms with a `when`": not all(line.is_plain for line in category.lines),
            "the patterns": category.rules,
            "the weights": not keeps_weights and set(category.members.values()) - {1},
        }
        for what in filter(has.get, has):
            lost.setdefault(what, []).append(name)
    return (f"the {format} format cannot hold {what} of {first_few(names)}." for what, names in lost.items())


def innermost(lists: Lists) -> Lists:
    """Without what a category has from those inside it."""
    inherited = {(outer, *pair) for name, terms in lists.items() for outer in ancestors(name) for pair in terms.items()}
    return {
        name: {term: weight for term, weight in terms.items() if (name, term, weight) not in inherited}
        for name, terms in lists.items()
    }


def long_table(lists: Lists, entries: Sequence[Entry]) -> Table:
    rows: list[Sequence[Cell]] = []
    for name, terms in lists.items():
        rows += [(name, term, _figure(weight)) for term, weight in terms.items()] or [(name, "", None)]
    return Table(("category", "word", "weight"), rows)


def wide_table(lists: Lists, entries: Sequence[Entry]) -> Table:
    return Table(list(lists), list(zip_longest(*lists.values(), fillvalue="")))


def dutir_table(lists: Lists, entries: Sequence[Entry]) -> Table:
    """A row for each category of a word. A category that is not one of DUTIR's goes by its name."""
    layout = knowledge("layouts")["dutir"]
    codes = {name: code for code, name in knowledge("categories")["dutir"].items()}
    sides = {normalize(entry.word): sign(entry.score) for entry in entries if entry.kind == "sentiment"}
    polarities = {side: int(code) for code, side in layout["sides"].items() if code.isdigit()}
    rows = [
        (term, codes.get(name, name), _figure(weight), polarities.get(sides.get(normalize(term)), 0))
        for name, terms in innermost(lists).items()
        for term, weight in terms.items()
    ]
    return Table([layout[column] for column in ("word", "emotion", "intensity", "polarity")], rows)


def _figure(weight: float) -> float:
    return int(weight) if weight.is_integer() else weight
