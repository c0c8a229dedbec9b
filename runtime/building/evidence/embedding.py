"""Closeness to the seeds: equations 1 and 2 of the CSWP paper."""

import numpy as np

from lexc.runtime.building.seeds import Seeds
from lexc.runtime.building.vectors.space import Vectors
from lexc.runtime.model.evidence import Evidence, clamp

_NEAREST_SHOWN = 3


class SeedSimilarity:
    def __init__(self, vectors: Vectors, seeds: Seeds, *, centre: bool = False) -> None:
        self._rows = {word: row for row, word in enumerate(vectors.words)}
        self.seeds = seeds.positive + seeds.negative
        unit = vectors.unit_rows(centre)
        cosines = unit @ unit[[self._rows[seed] for seed in self.seeds]].T
        self.scores = cosines[:, : len(seeds.positive)].mean(axis=1) - cosines[:, len(seeds.positive) :].mean(axis=1)
        nearest = np.argsort(-cosines.round(6), axis=1, kind="stable")[:, :_NEAREST_SHOWN]
        self._nearest = nearest.tolist()
        self._cosines = np.take_along_axis(cosines, nearest, axis=1).tolist()

    def evidence(self, word: str) -> Evidence | None:
        if (row := self._rows.get(word)) is None:
            return None
        support = tuple((self.seeds[i], c) for i, c in zip(self._nearest[row], self._cosines[row], strict=True))
        return Evidence("embedding", clamp(float(self.scores[row])), support=support)
