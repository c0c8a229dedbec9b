"""Measures a lexicon against words or texts that the user has labelled."""

from collections.abc import Iterable, Mapping
from statistics import fmean
from typing import NamedTuple

from lexc.runtime.model.evidence import sign
from lexc.runtime.model.measures import f1_of

SIDES = {1: "positive", -1: "negative", 0: "neutral"}


class Outcome(NamedTuple):
    item: str
    """A word or a text."""
    truth: int
    score: float
    """0 where the lexicon takes no side."""


class SideFigures(NamedTuple):
    precision: float
    recall: float
    f1: float
    support: int


def side_figures(outcomes: list[Outcome], *sides: int) -> SideFigures:
    found = sum(sign(outcome.score) in sides for outcome in outcomes)
    wanted = sum(outcome.truth in sides for outcome in outcomes)
    right = sum(sign(outcome.score) == outcome.truth and outcome.truth in sides for outcome in outcomes)
    return SideFigures(right / max(found, 1), right / max(wanted, 1), f1_of(right, found, wanted), wanted)


def figures_table(figures: Mapping[str, SideFigures]) -> list[str]:
    from rich.cells import cell_len, set_cell_size

    width = max(8, *map(cell_len, figures))
    rows = (
        f"{set_cell_size(name, width)}  {f.precision:9.3f}  {f.recall:6.3f}  {f.f1:5.3f}  {f.support:6,}"
        for name, f in figures.items()
    )
    return [f"{' ' * width}  precision  recall     F1    gold", *rows]


def balanced_accuracy(outcomes: list[Outcome]) -> float:
    """The mean over the two sides of the share that is right, where a score of 0 counts half."""
    sides = (
        [(1 + sign(outcome.score) * side) / 2 for outcome in outcomes if outcome.truth == side] for side in (1, -1)
    )
    return fmean([fmean(credits) for credits in sides if credits] or [0.0])


def worst_misses(outcomes: Iterable[Outcome]) -> list[Outcome]:
    """Those on the wrong side come first, and the boldest first among equals."""
    misses = (outcome for outcome in outcomes if sign(outcome.score) != outcome.truth)
    return sorted(misses, key=lambda miss: (-abs(sign(miss.score) - miss.truth), -abs(miss.score)))


def word_sides(scored: Iterable[tuple[str, float]]) -> tuple[Mapping[str, int], list[str]]:
    """The side of each word, and the words that are given two, as some are in most published dictionaries."""
    given: dict[str, set[int]] = {}
    for word, score in scored:
        given.setdefault(word, set()).add(sign(score))
    disputed = [word for word, sides in given.items() if len(sides) > 1]
    return {word: min(sides) for word, sides in given.items() if len(sides) == 1}, disputed
