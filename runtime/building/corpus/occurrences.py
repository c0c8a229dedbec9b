"""Which passages each word occurs in, and what the rules made of it there."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.phrases import Units
from lexc.runtime.building.logistic import Floats


class Occurrences(NamedTuple):
    """A sparse table of passages by words, in the order of the passages."""

    passages: NDArray[np.int64]
    words: NDArray[np.int64]
    counts: Floats
    """The sum of what the rules multiplied its uses by, so a negated use counts against; never zero."""


def find_occurrences(units: Units, counted: NDArray[np.bool_]) -> Occurrences:
    """Of the `counted` words."""
    kept = counted[units.stream] & (units.effects != 0)
    size = len(units.words)
    keys, which = np.unique(units.passages[kept].astype(np.int64) * size + units.stream[kept], return_inverse=True)
    counts = np.bincount(which, units.effects[kept], len(keys)).astype(float)
    passages, words = np.divmod(keys[counts != 0], size)
    return Occurrences(passages, words, counts[counts != 0])


def share_of_uses(units: Units, neighbours: NDArray[np.bool_], step: int, other_uses: float) -> Floats:
    """For each word, the share of its uses that have one of the `neighbours` just before (-1) or after (1) them.

    It is taken as if the word had `other_uses` more, so that a rare word's is small.
    """
    has = np.roll(neighbours[units.stream], -step) & (np.roll(units.passages, -step) == units.passages)
    size = len(units.words)
    return np.bincount(units.stream[has], minlength=size) / (np.bincount(units.stream, minlength=size) + other_uses)
