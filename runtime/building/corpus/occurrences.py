"""Which passages each word occurs in, and whether it is negated there."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.phrases import Units
from lexc.runtime.building.logistic import Floats

_NEGATION_REACH = 2


class Occurrences(NamedTuple):
    """A sparse table of passages by words, in the order of the passages."""

    passages: NDArray[np.int64]
    words: NDArray[np.int64]
    counts: Floats
    """Plain occurrences less negated ones; never zero."""


def find_occurrences(units: Units, counted: NDArray[np.bool_], negators: Collection[str]) -> Occurrences:
    """Of the `counted` words. A word is negated within two tokens of a negator, up to any punctuation."""
    negates = np.array([word in negators for word in units.words])[units.stream]
    breaks = (~counted & ~np.array([word.isalnum() for word in units.words]))[units.stream]
    negated = np.zeros(len(negates), bool)
    for gap in range(1, _NEGATION_REACH + 1):
        at = np.flatnonzero(negates[:-gap])
        reached = (units.starts[at + gap] - units.starts[at] <= _NEGATION_REACH) & (
            units.passages[at + gap] == units.passages[at]
        )
        negated[at[reached & ~breaks[at + 1]] + gap] = True
    kept = counted[units.stream]
    size = len(units.words)
    # The lowest bit rides along through one plain sort.
    keys = np.sort((units.passages[kept].astype(np.int64) * size + units.stream[kept]) * 2 + negated[kept])
    firsts = np.flatnonzero(np.diff(keys >> 1, prepend=-1))
    counts = np.add.reduceat(1.0 - 2 * (keys & 1), firsts) if len(keys) else np.zeros(0)
    passages, words = np.divmod(keys[firsts[counts != 0]] >> 1, size)
    return Occurrences(passages, words, counts[counts != 0])


def graded_shares(units: Units, degree_words: Collection[str]) -> Floats:
    """For each word, the share of its uses that follow a degree word; a rare word's is pulled towards 0."""
    graded = np.array([word in degree_words for word in units.words])[units.stream[:-1]]
    graded &= units.passages[:-1] == units.passages[1:]
    size = len(units.words)
    return np.bincount(units.stream[1:][graded], minlength=size) / (np.bincount(units.stream, minlength=size) + 3.0)
