"""The rows of each sheet of a workbook."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, repeat
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile, is_zipfile

from lexc.runtime.files.cells import Kept, Row, cell_text, typed
from lexc.runtime.files.reading.archives import office_file
from lexc.runtime.files.reading.text import shown
from lexc.runtime.model.errors import InputError

MOST_CELLS = 100_000_000
MOST_CELLS_IF_NEARLY_EMPTY = 10_000_000
_FIRST_CUSTOM_FORMAT, _EXCEL_DIGITS = 164, 15
_ZERO_PADDED = re.compile(r"(00+)(_.|\\? )*(;.*)?")


def workbook_sheets(path: Path, kept: Kept = "text") -> Iterator[tuple[str, Iterator[Row]]]:
    """The visible sheets that hold anything. Unless only text is `kept`, the other cells are `Typed`."""
    from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetTypeEnum, SheetVisibleEnum

    with office_file(path, "a workbook", "Open it in Excel, and save it as xlsx.") as content:
        workbook = CalamineWorkbook.from_filelike(content)
        for member in ZipFile(content).infolist() if is_zipfile(content) else ():
            if "worksheets/" in member.filename and member.filename.endswith(".xml"):
                most = min(MOST_CELLS, max(MOST_CELLS_IF_NEARLY_EMPTY, member.file_size))
                with ZipFile(content).open(member) as xml:
                    _refuse_vast(xml, most, shown(path))
        sheets = []
        for about in workbook.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                try:
                    sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
                    sheets.append((sheet, sheet.merged_cell_ranges))
                except MergedCellsNotSupported:
                    sheets.append((workbook.get_sheet_by_name(about.name, load_merged_cells=False), []))
    formatted = {} if kept == "text" else _formatted_sheets(content, kept)
    for sheet, merged in sheets:
        if sheet.start:
            rows = (list(map(cell_text, row)) for row in sheet.iter_rows())
            typed_rows = _typed_rows(sheet, formatted.get(sheet.name))
            # Calamine leaves out the empty columns on the left.
            spans = [(top, bottom, left - sheet.start[1]) for (top, left), (bottom, _) in merged]
            yield sheet.name, _filled_down(rows if kept == "text" else typed_rows, spans)


def _filled_down(rows: Iterator[list[str]], spans: list[tuple[int, int, int]]) -> Iterator[Row]:
    """A cell that is merged from one row down to another belongs to each of them."""
    starts: dict[int, list[tuple[int, int]]] = {}
    for top, bottom, column in spans:
        starts.setdefault(top, []).append((column, bottom))
    held: list[tuple[int, int, str]] = []
    for at, cells in enumerate(rows):
        held = [cell for cell in held if at <= cell[1]]
        for column, _, cell in held:
            cells[column] = cells[column] or cell
        held += [(column, bottom, cells[column]) for column, bottom in starts.get(at, ()) if 0 <= column < len(cells)]
        yield at + 1, cells


def _refuse_vast(xml: IO[bytes], most: int, name: str) -> None:
    """Calamine holds each sheet as a full grid, so one stray cell in a far corner would take all the memory."""
    from xml.etree.ElementTree import iterparse

    rows = columns = 0
    for _, element in iterparse(xml):
        tag = element.tag.rpartition("}")[2]
        # The declared corner may be missing, and counts cells that have only a format.
        if tag == "dimension" and ":" in (declared := element.get("ref", "")):
            row, column = _place(declared.partition(":")[2])
            if 0 < row * column <= most:
                return
        elif tag == "row":
            if corner := next((cell.get("r") for cell in reversed(element) if len(cell)), None):
                row, column = _place(corner)
                rows, columns = max(rows, row), max(columns, column)
                if rows * columns > most:
                    raise InputError(
                        f"{name} has a sheet of over {most:,} cells, out to {corner}. "
                        "Delete any stray cells, or save it as CSV."
                    )
            element.clear()


def _place(cell: str) -> tuple[int, int]:
    """B7 is in row 7 and column 2."""
    letters = cell.rstrip("0123456789")
    return int(cell[len(letters) :] or 0), sum(
        (ord(c) - 64) * 26**i for i, c in enumerate(reversed(letters.strip("$")))
    )


def _formatted_sheets(content: io.BytesIO, kept: Kept) -> dict[str, Any]:
    """Calamine gives no number formats. Openpyxl does, but is slow, so it reads only workbooks where they matter."""
    import openpyxl

    # It reads only xlsx, and not every program's. The values are whole without it.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(content, read_only=True, data_only=True, keep_links=False)
        has_codes = any(map(_ZERO_PADDED.fullmatch, book._number_formats))
        if has_codes or (kept == "formats" and any(style.numFmtId for style in book._cell_styles)):
            return {sheet.title: sheet for sheet in book.worksheets}
    return {}


def _typed_rows(sheet: Any, formatted: Any) -> Iterator[list[str]]:
    formats = _number_formats(formatted, sheet.start[1] + 1, sheet.end[1] + 1, sheet.end[0] + 1) if formatted else ()
    values = sheet.iter_rows(preserve_errors=True, empty_as_none=True)
    for row, row_formats in zip(values, chain(formats, repeat(repeat(0))), strict=False):
        yield list(map(_typed, row, row_formats))


def _number_formats(sheet: Any, left: int, right: int, bottom: int) -> Iterator[list[str | int]]:
    # The built-in ones go by number, since their codes depend on the reader's country.
    with suppress(Exception):
        for row in sheet.iter_rows(min_col=left, max_col=right, max_row=bottom):
            numbers = (0 if cell.value is None else cell.style_array.numFmtId for cell in row)
            yield [n if n < _FIRST_CUSTOM_FORMAT else cell.number_format for n, cell in zip(numbers, row, strict=True)]


def _typed(value: Any, number_format: str | int) -> str:
    if isinstance(value, str):
        return value
    if type(value).__name__ == "CellError":
        return str(value.value)
    text = cell_text(value)
    if isinstance(value, float) and repr(value).endswith(".0") and len(text) <= _EXCEL_DIGITS:
        value = int(value)
    if text.isdigit() and (padded := _ZERO_PADDED.fullmatch(str(number_format))):
        text = text.zfill(len(padded[1]))
    return typed(text, value, number_format)
