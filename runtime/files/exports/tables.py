"""A lexicon as a table with a row for each entry."""

from collections.abc import Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, BinaryIO

from lexc.runtime.files.writing import write_table
from lexc.runtime.model.entry import Entry

if TYPE_CHECKING:
    import pandas

COLUMNS = ("word", "score", "kind", "confidence", "frequency", "type", "decided_by", "weight")
_PLAIN_ROW = "%s\t%g\t%s\t%g\t%d\t%s\t%s\t%g"


def write_plain(file: BinaryIO, entries: Sequence[Entry]) -> None:
    """Nothing is quoted, so splitting a line at its tabs gives the cells."""
    rows = map(_PLAIN_ROW.__mod__, map(attrgetter(*COLUMNS), entries))
    file.write("\n".join(["\t".join(COLUMNS), *rows, ""]).encode())


def write_spreadsheet(extension: str, file: BinaryIO, entries: Sequence[Entry]) -> None:
    write_table(file, extension, COLUMNS, map(attrgetter(*COLUMNS), entries))


def data_frame(entries: Sequence[Entry]) -> "pandas.DataFrame":
    import pandas

    return pandas.DataFrame(map(attrgetter(*COLUMNS), entries), columns=COLUMNS)
