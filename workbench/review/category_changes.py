"""What differs between the categories of two lexicons."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Literal, NamedTuple

from lexc.runtime.lexicon.category_explanation import conditions, provisos
from lexc.runtime.model.categories import Category

_SHOWN = 30
_SIGNS = {"appeared": "+", "left": "-", "reweighted": "~"}


class CategoryChange(NamedTuple):
    category: str
    movement: Literal["appeared", "left", "reweighted"]
    term: str
    """Empty for a change to the category itself."""
    detail: str
    """The term's conditions, or else what changed."""
    old_weight: float | None = None
    new_weight: float | None = None
    place: str = ""

    def row(self) -> list[str | float | None]:
        """In the columns of a word's change."""
        kinds = [None if self.movement == absent else "category" for absent in ("appeared", "left")]
        cause = "  ".join(filter(None, (f"category {self.category}", self.detail, self.place)))
        return [self.term, self.movement, None, None, *kinds, None, "rules", cause, self.old_weight, self.new_weight]


def category_changes(old: Mapping[str, Category], new: Mapping[str, Category]) -> Iterator[CategoryChange]:
    """A line that only moved is no change, and a term is shown in its own category, not in those around it."""
    for name in {**new, **old}:
        if name not in old or name not in new:
            yield CategoryChange(name, "appeared" if name in new else "left", "", "the category")
        before, after = (_terms(side.get(name, Category())) for side in (old, new))
        for (term, detail), (_, place) in {**before, **after}.items():
            was, now = (side.get((term, detail), (None,))[0] for side in (before, after))
            if was != now:
                movement: Literal["appeared", "left"] = "appeared" if was is None else "left"
                is_kept = was is not None and now is not None
                yield CategoryChange(name, "reweighted" if is_kept else movement, term, detail, was, now, place)
        said, says = (provisos(side.get(name, Category())) for side in (old, new))
        yield from (CategoryChange(name, "appeared", "", proviso) for proviso in says if proviso not in said)
        yield from (CategoryChange(name, "left", "", proviso) for proviso in said if proviso not in says)


def category_lines(changes: list[CategoryChange], everything: bool) -> Iterator[str]:
    for name, group in groupby(changes, lambda change: change.category):
        yield f"  {name}"
        own = list(group)
        yield from (f"    {_SIGNS[change.movement]} {change.detail}" for change in own if not change.term)
        for movement, sign in _SIGNS.items():
            if terms := [_described(change) for change in own if change.term and change.movement == movement]:
                shown = terms if everything else terms[:_SHOWN]
                rest = f" and {len(terms) - len(shown):,} more" * (len(shown) < len(terms))
                yield f"    {sign} {', '.join(shown)}{rest}"


def _described(change: CategoryChange) -> str:
    weights = f"{change.old_weight:g} -> {change.new_weight:g}" if change.movement == "reweighted" else ""
    return " ".join(filter(None, (change.term, weights, change.detail)))


def _terms(category: Category) -> dict[tuple[str, str], tuple[float, str]]:
    return {
        (term, detail): (weight, line.place)
        for line, detail in ((line, conditions(line)) for line in category.lines)
        for term, weight in line.weights.items()
    }
