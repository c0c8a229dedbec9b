"""Streams rows into a table file, so that users' text stays text."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

from lexc.runtime.model.errors import InputError

Cell = str | int | float | None
TABLE_FORMATS = (".csv", ".tsv", ".xlsx", ".jsonl")

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_HARMLESS = re.compile(r"[+-]?(\d+[.,]?\d*|\.\d+)([eE][+-]?\d+|%)?|-+")
_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CELL = 1_048_576, 16_384, 32_767


def write_table(file: BinaryIO, extension: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    if extension == ".xlsx":
        _write_workbook(file, header, rows)
        return
    # Without the byte-order mark, Excel reads a CSV file in the system's code page.
    text = io.TextIOWrapper(file, "utf-8-sig" if extension == ".csv" else "utf-8", newline="")
    try:
        if extension == ".jsonl":
            text.writelines(json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False) + "\n" for row in rows)
        elif extension == ".csv":
            writer = csv.writer(text)
            writer.writerow(map(_defused, header))
            writer.writerows(map(_defused, row) for row in rows)
        else:
            text.write(_tab_line(header))
            text.writelines(map(_tab_line, rows))
    finally:
        text.detach()


def _defused(cell: Cell) -> Cell:
    """A spreadsheet would run a cell such as =_= as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell) else cell


def _tab_line(row: Sequence[Cell]) -> str:
    """Quoted only where a reader could not find the cells otherwise."""
    cells = ["" if cell is None else str(cell) for cell in row]
    line = "\t".join(cells)
    if '"' in line or "\n" in line or "\r" in line or line.count("\t") >= len(cells):
        line = "\t".join('"' + c.replace('"', '""') + '"' if re.search('^"|[\t\r\n]', c) else c for c in cells)
    return line + "\n"


def _write_workbook(file: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    from datetime import datetime
    from itertools import chain

    import xlsxwriter

    workbook = xlsxwriter.Workbook(file, {"constant_memory": True})
    workbook.set_properties({"created": datetime(2000, 1, 1)})  # The same rows must give the same bytes.
    sheet = workbook.add_worksheet()
    sheet.freeze_panes(1, 0)
    try:
        for number, row in enumerate(chain([header], rows)):
            if number >= _EXCEL_ROWS or len(row) > _EXCEL_COLUMNS or any(len(str(c)) > _EXCEL_CELL for c in row):
                raise InputError(f"row {number + 1:,} is past Excel's limits on rows or cells. Write .csv or .tsv.")
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    write_text(sheet, number, column, cell)
                elif cell is not None:
                    sheet.write_number(number, column, cell)
    finally:
        workbook.close()


def write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> None:
    """XlsxWriter takes a string between <r> and </r> for markup, so such a string is written as two runs."""
    if text.startswith("<r>") and text.endswith("</r>"):
        sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:], *style)
    elif text:
        sheet.write_string(row, column, text, *style)
