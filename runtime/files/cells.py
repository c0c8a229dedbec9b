"""The cells of a table, on their way in and on their way out."""

import json
from datetime import datetime
from typing import Literal

Cell = str | int | float | None
Row = tuple[int, list[str]]
"""A row's line in its file, and its cells."""
Kept = Literal["text", "types", "formats"]
"""How much is kept of a cell that is not text. Each includes those before it, and takes longer."""


class Typed(str):
    """The text of a cell that was not text. It remembers what it was, so that it can be written as it came."""

    value: object
    number_format: str | int
    """Excel's code for how the value is shown, or the number of one that is built in. 0 is General."""


def typed(text: str, value: object, number_format: str | int = 0) -> Typed:
    cell = Typed(text)
    cell.value, cell.number_format = value, number_format
    return cell


def is_code(cell: Cell) -> bool:
    """Whether it has zeros that a number would lose, as 000001 does."""
    return isinstance(cell, str) and cell.isdigit() and cell.startswith("0") and len(cell) > 1


def cell_text(value: object) -> str:
    match value:
        case str():
            return value
        case None:
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case datetime():
            return value.isoformat(" ")
        case bool() | dict() | list():
            return json.dumps(value, ensure_ascii=False)
        case _:
            return str(value)
