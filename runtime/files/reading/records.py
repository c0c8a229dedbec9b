"""JSON as a table: an object a line, or one value that holds the rows."""

import json
import math
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from lexc.runtime.files.cells import Row, cell_text, typed
from lexc.runtime.files.reading.headers import heading_key
from lexc.runtime.model.errors import InputError
from lexc.runtime.text.script import has_han

Record = dict[str, Any]

_SURROGATES = re.compile("[\ud800-\udfff]")
_RECORDS_FOR_COLUMNS = 10_000


class _Numeral(float):
    """A JSON number that keeps its spelling, so that 1.50 comes out of a table as it went in."""

    def __init__(self, spelling: str) -> None:
        self.spelling = spelling


_JSON = json.JSONDecoder(parse_float=_Numeral, parse_constant=lambda _: None, strict=False)


def json_lines(lines: Iterable[str], name: str) -> Iterator[tuple[int, Record]]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = _JSON.decode(line)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name}, line {number}: not a JSON object on one line ({error}).") from error
        if not isinstance(record, dict):
            raise InputError(f"{name}, line {number}: not a JSON object on one line.")
        yield number, record


def json_value(lines: Iterable[str], name: str, marks: Collection[str]) -> Iterator[tuple[int, Record]]:
    """The records of one JSON value, numbered from 1. A bare string is a record with a `text`."""
    try:
        items = _items(_JSON.decode("".join(lines)), name, marks)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is neither JSON Lines nor one JSON value ({error}).") from error
    for number, item in enumerate(items, 1):
        if isinstance(item, list):
            item = {str(column): value for column, value in enumerate(item, 1)}
        elif not isinstance(item, dict | str | None):
            raise InputError(f"{name}, item {number}: not a JSON object or a string.")
        yield number, item if isinstance(item, dict) else {"text": item}


def _items(value: Any, name: str, marks: Collection[str]) -> list[Any]:
    """An array; a data frame as pandas writes it; the one array that an object wraps; or else one record."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    parts = list(value.values())
    marked = [part for key, part in value.items() if heading_key(key) in marks]
    # An answer from a web service may have a `message` beside its records.
    has_records = any(isinstance(array[0], dict) for array in _arrays(value).values())
    if not parts or (any(isinstance(part, str) for part in marked) and not has_records):
        return [value]
    match value:
        case {"columns": list(columns), "data": list(rows)} if all(isinstance(row, list) for row in rows):
            return [dict(zip(map(str, columns), row, strict=True)) for row in rows]
    if all(isinstance(part, dict) for part in parts):
        marked_within = len(parts) > 1 and not marked and any(heading_key(key) in marks for key in parts[0])
        if marked_within or all(map(str.isdigit, value)):
            return _indexed(value)
        if not any(map(_arrays, parts)) or all(map(str.isdigit, parts[0])):
            index = dict.fromkeys(chain.from_iterable(parts))
            return _indexed({row: {column: value[column].get(row) for column in value} for row in index})
    if marked and all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts) and len(parts) > 1:
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    if all(map(str.isdigit, value)):
        return _indexed({row: {"text": text} for row, text in value.items()})
    arrays = _arrays(value)
    if len(arrays) > 1:
        raise InputError(
            f"{name} holds several lists ({', '.join(arrays)}). Save the one to read as a file of its own."
        )
    return next(iter(arrays.values()), [value])


def _indexed(rows: dict[str, Record]) -> list[Record]:
    """The keys become a column, unless they only count the rows."""
    counted = list(rows) == [str(number) for number in range(len(rows))]
    return [row if counted else {"index": key, **row} for key, row in rows.items()]


def _arrays(value: Record) -> dict[str, list[Any]]:
    """The arrays that hold any Chinese, at any depth of objects."""
    found: dict[str, list[Any]] = {}
    for key, part in value.items():
        if isinstance(part, dict):
            found |= {f"{key}.{inner}": array for inner, array in _arrays(part).items()}
        elif isinstance(part, list) and any(has_han(cell_text(item)) for item in part):
            found[key] = part
    return found


def record_rows(
    records: Iterator[tuple[int, Record]], name: str, keep_types: bool
) -> tuple[tuple[str, ...], Iterator[Row]]:
    # Scoring streams, so the columns must be known from the first records.
    head = list(islice(records, _RECORDS_FOR_COLUMNS))
    keys = tuple(dict.fromkeys(key for _, record in head for key in record)) or ("text",)

    def rows() -> Iterator[Row]:
        for number, record in chain(head, records):
            if new := record.keys() - keys:
                raise InputError(f"{name}, line {number}: no earlier record has {min(new)}. Add it to the first one.")
            yield number, [_cell(record.get(key), keep_types) for key in keys]

    return tuple(_cell(key, keep_types) for key in keys), rows()


def _cell(value: object, keep_types: bool) -> str:
    # Scrapers cut texts in the middle of an emoji.
    text, mended = _SURROGATES.subn("\ufffd", value.spelling if isinstance(value, _Numeral) else cell_text(value))
    if not keep_types or isinstance(value, str) or (isinstance(value, float) and math.isinf(value)):
        return text
    return typed(text, json.loads(text) if mended else value)
