"""Words with their vectors."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.model.numbers import Numbers

_ROWS_AT_A_TIME = 256


class VectorTuning(NamedTuple):
    """All that the rules say of the default vectors, and so the part of their cache key that the rules give."""

    size: int
    window: int
    context_smoothing: float
    axis_levelling: float

    @classmethod
    def of(cls, numbers: Numbers) -> "VectorTuning":
        return cls(numbers.vector_size, numbers.vector_window, numbers.context_smoothing, numbers.axis_levelling)


@dataclass(frozen=True)
class Vectors:
    words: tuple[str, ...]
    matrix: NDArray[np.float32]
    """One row for each word."""
    broken_rows: int = 0
    """How many rows of a vector file were skipped."""

    def unit_rows(self, centre: bool = False) -> NDArray[np.float64]:
        """Rows of length one. Centring takes away the direction that all words of a small corpus share."""
        rows = self.unit_rows() if centre else self.matrix.astype(np.float64)
        if centre:
            rows -= rows.mean(axis=0)
        # In place and a few at a time, since a copy of them all may take hundreds of megabytes.
        for start in range(0, len(rows), _ROWS_AT_A_TIME):
            block = rows[start : start + _ROWS_AT_A_TIME]
            block /= np.maximum(np.linalg.norm(block, axis=1, keepdims=True), 1e-12)
        return rows
