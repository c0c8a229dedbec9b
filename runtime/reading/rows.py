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

from lexc.runtime.errors import InputError
from lexc.runtime.reading.text import LONGEST_LINE, open_bytes, shown

Row = tuple[int, list[str]]

LARGEST_WORKBOOK = 2 << 30
_LONGEST_QUOTED_CELL = 10_000
_SNIFFED_LINES = 50
_QUOTED = re.compile(r'"[^"]*"')
_DECLARED_SEPARATOR = re.compile(r"sep=(.)\s*")
_SURROGATES = re.compile("[\ud800-\udfff]")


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
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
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
            record = json.loads(line, parse_float=str, parse_int=str)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name}, line {number}: not a JSON object on one line ({error}).") from error
        if not isinstance(record, dict):
            raise InputError(f"{name}, line {number}: not a JSON object on one line.")
        if any(isinstance(value, dict | list) for value in record.values()):
            record = {
                key: value if isinstance(value, dict | list) else record[key] for key, value in json.loads(line).items()
            }
        yield number, {key: _SURROGATES.sub("\ufffd", _cell(value)) for key, value in record.items()}


def workbook_sheets(path: Path) -> Iterator[tuple[str, Iterator[Row]]]:
    """The visible sheets that hold anything."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    with open_bytes(path) as file:
        content = io.BytesIO(file.read())
    try:
        if zipfile.is_zipfile(content):
            unpacked = sum(member.file_size for member in zipfile.ZipFile(content).infolist())
            if unpacked > LARGEST_WORKBOOK:
                raise InputError(f"{shown(path)} unpacks to over {LARGEST_WORKBOOK >> 30} GB. Save it as CSV.")
        content.seek(0)
        workbook = CalamineWorkbook.from_filelike(content)
        for about in workbook.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and (sheet := workbook.get_sheet_by_name(about.name)).start:
                yield about.name, enumerate(([_cell(value) for value in row] for row in sheet.iter_rows()), 1)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"{shown(path)} is damaged, locked or not a workbook: {error}") from error


def _cell(value: object) -> str:
    match value:
        case None:
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case datetime.datetime():
            return value.isoformat(" ")
        case bool() | dict() | list():
            return json.dumps(value, ensure_ascii=False)
        case _:
            return str(value)
