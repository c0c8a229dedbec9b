"""Which passages each word occurs in, and what the rules made of it there."""

from collections.abc import Collection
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


def graded_shares(units: Units, degree_words: Collection[str], ungraded_uses: float) -> Floats:
    """For each word, the share of its uses that follow a degree word; a rare word's is pulled towards 0."""
    graded = np.array([word in degree_words for word in units.words])[units.stream[:-1]]
    graded &= units.passages[:-1] == units.passages[1:]
    size = len(units.words)
    uses = np.bincount(units.stream, minlength=size) + ungraded_uses
    return np.bincount(units.stream[1:][graded], minlength=size) / uses
