"""A kernel's tables are numpy arrays of records, each declared as a class."""

from typing import Any, get_type_hints

import numpy as np

NONE = -1
"""In place of an index."""
_Record: Any = np.void
"""numpy's stubs forbid the subclass that numpy itself makes of it."""
_FORMATS: dict[Any, Any] = {int: np.int32, float: np.float64, bool: np.bool_}


class Row(_Record):  # type: ignore[misc]
    """Its fields are attributes in Python too, as they are in numba. None may have a name that `np.void` has."""

    __getattr__ = np.void.__getitem__
    __setattr__ = np.void.__setitem__


def layout(kind: type[Row], **formats: Any) -> np.dtype[Any]:
    """`formats` is for the fields that are no plain int, float or bool."""
    fields = [(name, formats.get(name) or _FORMATS[hint]) for name, hint in get_type_hints(kind).items()]
    return np.dtype((kind, np.dtype(fields, align=True)))
