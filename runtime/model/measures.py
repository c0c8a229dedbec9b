"""How well found things agree with wanted ones."""

from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Count = TypeVar("Count", float, "NDArray[np.float64]")


def f1_of(right: Count, found: Count, wanted: Count) -> Count:
    """From counts, or arrays of them. 0 where nothing is found and nothing is wanted."""
    total = found + wanted
    f1: Count = 2 * right / (total + (total == 0))
    return f1
