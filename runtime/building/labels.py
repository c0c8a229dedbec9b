"""The side that its label gives each passage of a corpus."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.files.reading.labels import label_polarities, neutral_labels, reading_of
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.method import Method
from lexc.runtime.text.listing import first_few


class Labels(NamedTuple):
    sides: NDArray[np.int8]
    """For each passage, 1, -1 or 0."""
    notes: list[str]
    is_neutral: NDArray[np.bool_]
    """Whether its label is in the middle, as against missing."""


def read_labels(corpus: Corpus, method: Method, positive: Collection[str], negative: Collection[str]) -> Labels:
    """`positive` and `negative` are the labels that the user has named, if any."""
    if not (corpus.is_labelled and method.reads_labels):
        notes = ["The labels were not used: CSWP is unsupervised."] if corpus.is_labelled else []
        return Labels(np.zeros(len(corpus.labels), np.int8), notes, np.zeros(len(corpus.labels), bool))
    sides = label_polarities(sorted({label for labels in corpus.label_sets for label in labels}), positive, negative)
    if not {1, -1} <= set(sides.values()):
        raise InputError(f"the labels ({first_few(sides)}) must include both positive and negative ones.")
    # Copies rated 4 and 5 agree, and only copies on opposite sides leave their text with no label.
    agreed = [sum({sides[label] for label in labels}) for labels in corpus.label_sets]
    middle = neutral_labels(sides)
    is_neutral = np.array([bool(labels) and middle.issuperset(labels) for labels in corpus.label_sets])
    return Labels(np.array(agreed, np.int8)[corpus.labels], [reading_of(sides)], is_neutral[corpus.labels])
