"""Closeness to the seeds: equations 1 and 2 of the CSWP paper."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lexc.runtime.building.vectors.space import Vectors
from lexc.runtime.model.evidence import Evidence, clamp
from lexc.runtime.model.program import NEGATIVE_SEEDS, POSITIVE_SEEDS, Program

SEEDS_A_SIDE = 20
_NEAREST_SHOWN = 3


class Seeds(NamedTuple):
    positive: list[str]
    negative: list[str]
    missing: list[str]


def choose_seeds(program: Program, vectors: Vectors, frequencies: Mapping[str, int], own: frozenset[str]) -> Seeds:
    """On each side, the user's own seeds, then the most frequent of the pack's up to twenty."""
    present = set(vectors.words)

    def side(name: str) -> list[str]:
        found = sorted(
            (s for s in program.members(name) if s in present), key=lambda s: (s not in own, -frequencies.get(s, 0))
        )
        return found[: max(SEEDS_A_SIDE, len(own.intersection(found)))]

    listed = [*program.members(POSITIVE_SEEDS), *program.members(NEGATIVE_SEEDS)]
    return Seeds(side(POSITIVE_SEEDS), side(NEGATIVE_SEEDS), [seed for seed in listed if seed not in present])


class SeedSimilarity:
    def __init__(self, vectors: Vectors, seeds: Seeds, *, centre: bool = False) -> None:
        self._rows = {word: row for row, word in enumerate(vectors.words)}
        self._seeds = seeds.positive + seeds.negative
        unit = vectors.unit_rows(centre)
        cosines = unit @ unit[[self._rows[seed] for seed in self._seeds]].T
        self.scores = cosines[:, : len(seeds.positive)].mean(axis=1) - cosines[:, len(seeds.positive) :].mean(axis=1)
        nearest = np.argsort(-cosines.round(6), axis=1, kind="stable")[:, :_NEAREST_SHOWN]
        self._nearest = nearest.tolist()
        self._cosines = np.take_along_axis(cosines, nearest, axis=1).tolist()

    def evidence(self, word: str) -> Evidence | None:
        if (row := self._rows.get(word)) is None:
            return None
        support = tuple((self._seeds[i], c) for i, c in zip(self._nearest[row], self._cosines[row], strict=True))
        return Evidence("embedding", clamp(float(self.scores[row])), support=support)
