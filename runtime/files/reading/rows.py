"""The rows of a CSV or tab file, with their line numbers."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import chain, islice

from lexc.runtime.files.cells import Row
from lexc.runtime.files.reading.headers import is_figure
from lexc.runtime.files.reading.text import LONGEST_LINE
from lexc.runtime.model.errors import InputError

__all__ = ["Row", "delimited_rows"]

_LONGEST_QUOTED_CELL = 10_000
_SNIFFED_LINES = 50
_DECLARED_SEPARATOR = re.compile(r"sep=(.)\s*")
_QUOTED = re.compile(r'"[^"]*"')
_PADDED_QUOTE = re.compile(r'(?<=")[ ]+(?=[,;\t]|$)')


def _separator(head: list[str], usual: str) -> str:
    """The one that gives the most lines the same number of cells."""
    lines = [line for line in _QUOTED.sub("", "".join(head)).split("\n") if line.strip()]

    def regularity(separator: str) -> int:
        counts = Counter(line.count(separator) for line in lines if separator in line)
        return max(counts.values(), default=0)

    best = max((usual, "\t", ",", ";"), key=regularity)
    return best if 2 * regularity(best) > len(lines) else usual


def delimited_rows(
    lines: Iterator[str], name: str, usual_separator: str, quoted: bool | None = None, sniff: bool = True
) -> Iterator[Row]:
    csv.field_size_limit(LONGEST_LINE)
    head = list(islice(lines, _SNIFFED_LINES))
    if head and (declared := _DECLARED_SEPARATOR.fullmatch(head[0])):
        separator, head[0] = declared[1], "\n"
    else:
        separator = _separator(head, usual_separator) if sniff else usual_separator
    lines = chain(head, lines)
    if quoted is False:
        return enumerate((line.rstrip("\n").split(separator) for line in lines), 1)
    return _tab_rows(lines, name) if separator == "\t" and not quoted else _quoted_rows(lines, name, separator)


def _quoted_rows(lines: Iterator[str], name: str, separator: str) -> Iterator[Row]:
    record: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            record.append(line)
            yield line

    source = remembered()
    reader = csv.reader(source, delimiter=separator, strict=True, skipinitialspace=True)
    number = 1
    try:
        while True:
            try:
                cells = next(reader, None)
            except csv.Error:
                # Spaces after a closing quotation mark are harmless, but a lenient reader would also swallow rows.
                trimmed = (_PADDED_QUOTE.sub("", line) for line in chain(record.copy(), source))
                cells = next(csv.reader(trimmed, reader.dialect))
            if cells is None:
                return
            yield number, cells
            number += len(record)
            record.clear()
    except csv.Error as error:
        raise InputError(
            f"{name}, line {number}: a quotation mark is not closed or not doubled ({error}). "
            "If quotation marks are only text in this file, say --no-quoted."
        ) from error


def _tab_rows(lines: Iterator[str], name: str) -> Iterator[Row]:
    """Spreadsheets quote the cells of such a file and most programs do not, so each row is read on its merits."""
    ahead: deque[str] = deque()
    number, width = 1, 0
    while line := ahead.popleft() if ahead else next(lines, ""):
        cells, length = line.rstrip("\n").split("\t"), 1
        if line.startswith('"') or '\t"' in line:
            ahead.extend(islice(lines, _LONGEST_QUOTED_CELL - len(ahead)))
            reader = csv.reader(chain([line], ahead), delimiter="\t", strict=True)
            try:
                unquoted = next(reader)
            except csv.Error:
                unquoted = []
            spanned = list(islice(ahead, reader.line_num - 1)) if unquoted else []
            if unquoted and (len(cells) < width or not _are_rows(cells, spanned, f"{name}, line {number}")):
                cells, length = unquoted, reader.line_num
                for _ in spanned:
                    ahead.popleft()
        width = max(width, len(cells))
        yield number, cells
        number += length


def _are_rows(first: list[str], spanned: list[str], place: str) -> bool:
    """Whether the lines between two quotation marks are rows like the first, and not the rest of one of its cells."""
    figures = [column for column, cell in enumerate(first) if is_figure(cell)]
    rows = [line.rstrip("\n").split("\t") for line in spanned if line.strip()]
    alike = [len(row) == len(first) and all(is_figure(row[column]) for column in figures) for row in rows]
    if any(alike) and not (figures and all(alike)):
        raise InputError(
            f"{place}: the quotation mark may open one cell that runs on for {len(spanned) + 1:,} lines, "
            "or be part of the text. Say --quoted (as Excel and pandas write) or --no-quoted (a row a line)."
        )
    return any(alike)
