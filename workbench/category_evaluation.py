"""Measures categories against words or texts that the user has labelled."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from lexc.runtime.files.reading.category_row import several
from lexc.runtime.files.reading.headers import heading_key
from lexc.runtime.files.reading.scored_word import number_in
from lexc.runtime.files.reading.sheet_names import side_of
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.categories import ancestors
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.knowledge import knowledge
from lexc.workbench.evaluation import Outcome

Gold = Mapping[str, Collection[str]]
"""The labels of each word or text."""


class CategoryOutcomes(NamedTuple):
    by_category: dict[str, list[Outcome]]
    """1 stands for being in the category."""
    other_labels: list[str]
    """Those that name no category."""
    choice: str
    """The column that was measured, if it was not the counts."""


def gold_words(lexicon: Lexicon, paths: Sequence[Path], encoding: str | None, sheets: Sequence[str]) -> Gold | None:
    """None if the files are to be read as sentiment words."""
    from lexc.runtime.files.reading.categories import read_categories

    gold: dict[str, set[str]] = {}
    wanted: Sequence[str | None] = sheets or (None,)
    try:
        for tabs in (read_categories(path, encoding, sheet) for path in paths for sheet in wanted):
            for row in (row for rows in tabs.values() for row in rows if row.term):
                gold.setdefault(row.term, set()).update((*ancestors(row.category), row.category))
    except InputError:
        if lexicon.has_sentiment:
            return None
        raise
    return _if_about_categories(lexicon, gold)


def gold_texts(lexicon: Lexicon, labelled: Sequence[tuple[str, str]], column: str) -> Gold | None:
    """The labels name categories; or else the column is called as one, and marks its texts. None for sentiment."""
    is_marks = heading_key(column) in map(heading_key, lexicon.program.categories)
    gold: dict[str, set[str]] = {}
    for text, label in labelled:
        gold.setdefault(text, set()).update([column] * _marks(label, column) if is_marks else several(label))
    return gold if is_marks else _if_about_categories(lexicon, gold)


def _marks(label: str, column: str) -> bool:
    marks, key, number = knowledge("categories")["marks"], heading_key(label), number_in(label)
    if number is None and key not in (*marks["yes"], *marks["no"]):
        raise InputError(f"the column {column} holds {label[:20]}. Mark the category's texts 1, and the others 0.")
    return number > 0 if number is not None else key in marks["yes"]


def _if_about_categories(lexicon: Lexicon, gold: Gold) -> Gold | None:
    """In a lexicon that has sentiment, the label `positive` is a side, even if a category has that name."""
    labels = {heading_key(label) for labels in gold.values() for label in labels}
    shared = labels.intersection(map(heading_key, lexicon.program.categories))
    if lexicon.has_sentiment:
        return gold if shared and (len(shared) > 2 or None in map(side_of, shared)) else None
    if not shared:
        raise InputError(f"no label is one of the lexicon's categories: {', '.join(lexicon.program.categories)}.")
    return gold


def category_outcomes(lexicon: Lexicon, gold: Gold, by_choice: bool) -> CategoryOutcomes:
    """Of the categories that the labels name. With `by_choice`, a choice among them all gives the answer."""
    categories = lexicon.program.categories
    names = {heading_key(name): name for name in categories}
    labels = {label for labels in gold.values() for label in labels}
    named = {names.get(heading_key(label)) for label in labels}
    by_category: dict[str, list[Outcome]] = {name: [] for name in categories if name in named}
    choices = lexicon.program.choices.items() if by_category and by_choice else ()
    choice = next((title for title, rivals in choices if by_category.keys() <= set(rivals.categories)), "")
    for item, given in gold.items():
        truths, result = {names.get(heading_key(label)) for label in given}, lexicon.score(item)
        for name, outcomes in by_category.items():
            is_in = not truths.isdisjoint((name, *categories[name].includes))
            outcomes.append(
                Outcome(item, int(is_in), result.choices[choice] == name if choice else result.categories[name])
            )
    return CategoryOutcomes(by_category, sorted(label for label in labels if heading_key(label) not in names), choice)
