"""The raw rows of each kind of table, with their line numbers."""

import csv
import datetime
import io
import json
import re
import zipfile
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from lexc.runtime.files.reading.text import LONGEST_LINE, open_bytes, shown
from lexc.runtime.model.errors import InputError

Row = tuple[int, list[str]]

LARGEST_WORKBOOK = 2 << 30
MOST_CELLS = 100_000_000
_LONGEST_QUOTED_CELL = 10_000
_SNIFFED_LINES = 50
_QUOTED = re.compile(r'"[^"]*"')
_DECLARED_SEPARATOR = re.compile(r"sep=(.)\s*")
_SURROGATES = re.compile("[\ud800-\udfff]")
_DECLARED_CORNER = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>/]*>')
_PADDED_QUOTE = re.compile(r'(?<=")[ \t]+(?=[,;]|$)')


def delimited_rows(lines: Iterator[str], name: str, usual_separator: str) -> Iterator[Row]:
    csv.field_size_limit(LONGEST_LINE)
    head = list(islice(lines, _SNIFFED_LINES))
    if head and (declared := _DECLARED_SEPARATOR.fullmatch(head[0])):
        separator, head[0] = declared[1], "\n"
    else:
        separator = _separator(head, usual_separator)
    lines = chain(head, lines)
    return _tab_rows(lines) if separator == "\t" else _csv_rows(lines, name, separator)


def _separator(head: list[str], usual: str) -> str:
    """The one that gives the most lines the same number of cells."""
    lines = [line for line in _QUOTED.sub("", "".join(head)).split("\n") if line.strip()]

    def regularity(separator: str) -> int:
        counts = Counter(line.count(separator) for line in lines if separator in line)
        return max(counts.values(), default=0)

    best = max((usual, "\t", ",", ";"), key=regularity)
    return best if 2 * regularity(best) > len(lines) else usual


def _csv_rows(lines: Iterator[str], name: str, separator: str) -> Iterator[Row]:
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
        raise InputError(f"{name}, line {number}: a quotation mark is not closed or not doubled ({error}).") from error


def _tab_rows(lines: Iterator[str]) -> Iterator[Row]:
    """Spreadsheets quote the cells of such a file and most programs do not, so each row is read on its merits."""
    ahead: deque[str] = deque()
    number, tabs = 1, 0
    while line := ahead.popleft() if ahead else next(lines, ""):
        cells, length = line.rstrip("\n").split("\t"), 1
        if line.startswith('"') or '\t"' in line:
            ahead.extend(islice(lines, _LONGEST_QUOTED_CELL - len(ahead)))
            whole_rows = bool(ahead) and 0 < tabs == line.count("\t") == ahead[0].count("\t")
            # An indented paragraph inside a quoted cell only looks like a row.
            whole_rows = whole_rows and not ahead[0].startswith("\t")
            reader = csv.reader([line] if whole_rows else chain([line], ahead), delimiter="\t", strict=True)
            try:
                cells, length = next(reader), reader.line_num
            except csv.Error:
                cells = line.rstrip("\n").split("\t")
            for _ in range(length - 1):
                ahead.popleft()
        tabs = max(tabs, len(cells) - 1)
        yield number, cells
        number += length


def json_records(lines: Iterable[str], name: str) -> Iterator[tuple[int, dict[str, str]]]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = _JSON.decode(line)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name}, line {number}: not a JSON object on one line ({error}).") from error
        if not isinstance(record, dict):
            raise InputError(f"{name}, line {number}: not a JSON object on one line.")
        yield number, _json_cells(record)


def json_array_records(lines: Iterable[str], name: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The records of one JSON array, numbered from 1. A bare string is a record with a `text`."""
    try:
        records = _JSON.decode("".join(lines))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is neither JSON Lines nor a JSON array ({error}).") from error
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict | str | None):
            raise InputError(f"{name}, item {number}: not a JSON object or a string.")
        yield number, _json_cells(record if isinstance(record, dict) else {"text": record})


class _Numeral(float):
    """A JSON number that keeps its spelling, so that 1.50 comes out of a table as it went in."""

    def __init__(self, spelling: str) -> None:
        self.spelling = spelling


_JSON = json.JSONDecoder(parse_float=_Numeral, parse_constant=lambda _: None, strict=False)


def _json_cells(record: dict[str, Any]) -> dict[str, str]:
    return {_whole_characters(key): _whole_characters(_cell(value)) for key, value in record.items()}


def _whole_characters(text: str) -> str:
    """Scrapers cut texts in the middle of an emoji."""
    return _SURROGATES.sub("\ufffd", text)


def workbook_sheets(path: Path) -> Iterator[tuple[str, Iterator[Row]]]:
    """The visible sheets that hold anything."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with open_bytes(path) as file:
        content = io.BytesIO(file.read())
    try:
        if zipfile.is_zipfile(content):
            _check_size(zipfile.ZipFile(content), shown(path))
        content.seek(0)
        workbook = CalamineWorkbook.from_filelike(content)
        sheets = [
            workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            for about in workbook.sheets_metadata
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet
        ]
    except (InputError, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # A damaged archive can raise anything, and a panic in calamine is no Exception.
        raise InputError(
            f"{shown(path)} is damaged, locked or not a workbook ({error}). Open it in Excel, and save it as xlsx."
        ) from error
    for sheet in sheets:
        if sheet.start:
            yield sheet.name, enumerate(([_cell(value) for value in row] for row in sheet.iter_rows()), 1)


def _check_size(archive: zipfile.ZipFile, name: str) -> None:
    """Calamine holds each sheet as a full grid, so one stray cell in a far corner would take all the memory."""
    if sum(member.file_size for member in archive.infolist()) > LARGEST_WORKBOOK:
        raise InputError(f"{name} unpacks to over {LARGEST_WORKBOOK >> 30} GB. Save it as CSV.")
    for member in archive.namelist():
        if "worksheets/" not in member:
            continue
        with archive.open(member) as sheet:
            block = sheet.read(1 << 16)
            if 0 < _area(_DECLARED_CORNER.findall(block)) <= MOST_CELLS:
                continue
            # The declared corner may be missing, and counts cells that have only a format.
            farthest: list[tuple[bytes, bytes]] = []
            while block:
                if cells := farthest + _FILLED_CELL.findall(block):
                    farthest = [max(cells, key=lambda cell: (len(cell[0]), cell[0])), cells[-1]]
                block = block[-200:] + more if (more := sheet.read(1 << 22)) else b""
        if _area(farthest) > MOST_CELLS:
            corner = (farthest[0][0] + farthest[-1][1]).decode()
            raise InputError(
                f"{name} has a sheet of over {MOST_CELLS:,} cells, out to {corner}. "
                "Delete any stray cells, or save it as CSV."
            )


def _area(cells: list[tuple[bytes, bytes]]) -> int:
    """Of the grid that reaches from A1 to all of these columns and rows."""
    columns = (sum((letter - 64) * 26**i for i, letter in enumerate(reversed(column))) for column, _ in cells)
    return int(max(columns, default=0) * max((int(row) for _, row in cells), default=0))


def _cell(value: object) -> str:
    match value:
        case str():
            return value
        case None:
            return ""
        case _Numeral():
            return value.spelling
        case float() if value.is_integer():
            return str(int(value))
        case datetime.datetime():
            return value.isoformat(" ")
        case bool() | dict() | list():
            return json.dumps(value, ensure_ascii=False)
        case _:
            return str(value)
