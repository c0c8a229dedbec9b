"""Which row of a table, if any, is its header."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache

from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.text.script import has_han, normalize

Rows = Sequence[list[str]]

is_figure = re.compile(r"\s*[-+#A-Za-z_]*\d[-+\w\s.,:/%年月日号星分]*", re.ASCII).fullmatch
"""A number, a date or a code such as u001."""
_LONGEST_HEADING = 40
_FULL_ROWS_ABOVE_A_HEADER = 2
_FIGURES_UNDER_A_NAME = 4
_SENTENCE_MARK = re.compile("[，。！]")


def heading_key(heading: str) -> str:
    return normalize(heading.strip())


def usual_width(rows: Rows) -> int:
    widths = Counter(len(row) for row in reversed(rows) if _fullness(row))
    return widths.most_common(1)[0][0] if widths else 1


def top_row(rows: Rows, marks: Collection[str], named: bool) -> tuple[int, bool]:
    """The first row below any titles, and whether it has one of the headings in `marks`."""
    filled = [i for i, row in enumerate(rows) if _fullness(row)]
    width, several = usual_width(rows), any(_fullness(row[1:]) for row in rows)

    def is_title(row: list[str]) -> bool:
        return len(row) < width or (several and _fullness(row) == 1 and bool(row[0]))

    def is_near_top(at: int) -> bool:
        """Further down, a cell that reads like a heading is a word or a text, and the rows above it are data."""
        return sum(_fullness(row) >= _fullness(rows[at]) for row in rows[:at]) <= _FULL_ROWS_ABOVE_A_HEADER

    marked = [i for i in filled if any(heading_key(cell) in marks for cell in rows[i]) and (named or is_near_top(i))]
    candidates = marked or filled or [0]
    at = next((i for i in candidates if i in filled and not is_title(rows[i])), candidates[0])
    # In a header of two rows, a heading that is merged down stands in both.
    if marked and at + 1 < len(rows):
        at += any(
            cell == under and heading_key(cell) in marks for cell, under in zip(rows[at], rows[at + 1], strict=False)
        )
    return at, bool(marked)


def reads_as_header(first: list[str], below: Rows) -> bool:
    """Whether the row has a usual heading, a word above figures, or only English names above Chinese."""
    chinese = any(map(has_han, first))
    if len(first) > 1 and not chinese and any(has_han(cell) for row in below for cell in row):
        return True

    def heads_figures(cell: str, column: list[str]) -> bool:
        # Beside Chinese, an English word may be a user's name, above one or two names that are numbers.
        fewest = _FIGURES_UNDER_A_NAME if chinese and cell.isascii() else 1
        return len(column) >= fewest and all(map(is_figure, column)) and not _is_value(cell)

    return any(_is_usual_heading(cell) or heads_figures(cell, column) for cell, column in _columns(first, below))


def reads_as_data(first: list[str], below: Rows) -> bool:
    """Whether the row has a sentence, or a cell like those below it. A lone column of Chinese is taken for data."""
    return any(
        len(cell) > _LONGEST_HEADING
        or _SENTENCE_MARK.search(cell)
        or cell in column
        or (_is_value(cell) and (any(map(_is_value, column)) or not column))
        or (len(first) == 1 and (has_han(cell) or _is_value(cell)) and not _is_usual_heading(cell))
        for cell, column in _columns(first, below)
    )


def _columns(first: list[str], below: Rows) -> list[tuple[str, list[str]]]:
    """Each filled cell of the first row, with the filled cells under it. A header may recur in joined files."""
    return [
        (cell.strip(), [row[i].strip() for row in below if row != first and i < len(row) and row[i].strip()])
        for i, cell in enumerate(first)
        if cell.strip()
    ]


def _is_usual_heading(cell: str) -> bool:
    key = heading_key(cell)
    return not is_figure(key) and not _known("columns").isdisjoint([key, *key.split("_")])


def _is_value(cell: str) -> bool:
    return bool(is_figure(cell)) or heading_key(cell) in _known("labels")


@cache
def _known(group: str) -> frozenset[str]:
    return frozenset(word for words in knowledge("headings")[group].values() for word in words)


def _fullness(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)
