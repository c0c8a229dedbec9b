"""Any input file as a table of strings: finds its header, and the columns that a command needs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from lexc.runtime.files.cells import Kept, Row
from lexc.runtime.files.reading.headers import heading_key, reads_as_data, reads_as_header, top_row, usual_width
from lexc.runtime.files.reading.records import json_lines, json_value, record_rows
from lexc.runtime.files.reading.rows import delimited_rows
from lexc.runtime.files.reading.text import extension, read_lines, shown
from lexc.runtime.files.reading.workbooks import workbook_sheets
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.model.settings import Layout
from lexc.runtime.text.script import has_han

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_DELIMITED = {".csv": ",", ".tsv": "\t", ".tab": "\t"}
_JSON = (".jsonl", ".ndjson", ".json")
TABLES = (*WORKBOOKS, *_DELIMITED, *_JSON)
_SAMPLE_ROWS = 50
_JSON_RECORD = re.compile(r'\s*\{\s*"[^"]*"\s*:')
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[str, ...]
    sample: list[list[str]]
    """The first rows, which `rows` yields too."""
    rows: Iterator[Row]
    """Each as wide as `columns`. It can be read once."""
    path: Path = Path()
    """Of a table of texts: its file, or the folder that its column `file` starts from."""

    def column(self, wanted: str, flag: str) -> int:
        found = [i for i, name in enumerate(self.columns) if name == wanted.strip()]
        found = found or [i for i, name in enumerate(self.columns) if heading_key(name) == heading_key(wanted)]
        if len(found) != 1:
            problem = "more than one column" if found else "no column"
            raise InputError(f"{self.name} has {problem} called {wanted} ({flag}). {self._listing()}")
        return found[0]

    def known_columns(self, role: str) -> list[int]:
        """The columns with one of the usual names for `role`: text, word or score."""
        return [i for i, name in enumerate(self.columns) if heading_key(name) in knowledge("headings")["columns"][role]]

    def main_column(self, role: str, wanted: str | None = None) -> int:
        """The column of texts or of words: the one named, or else the only one that could be."""
        if wanted is not None:
            return self.column(wanted, f"--{role}-column")
        chinese = [i for i in range(len(self.columns)) if any(has_han(row[i]) for row in self.sample)]
        known = self.known_columns(role)
        # A column called `comments` may only count them.
        known = [i for i in known if i in chinese or not any(_NUMBER.fullmatch(row[i].strip()) for row in self.sample)]
        for found in (range(len(self.columns)), [i for i in known if i in chinese], [*{*chinese, *known}]):
            if len(found) == 1:
                return found[0]
        advice = "Name it with --text-column." if role == "text" else "Head it `word`."
        raise InputError(f"{self.name}: it is not clear which column holds the {role}s. {advice} {self._listing()}")

    def _listing(self) -> str:
        return f"Its columns are: {', '.join(self.columns)}."


def open_tables(path: Path, role: str, named: Sequence[str] = (), encoding: str | None = None) -> Iterator[Table]:
    """The file's table, or one for each sheet. Plain lines make a table with one column, called `role`.

    `named` holds the columns that the caller needs, which mark the header row and the sheets to read.
    """
    return TableReader(role, named, Layout(encoding=encoding)).tables(path)


def table_of(name: str, columns: tuple[str, ...], rows: Iterator[Row]) -> Table:
    head = list(islice(rows, _SAMPLE_ROWS))
    return Table(name, columns, [cells for _, cells in head], chain(head, rows))


class TableReader:
    """Reads tables of texts or of words, which is their `role`, as `layout` says."""

    def __init__(self, role: str, named: Sequence[str], layout: Layout, kept: Kept = "text") -> None:
        self._role, self._layout, self._kept = role, layout, kept
        # A column's number would also match a rating in some row.
        self._asked = {heading_key(column) for column in named if not column.isdigit()}
        self._numbered = any(map(str.isdigit, named))
        self._marks = self._asked or {*knowledge("headings")["columns"][role]}
        self._beside = {heading_key(label)} if (label := layout.label_column) and not label.isdigit() else set()

    def tables(self, path: Path) -> Iterator[Table]:
        name, kind = shown(path), extension(path)
        if kind in WORKBOOKS:
            yield from self._sheets(path)
            return
        lines = read_lines(path, self._layout.encoding)
        head = list(islice(lines, _SAMPLE_ROWS))
        if kind in _JSON or _JSON_RECORD.match(_first(head)):
            yield self._json_table(name, kind, head, lines)
        elif kind in _DELIMITED or self._is_table(head) or self._is_said_to_be_table(head):
            separator, sniff = _DELIMITED.get(kind, "\t"), not self._has_lone_heading(head)
            yield self._table(name, delimited_rows(chain(head, lines), name, separator, self._layout.quoted, sniff))
        else:
            rows = ((number, [line.rstrip("\n")]) for number, line in enumerate(chain(head, lines), 1))
            yield table_of(name, (self._role,), rows)

    def holds_table(self, path: Path) -> bool:
        """Whether a text file in a folder is a table, and not a document."""
        head = list(islice(read_lines(path, self._layout.encoding), _SAMPLE_ROWS))
        return bool(_JSON_RECORD.match(_first(head))) or self._is_table(head)

    def _is_table(self, head: list[str]) -> bool:
        """Whether a file with no telling extension starts with a header, as Excel's "Unicode Text" does."""
        rows = [_rough_cells(line) for line in (head if self._asked else [_first(head)])]
        if any((self._marks | self._beside) & {*row} and len(row) > 1 and all(row[1:]) for row in rows):
            return True
        if self._role != "text" or "\t" not in _first(head).strip():
            return False
        first, *below = (line.split("\t") for line in head if line.strip())
        # A quoted cell may run over several lines.
        below = [row for row in below if len(row) == len(first) or not any('"' in line for line in head)]
        return usual_width(below) == len(first) and reads_as_header(first, below) and not reads_as_data(first, below)

    def _is_said_to_be_table(self, head: list[str]) -> bool:
        layout = self._layout
        by_number = "\t" in _first(head) and (self._numbered or layout.header is False)
        return by_number or bool(layout.header) or any(self._asked & {*_rough_cells(line)} for line in head)

    def _has_lone_heading(self, head: list[str]) -> bool:
        """Under one, commas and semicolons are part of the texts."""
        first, *rest = [_rough_cells(line) for line in head if line.strip()] or [[]]
        lone = len(first) == 1 and (first[0] in self._marks or bool(self._layout.header))
        return lone and not any(self._marks & {*row} for row in rest)

    def _json_table(self, name: str, kind: str, head: list[str], rest: Iterator[str]) -> Table:
        filled = [line.strip() for line in head if line.strip()] or ["{}", "{}"]
        by_line = kind in (".jsonl", ".ndjson") or (len(filled) > 1 and filled[0].endswith("}") and filled[1][0] == "{")
        lines = chain(head, rest)
        records = json_lines(lines, name) if by_line and filled[0][0] != "[" else json_value(lines, name, self._marks)
        return table_of(name, *record_rows(records, name, self._kept != "text"))

    def _sheets(self, path: Path) -> list[Table]:
        sheets = dict(workbook_sheets(path, self._kept))
        listing = f"Its sheets are: {', '.join(sheets)}."
        if missing := [title for title in self._layout.sheets if title not in sheets]:
            raise InputError(f"{shown(path)} has no sheet called {missing[0]} (--sheet), or it is empty. {listing}")
        heads = {title: list(islice(sheets[title], _SAMPLE_ROWS)) for title in self._layout.sheets or sheets}
        if not self._layout.sheets:
            marked = [title for title, head in heads.items() if self._top(head)[1]]
            texts = [title for title, head in heads.items() if title in marked or _may_hold_texts(title, head)]
            if self._role == "text" and marked and texts != marked:
                raise InputError(
                    f"{shown(path)}: the heading of the texts is in {', '.join(marked)}, but not in "
                    f"{', '.join(title for title in texts if title not in marked)}. "
                    f"Name the sheets to read with --sheet, or give them all that heading."
                )
            heads = {title: heads[title] for title in marked or (self._role == "text" and texts) or heads}
        return [
            self._table(f"{shown(path)}, sheet {title}", chain(head, sheets[title])) for title, head in heads.items()
        ]

    def _top(self, head: list[Row]) -> tuple[int, bool]:
        return top_row([cells for _, cells in head], self._marks, bool(self._asked))

    def _table(self, name: str, rows: Iterator[Row]) -> Table:
        head = list(islice(rows, _SAMPLE_ROWS))
        sample = [cells for _, cells in head]
        at, marked = self._top(head)
        has_header = self._layout.header if any("".join(cells).strip() for cells in sample) else False
        if has_header is None:
            has_header = marked or self._is_header(f"{name}, line {head[at][0]}", sample[at], sample[at + 1 :])
        if has_header:
            columns, head = tuple(cell.strip() for cell in sample[at]), head[at + 1 :]
        else:
            columns = tuple(str(number + 1) for number in range(usual_width(sample)))
        return table_of(name, columns, _squared(name, chain(head, rows), len(columns)))

    def _is_header(self, place: str, first: list[str], below: list[list[str]]) -> bool:
        is_data = reads_as_data(first, below)
        if self._role != "text":
            return not is_data
        if self._beside & {*map(heading_key, first)}:
            return True
        if is_data == reads_as_header(first, below):
            raise InputError(
                f"{place}: it is not clear whether this row is a header: {', '.join(first)[:80]}. "
                "Say --header or --no-header."
            )
        return not is_data


def _first(head: list[str]) -> str:
    return next((line for line in head if line.strip()), "")


def _rough_cells(line: str) -> list[str]:
    return [heading_key(cell.strip('"\n ')) for cell in re.split("[\t,;]", line[:10_000].rstrip())]


def _may_hold_texts(title: str, head: list[Row]) -> bool:
    """A sheet of notes says that it is one, in its name or its first cell."""
    cells = [cell for _, row in head for cell in row if cell.strip()]
    notes = knowledge("headings")["sheets"]["notes"]
    return any(map(has_han, cells)) and heading_key(title) not in notes and heading_key(cells[0]) not in notes


def _squared(name: str, rows: Iterable[Row], width: int) -> Iterator[Row]:
    for number, cells in rows:
        if len(cells) != width:
            if any(map(str.strip, cells[width:])):
                raise InputError(
                    f"{name}, line {number}: {len(cells)} cells, where the header has {width}. "
                    "A cell that holds the separator needs quotation marks around it."
                )
            cells = cells[:width] + [""] * (width - len(cells))
        yield number, cells
