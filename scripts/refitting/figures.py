"""Measures that know their own noise.

Each gives an array: the figure on the items as they are, and then on each of some fixed resamplings of them.
Two programs are measured on the same resamplings, so the spread of their differences is the noise of a gain.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.model.measures import f1_of

Floats = NDArray[np.float64]
Figure = Floats

_RESAMPLINGS = 200
_TINY = 1e-12


@cache
def _draws(items: int) -> Floats:
    """How often each item counts: once in the first row, and at random in the others."""
    drawn = np.random.default_rng(items).poisson(1.0, (_RESAMPLINGS, items))
    return np.vstack([np.ones(items), drawn])


def mean(values: Floats | NDArray[np.bool_], among: NDArray[np.bool_] | None = None) -> Figure:
    counted = np.ones(len(values)) if among is None else among.astype(float)
    draws = _draws(len(values))
    means: Figure = draws @ (values * counted) / np.maximum(draws @ counted, _TINY)
    return means


def average(figures: Sequence[Figure]) -> Figure:
    averaged: Figure = np.mean(figures, axis=0)
    return averaged


def balanced_accuracy(scores: Floats, sides: Floats) -> Figure:
    """A score of 0 counts half, as in `lexc eval`."""
    credits = (1 + np.sign(scores) * sides) / 2
    return average([mean(credits, sides == side) for side in (1, -1) if side in sides])


def f1(found: NDArray[np.bool_], wanted: NDArray[np.bool_]) -> Figure:
    return f1_of(mean(found & wanted), mean(found), mean(wanted))


def correlation(x: Floats, y: Floats) -> Figure:
    def covariance(a: Floats, b: Floats) -> Figure:
        return mean(a * b) - mean(a) * mean(b)

    return covariance(x, y) / np.sqrt(np.maximum(covariance(x, x) * covariance(y, y), _TINY))


def gain_and_noise(before: Figure, after: Figure) -> tuple[float, float]:
    gains = after - before
    return float(gains[0]), float(gains[1:].std())
