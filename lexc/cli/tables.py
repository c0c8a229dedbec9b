"""The `-o TABLE` of the commands that write rows."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from lexc.runtime.files.atomic import refuse_overwriting, replacing
from lexc.runtime.files.review_sheets import refuse_sheet
from lexc.runtime.files.writing import TABLE_FORMATS, Cell, write_table
from lexc.runtime.model.errors import InputError
from lexc.runtime.text.terminal import printable

STANDARD_OUTPUT = Path("-")


def check_table(output: Path, inputs: Sequence[Path]) -> None:
    if output == STANDARD_OUTPUT:
        return
    if output.suffix.lower() not in TABLE_FORMATS:
        raise InputError(f"{output}: the extension picks the format, and must be one of {', '.join(TABLE_FORMATS)}.")
    refuse_sheet([output])
    refuse_overwriting([output], inputs)


def write_rows(output: Path | None, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """With no file, as TSV on standard output."""
    if output is None or output == STANDARD_OUTPUT:
        if sys.stdout.isatty():
            header = [printable(name) for name in header]
            rows = ([printable(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
        write_table(sys.stdout.buffer, ".tsv", header, rows)
        return
    with replacing(output) as file:
        write_table(file, output.suffix.lower(), header, rows)
