"""Any input file as a table of strings: finds its header, and the columns that a command needs."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from lexc.runtime.files.reading.rows import Row, delimited_rows, json_array_records, json_records, workbook_sheets
from lexc.runtime.files.reading.text import extension, read_lines, shown
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.text.script import has_han, normalize

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_DELIMITED = {".csv": ",", ".tsv": "\t", ".tab": "\t"}
_JSON_LINES = (".jsonl", ".ndjson", ".json")
TABLES = (*WORKBOOKS, *_DELIMITED, *_JSON_LINES)
_SAMPLE_ROWS = 50
_LONGEST_HEADING = 40
_FULL_ROWS_ABOVE_A_HEADER = 2
_SENTENCE_MARK = re.compile("[，。！]")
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

    def column(self, wanted: str, flag: str) -> int:
        found = [i for i, name in enumerate(self.columns) if name == wanted.strip()]
        found = found or [i for i, name in enumerate(self.columns) if _key(name) == _key(wanted)]
        if len(found) != 1:
            problem = "more than one column" if found else "no column"
            raise InputError(f"{self.name} has {problem} called {wanted} ({flag}). {self._listing()}")
        return found[0]

    def known_columns(self, role: str) -> list[int]:
        """The columns with one of the usual names for `role`: text, word or score."""
        return [i for i, name in enumerate(self.columns) if _key(name) in knowledge("headings")["columns"][role]]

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


def open_tables(
    path: Path, role: str, named: Sequence[str] = (), encoding: str | None = None, beside: Sequence[str] = ()
) -> Iterator[Table]:
    """The file's table, or one for each sheet. Plain lines make a table with one column, called `role`.

    `named` holds the columns that the user asked for, which mark the header row and the sheets to read. Those
    `beside` them, such as the labels, only show that a file with no telling extension is a table.
    """
    name, kind = shown(path), extension(path)
    # A column's number would also match a rating in some row.
    asked = {_key(column) for column in named if not column.isdigit()}
    marks = asked or {*knowledge("headings")["columns"][role]}
    if kind in WORKBOOKS:
        sheets = [
            _with_header(f"{name}, sheet {title}", rows, marks, bool(asked)) for title, rows in workbook_sheets(path)
        ]
        marked = [sheet for sheet in sheets if marks.intersection(map(_key, sheet.columns))]
        yield from marked or sheets
        return
    lines = read_lines(path, encoding)
    head = list(islice(lines, _SAMPLE_ROWS))
    first = next((line for line in head if line.strip()), "")
    lines = chain(head, lines)
    tabular = (
        kind in _DELIMITED
        or (len(asked) < len(named) and "\t" in first)
        or _has_header(head if asked else [first], marks, bool(asked))
        or _has_header([first], {*map(_key, beside)}, named=True)
    )
    if kind in _JSON_LINES and first.lstrip().startswith("["):
        yield _from_records(name, json_array_records(lines, name))
    elif kind in _JSON_LINES or _JSON_RECORD.match(first):
        yield _from_records(name, json_records(lines, name))
    elif tabular:
        yield _with_header(name, delimited_rows(lines, name, _DELIMITED.get(kind, "\t")), marks, bool(asked))
    else:
        yield table_of(name, (role,), ((number, [line.rstrip("\n")]) for number, line in enumerate(lines, 1)))


def table_of(name: str, columns: tuple[str, ...], rows: Iterator[Row]) -> Table:
    head = list(islice(rows, _SAMPLE_ROWS))
    return Table(name, columns, [cells for _, cells in head], chain(head, rows))


def _has_header(lines: list[str], marks: set[str], named: bool) -> bool:
    """Whether a file with no telling extension is a table, as Excel's "Unicode Text" is."""
    rows = [[_key(cell.strip('"\n ')) for cell in re.split("[\t,;]", line[:10_000])] for line in lines]
    return any(marks.intersection(cells) and (named or (len(cells) > 1 and all(cells[1:]))) for cells in rows)


def _key(heading: str) -> str:
    return normalize(heading.strip())


def _with_header(name: str, rows: Iterator[Row], marks: set[str], named: bool) -> Table:
    head = list(islice(rows, _SAMPLE_ROWS))
    filled = [i for i, (_, cells) in enumerate(head) if any(map(str.strip, cells))]
    if not filled:
        return table_of(name, ("1",), _squared(name, chain(head, rows), 1))
    width = Counter(len(head[i][1]) for i in reversed(filled)).most_common(1)[0][0]
    several = any(any(map(str.strip, head[i][1][1:])) for i in filled)

    def is_title(cells: list[str]) -> bool:
        return len(cells) < width or (several and sum(bool(cell.strip()) for cell in cells) == 1 and bool(cells[0]))

    def is_near_top(at: int) -> bool:
        """Further down, a cell that reads like a heading is a word or a text, and the rows above it are data."""
        fullness = [sum(bool(cell.strip()) for cell in head[i][1]) for i in filled if i <= at]
        return sum(count >= fullness[-1] for count in fullness[:-1]) <= _FULL_ROWS_ABOVE_A_HEADER

    marked = [i for i in filled if marks.intersection(map(_key, head[i][1])) and (named or is_near_top(i))]
    at = next((i for i in marked if not is_title(head[i][1])), marked[0] if marked else None)
    if at is None:
        at = next((i for i in filled if not is_title(head[i][1])), filled[0])
        if _is_data(head[at][1], [head[i][1] for i in filled if i > at], width):
            columns = tuple(str(number + 1) for number in range(width))
            return table_of(name, columns, _squared(name, chain(head, rows), width))
    columns = tuple(cell.strip() for cell in head[at][1])
    return table_of(name, columns, _squared(name, chain(head[at + 1 :], rows), len(columns)))


def _is_data(cells: list[str], below: list[list[str]], width: int) -> bool:
    """Whether a first row with no known heading in it is a row like the rest."""
    if not any(map(has_han, cells)):
        return any(len(cell) > _LONGEST_HEADING for cell in cells) and not any(map(str.isidentifier, cells))
    labels = {*knowledge("headings")["labels"]["positive"], *knowledge("headings")["labels"]["negative"]}
    if width == 1 or any(row != cells and any(a == b != "" for a, b in zip(cells, row, strict=False)) for row in below):
        return True
    return any(
        _NUMBER.fullmatch(cell.strip()) or len(cell) > _LONGEST_HEADING or _SENTENCE_MARK.search(cell) for cell in cells
    ) or (width == 2 and _key(cells[-1]) in labels)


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


def _from_records(name: str, records: Iterator[tuple[int, dict[str, str]]]) -> Table:
    # Scoring streams, so the columns must be known from the first records.
    head = list(islice(records, 10_000))
    columns = tuple(dict.fromkeys(key for _, record in head for key in record)) or ("text",)

    def rows() -> Iterator[Row]:
        for number, record in chain(head, records):
            if new := record.keys() - columns:
                raise InputError(f"{name}, line {number}: no earlier record has {min(new)}. Add it to the first one.")
            yield number, [record.get(column, "") for column in columns]

    return table_of(name, columns, rows())
