"""Words with their vectors."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Vectors:
    words: tuple[str, ...]
    matrix: NDArray[np.float32]
    """One row for each word."""
