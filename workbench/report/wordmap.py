"""Lays the commonest entries out in two dimensions of their embedding space."""

from typing import NamedTuple

import numpy as np

from lexc.runtime.building.logistic import Floats
from lexc.runtime.building.vectors.space import Vectors
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.workbench.review.cues import is_faint_cue

_MOST_WORDS, _FEWEST_WORDS = 600, 3


class Point(NamedTuple):
    """From 0 to 1. The page places the labels, since only it knows how much room it has."""

    word: str
    x: float
    y: float


class WordMap(NamedTuple):
    points: list[Point]
    by_seeds: bool
    """Whether left to right runs from the negative seeds to the positive ones."""


def word_map(lexicon: Lexicon, vectors: Vectors) -> WordMap | None:
    rows = {word: row for row, word in enumerate(vectors.words)}
    placed = [(rows[word], entry) for word, entry in lexicon.by_normal_form.items() if word in rows]
    placed = [(row, entry) for row, entry in placed if not is_faint_cue(entry)]
    placed = sorted(placed, key=lambda pair: -pair[1].frequency)[:_MOST_WORDS]
    if len(placed) < _FEWEST_WORDS:
        return None
    unit = vectors.unit_rows(centre=True)
    cloud = unit[[row for row, _ in placed]]
    cloud -= cloud.mean(axis=0)
    seeds = lexicon.compiled.provenance.seeds
    positive, negative = ([rows[s] for s in seeds.get(side, ()) if s in rows] for side in ("positive", "negative"))
    by_seeds = bool(positive and negative)
    axis = unit[positive].mean(axis=0) - unit[negative].mean(axis=0) if by_seeds else _main_direction(cloud)
    axis /= max(float(np.linalg.norm(axis)), 1e-12)
    rest = cloud - np.outer(cloud @ axis, axis)
    xs, ys = _stretched(cloud @ axis), _stretched(rest @ _main_direction(rest))
    return WordMap([Point(entry.word, x, y) for (_, entry), x, y in zip(placed, xs, ys, strict=True)], by_seeds)


def _main_direction(cloud: Floats) -> Floats:
    direction: Floats = np.linalg.svd(cloud, full_matrices=False)[2][0]
    # The sign is the library's whim, and the page must not depend on it.
    return direction if direction[np.abs(direction).argmax()] > 0 else -direction


def _stretched(values: Floats) -> list[float]:
    # Drawing in the outliers leaves more room for the crowd.
    values = np.arcsinh((values - np.median(values)) / max(float(values.std()), 1e-9))
    scaled = (values - values.min()) / max(float(np.ptp(values)), 1e-9)
    return [round(value, 3) for value in scaled.tolist()]
