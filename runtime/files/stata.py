"""Writes a table as Stata's .dta, in the format of Stata 14, the first that holds Chinese."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from string import digits
from typing import Any, BinaryIO

from lexc.runtime.files.cells import Cell, Typed, is_code
from lexc.runtime.model.errors import InputError

_LONGEST_NAME, _LONGEST_LABEL, _MOST_VARIABLES = 32, 80, 32_767
_LARGEST_EXACT = 2**53


def write_stata(file: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """The format puts each column's type and width first, so the table is held in memory."""
    import pandas
    from pandas.io.stata import StataParser

    if len(header) > _MOST_VARIABLES:
        raise InputError(f"{len(header):,} columns are past Stata's limit of {_MOST_VARIABLES:,}. Write .csv or .tsv.")
    names = _variable_names(header, {*StataParser().RESERVED_WORDS, "with"})
    columns = list(zip(*rows, strict=True)) or [()] * len(header)
    series, dates = {}, {}
    for name, cells in zip(names, columns, strict=True):
        values = [cell.value if isinstance(cell, Typed) else None if cell == "" else cell for cell in cells]
        kinds = set(map(type, values)) - {type(None)}
        if kinds and kinds <= {date, datetime}:
            series[name], dates[name] = pandas.to_datetime(values), "tc" if datetime in kinds else "td"
        elif all(map(_is_number, cells, values)):
            series[name] = pandas.Series(values, dtype="int64" if set(map(type, values)) <= {int} else "float64")
        else:
            series[name] = pandas.Series(["" if cell is None else str(cell) for cell in cells], dtype=object)
    pandas.DataFrame(series).to_stata(
        file,
        version=118,
        write_index=False,
        convert_dates=dates,
        variable_labels={name: heading[:_LONGEST_LABEL] for name, heading in zip(names, header, strict=True)},
        time_stamp=datetime(2000, 1, 1),  # The same rows must give the same bytes.
    )


def _is_number(cell: Cell, value: Any) -> bool:
    """A code that is shown with leading zeros is text, and so is an id that Stata would round."""
    if isinstance(value, int):
        return abs(value) < _LARGEST_EXACT and not is_code(cell)
    return value is None or isinstance(value, float)


def _variable_names(header: Sequence[str], reserved: Iterable[str]) -> list[str]:
    """Letters of any script, digits and underscores, each name once."""
    taken, names = set(reserved), []
    for heading in header:
        stem = "_".join("".join(c if c.isalpha() or c in digits else " " for c in heading).split())
        if not stem[:1].isalpha() or re.fullmatch(r"str(\d+|L)", stem):
            stem = f"v{stem}"
        name, number = stem[:_LONGEST_NAME], 1
        while name in taken:
            number += 1
            name = f"{stem[: _LONGEST_NAME - len(str(number)) - 1]}_{number}"
        taken.add(name)
        names.append(name)
    return names
