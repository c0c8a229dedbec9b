"""A lexicon as a table with a row for each entry."""

from collections.abc import Sequence
from operator import attrgetter
from typing import BinaryIO

from lexc.runtime.files.writing import write_table
from lexc.runtime.model.entry import Entry

COLUMNS = ("word", "score", "kind", "confidence", "frequency", "type", "decided_by")


def write_plain(file: BinaryIO, entries: Sequence[Entry]) -> None:
    """Nothing is quoted, so splitting a line at its tabs gives the cells."""
    rows = [
        f"{e.word}\t{e.score:g}\t{e.kind}\t{e.confidence:g}\t{e.frequency}\t{e.type}\t{e.decided_by}\n" for e in entries
    ]
    file.write("".join(["\t".join(COLUMNS) + "\n", *rows]).encode())


def write_spreadsheet(extension: str, file: BinaryIO, entries: Sequence[Entry]) -> None:
    write_table(file, extension, COLUMNS, map(attrgetter(*COLUMNS), entries))
