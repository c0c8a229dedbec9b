"""Streams rows into a table file, so that users' text stays text."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import chain
from typing import Any, BinaryIO, NamedTuple

from lexc.runtime.files.cells import Cell as Cell
from lexc.runtime.files.cells import Typed, is_code
from lexc.runtime.files.stata import write_stata
from lexc.runtime.model.errors import InputError

TABLE_FORMATS = (".csv", ".tsv", ".xlsx", ".jsonl", ".dta")

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_HARMLESS = re.compile(r"[+-]?(\d+[.,]?\d*|\.\d+)([eE][+-]?\d+|%)?|-+")
_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CELL, _EXCEL_DIGITS = 1_048_576, 16_384, 32_767, 15
_USUAL_FORMATS = {datetime: "yyyy-mm-dd hh:mm:ss", date: "yyyy-mm-dd", time: "hh:mm:ss", timedelta: "[h]:mm:ss"}
_json = json.JSONEncoder(ensure_ascii=False).encode


def write_table(file: BinaryIO, extension: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    if extension == ".xlsx":
        write_workbook(file, [Sheet(None, header, rows)])
        return
    if extension == ".dta":
        write_stata(file, header, rows)
        return
    # Without the byte-order mark, Excel reads a CSV file in the system's code page.
    text = io.TextIOWrapper(file, "utf-8-sig" if extension == ".csv" else "utf-8", newline="")
    try:
        if extension == ".jsonl":
            keys = _distinct(header)
            text.writelines(_json(dict(zip(keys, map(_json_value, row), strict=True))) + "\n" for row in rows)
        elif extension == ".csv":
            csv.writer(text).writerows(_written(chain([header], rows), _defused))
        else:
            text.writelines("\t".join(cells) + "\n" for cells in _written(chain([header], rows), _tab_cell))
    finally:
        text.detach()


def _written(rows: Iterable[Sequence[Cell]], of_text: Callable[[str], str]) -> Iterator[list[str]]:
    for row in rows:
        yield [of_text(cell) if isinstance(cell, str) else "" if cell is None else f"{cell}" for cell in row]


def _tab_cell(text: str) -> str:
    """Quoted only where a reader could not find the cells otherwise."""
    text = _defused(text)
    needs_quotes = "\t" in text or "\n" in text or "\r" in text or text[:1] == '"'
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


def _defused(text: str) -> str:
    """A spreadsheet would run a cell such as =_= as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def _distinct(header: Sequence[str]) -> list[str]:
    """An object has each key once, so a repeated heading is numbered, as pandas does it."""
    keys: list[str] = []
    for name in header:
        key, repeats = name, 0
        while key in keys or (repeats and key in header):
            repeats += 1
            key = f"{name}.{repeats}"
        keys.append(key)
    return keys


def _json_value(cell: Cell) -> object:
    """JSON has no dates, and no way to show the zeros of a code such as 000001."""
    if not isinstance(cell, Typed) or type(cell.value) in _USUAL_FORMATS:
        return cell
    return cell if is_code(cell) else cell.value


@contextmanager
def new_workbook(file: BinaryIO, **options: object) -> Iterator[Any]:
    """An XlsxWriter workbook, which goes into `file` when the block ends. A full disk raises a plain OSError."""
    from tempfile import TemporaryDirectory

    import xlsxwriter

    # An archive that fails on the disk tries again when it is collected, and prints a traceback.
    packed = io.BytesIO()
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        workbook = xlsxwriter.Workbook(packed, {"tmpdir": scratch, "use_zip64": True, **options})
        workbook.set_properties({"created": datetime(2000, 1, 1)})  # The same rows must give the same bytes.
        try:
            yield workbook
        except BaseException:
            # Closing releases its files, but may trip over one that was left half written.
            with suppress(Exception):
                _pack(workbook)
            raise
        _pack(workbook)
    file.write(packed.getvalue())


def _pack(workbook: Any) -> None:
    from traceback import clear_frames

    from xlsxwriter.exceptions import FileCreateError

    try:
        workbook.close()
    except FileCreateError as error:
        clear_frames(error.args[0].__traceback__)  # So that the archive is closed before the buffer under it is.
        raise error.args[0] from None


class Sheet(NamedTuple):
    name: str | None
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    widths: Sequence[int] = ()
    """Of its columns, in Latin letters."""


def write_workbook(file: BinaryIO, sheets: Iterable[Sheet]) -> None:
    with new_workbook(file, constant_memory=True) as workbook:
        style = cache(lambda code: workbook.add_format({"num_format": code}) if code else None)
        for name, header, rows, widths in sheets:
            sheet = workbook.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for column, width in enumerate(widths):
                sheet.set_column(column, column, width)
            _write_sheet(sheet, chain([header], rows), style)


def _write_sheet(sheet: Any, rows: Iterable[Sequence[Cell]], style: Callable[[str | int], Any]) -> None:
    for number, row in enumerate(rows):
        if number >= _EXCEL_ROWS or len(row) > _EXCEL_COLUMNS:
            raise InputError(f"row {number + 1:,} is past Excel's limits on rows or columns. Write .csv or .tsv.")
        for column, cell in enumerate(row):
            if isinstance(cell, Typed):
                _write_typed(sheet, number, column, cell, style)
            elif isinstance(cell, str):
                write_text(sheet, number, column, cell)
            elif cell is not None:
                sheet.write_number(number, column, cell)


def _write_typed(sheet: Any, row: int, column: int, cell: Typed, style: Callable[[str | int], Any]) -> None:
    value = cell.value
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    # Excel would round a long whole number, such as a post's id.
    elif isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**_EXCEL_DIGITS):
        sheet.write_number(row, column, value, style(cell.number_format))
    elif type(value) in _USUAL_FORMATS:
        sheet.write_datetime(row, column, value, style(cell.number_format or _USUAL_FORMATS[type(value)]))
    else:
        write_text(sheet, row, column, str(cell))


def fits_a_cell(text: str) -> bool:
    """Excel counts an emoji as two characters, and XlsxWriter would cut the text short."""
    return 2 * len(text) <= _EXCEL_CELL or len(text.encode("utf-16-le", "replace")) <= 2 * _EXCEL_CELL


def write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> None:
    """XlsxWriter takes a string between <r> and </r> for markup, so such a string is written as two runs."""
    if not fits_a_cell(text):
        raise InputError(
            f"row {row + 1:,} has a text that is past Excel's limit of {_EXCEL_CELL:,} characters in a cell. "
            "Write .csv or .tsv, or leave that column out."
        )
    if text.startswith("<r>") and text.endswith("</r>"):
        sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:], *style)
    elif text:
        sheet.write_string(row, column, text, *style)
