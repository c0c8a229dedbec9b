"""What a Python program hands over, such as a pandas column or one of its cells, as text."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from numbers import Number
from typing import Any

from lexc.runtime.model.errors import InputError

_FILE_NAME = re.compile(r".+\.(te?xt|md|[ct]sv|xls[xmb]?|ods|(nd)?jsonl?|pdf|docx?|dta|parquet|gz|bz2|xz|zip)", re.I)
_LONGEST_PATH = 1000


def as_text(value: object) -> str:
    """One text. Missing values (None, NaN, pandas' NA) are empty."""
    if isinstance(value, str):
        return str(value)
    if _is_missing(value):
        return ""
    if isinstance(value, bytes | bytearray):
        raise InputError("expected a string, and got bytes. Decode them first.")
    # What these print is a description of the object, and not its text.
    is_opaque = not isinstance(value, Number) and type(value).__str__ is object.__str__
    if is_opaque or isinstance(value, Iterable | os.PathLike):
        raise InputError(f"expected one string, and got {_described(value)}.")
    return str(value)


def as_word(value: object) -> str:
    if _is_missing(value):
        raise InputError(f"expected a word, and got {value}.")
    return as_text(value)


def as_texts(values: object, name: str) -> Iterator[str]:
    """The texts of any one column. `name` is what errors call it."""
    cells = as_cells(values, name)
    first = list(islice(cells, 1))
    if first and _is_file(first[0]):
        raise InputError(f"{name} got the name of a file, {first[0]}, in place of its contents.")
    return map(as_text, chain(first, cells))


def as_words(values: object, name: str) -> Iterator[str]:
    """As `as_texts`; and of a lexicon, or of a dictionary from words to scores or labels, the words."""
    if isinstance(values, Mapping) and all(isinstance(key, str) and not is_many(values[key]) for key in values):
        values = values.keys()
    return as_texts(values, name)


def as_cells(values: Any, name: str) -> Iterator[object]:
    """The cells of a list, an array, a generator or a table that has one column."""
    if is_frame(values):
        if len(columns := list(values.columns)) != 1:
            raise InputError(f"{name} takes one column, and got a table with {_listed(columns)}. Pass frame[NAME].")
        values = values[columns[0]]
    if isinstance(values, Mapping):
        raise InputError(f"{name} got a dictionary. Pass its .keys(), its .values(), or one of its lists.")
    if not is_many(values):
        raise InputError(f"{name} takes a list or a column, and got {_described(values)}.")
    return (_only_cell(row, name) for row in values)


def is_many(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | bytearray)


def is_frame(values: object) -> bool:
    # Asked of the type, since a pandas column offers its row labels as attributes.
    return hasattr(type(values), "columns")


def frame_column(frame: Any, column: object, setting: str) -> Any:
    if column not in list(frame.columns):
        raise InputError(f"set {setting} to one of the table's columns. It has {_listed(list(frame.columns))}.")
    return frame[column]


def are_paths(cells: Sequence[object]) -> bool:
    """Whether these name files and folders, of which some may be missing. A stray 附件.pdf among texts is a text."""
    return any(map(_is_file, cells)) or 2 * sum(map(_could_be_path, cells)) >= len(cells) > 0


def _is_file(cell: object) -> bool:
    if isinstance(cell, str) and len(cell) <= _LONGEST_PATH and _FILE_NAME.fullmatch(cell):
        return os.path.isfile(cell)  # noqa: PTH113 - Path.is_file raises on long names
    return isinstance(cell, os.PathLike)


def _could_be_path(cell: object) -> bool:
    # `..` is always a folder, and often a review.
    if not isinstance(cell, str) or len(cell) > _LONGEST_PATH or not any(map(str.isalnum, cell)):
        return False
    return bool(_FILE_NAME.fullmatch(cell)) or os.path.exists(cell)  # noqa: PTH110


def _only_cell(row: Any, name: str) -> object:
    """A database cursor and a two-dimensional array give rows, even of one column."""
    if isinstance(row, str) or not (isinstance(row, list | tuple) or getattr(row, "ndim", None)):
        return row
    if len(row) != 1:
        raise InputError(f"{name} takes one column, and got a row of {len(row)} values. Pick one, or join them.")
    return next(iter(row))


def _is_missing(value: object) -> bool:
    kind = type(value).__name__
    return value is None or kind in ("NAType", "NaTType") or (isinstance(value, Number) and value != value)


def _described(value: object) -> str:
    return "None" if value is None else f"a value of type {type(value).__name__}"


def _listed(columns: Sequence[object]) -> str:
    return f"the columns {', '.join(map(str, columns))}" if columns else "no columns"
