"""Python values, such as the cells of a pandas column, as text."""

import math

from lexc.runtime.model.errors import InputError


def as_text(value: object) -> str:
    """Missing values (None, NaN, pandas' NA) are empty."""
    if isinstance(value, str):
        return str(value)
    if (
        value is None
        or (isinstance(value, float) and math.isnan(value))
        or type(value).__name__ in ("NAType", "NaTType")
    ):
        return ""
    if isinstance(value, bytes | list | tuple | dict | set):
        raise InputError(f"expected a string, and got {type(value).__name__}.")
    return str(value)
