"""Finds the categories of one table: long, wide, or a grid of marks."""

import re
from collections.abc import Iterable, Iterator

from lexc.runtime.files.cells import Row
from lexc.runtime.files.reading.category_row import CategoryRow, several
from lexc.runtime.files.reading.dutir import dutir_rows, is_dutir
from lexc.runtime.files.reading.headers import heading_key
from lexc.runtime.files.reading.scored_word import number_in
from lexc.runtime.files.reading.word_tables import DEFUSED, filled_rows, is_missing
from lexc.runtime.model.categories import HEAVIEST_TERM, NESTING
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.knowledge import knowledge

_MOST_TITLES = 5
_WIDE = ".categories-wide."
_NUMBERED = re.compile(r"[ ._]*\d+$")
_SENTENCE = re.compile(r"[。！？]|(?=.*[，；]).{12}|(\S+ ){7}")
"""A saying such as 不怕一万，就怕万一 is shorter."""
_REPEATED = re.compile(r"\.\d$")


def table_rows(given: Iterable[Row], place: str, title: str) -> list[CategoryRow]:
    """A table that names no category is one, called `title`."""
    rows = [(line, [DEFUSED.sub("", cell) for cell in cells]) for line, cells in filled_rows(given)]
    if not rows:
        return []
    # Our own export says so in its name, since a single column could as well be a plain list.
    if _WIDE in place:
        return list(_Table(rows, place, title).wide())
    found = list(_Table(_without_idle_columns(_below_titles(rows)), place, title).read())
    # A name that is typed in each row is not always typed alike.
    spellings = {heading_key(row.category): row.category for row in reversed(found)}
    return [row._replace(category=spellings[heading_key(row.category)]) for row in found]


def _term_headings() -> list[str]:
    return [*knowledge("headings")["columns"]["word"], *knowledge("categories")["columns"]["term"]]


def _below_titles(rows: list[Row]) -> list[Row]:
    """A title stands alone in the first cell of its row, above fuller rows."""
    full = [at for at, (_, cells) in enumerate(rows[: 2 * _MOST_TITLES]) if sum(map(bool, cells)) > 1]
    return rows[full[0] :] if len(full) > 1 and full[0] <= _MOST_TITLES else rows


def _without_idle_columns(rows: list[Row]) -> list[Row]:
    """Empty ones, and one that numbers the rows."""
    columns = [column for column in zip(*(cells for _, cells in rows), strict=True) if any(column)]
    if len(columns) > 1 and len(rows) > 2:
        numbers = [number_in(cell) for cell in columns[0][1:]]
        if numbers[0] in (0, 1, 2) and numbers == [(numbers[0] or 0) + step for step in range(len(numbers))]:
            del columns[0]
    return [(line, list(cells)) for (line, _), cells in zip(rows, zip(*columns, strict=True), strict=True)]


class _Table:
    def __init__(self, rows: list[Row], place: str, title: str) -> None:
        self._all, self._place, self._title = rows, place, title
        (self._top, self._headings), self._rows = rows[0], rows[1:]
        self._keys = [*map(heading_key, self._headings)]
        self._columns = list(range(len(self._keys)))

    def read(self) -> Iterator[CategoryRow]:
        keys, known = self._keys, knowledge("categories")["columns"]
        self._columns = self._without_remarks()
        terms = [at for at in self._columns if _NUMBERED.sub("", keys[at]) in _term_headings()]
        names = sorted((at for at in self._columns if keys[at] in known["category"]), key=self._depth)
        names = [at for at in names if keys[at] not in known["vague"]] or names
        weight = next((at for at in self._columns if keys[at] in known["weight"]), None)
        others = [at for at in self._columns if at not in (*terms, weight)]
        # pandas numbers a heading that comes a second time.
        if terms and is_dutir(plain := [_REPEATED.sub("", key) for key in keys]):
            return dutir_rows(self._rows, plain, terms[0], self._place)
        if len(terms) == 1 and others and all(map(self._holds_marks, others)):
            # A lone column of other figures holds frequencies or scores.
            if len(others) == 1 and any(number_in(cells[others[0]]) not in (None, 0, 1) for _, cells in self._rows):
                return self._long(self._rows, [], terms, weight)
            return self._grid(terms[0], others)
        if terms and not names and len(others) == 1 and self._repeats(others[0]):
            names = others
        if terms and (names or not others or len(terms) > 1):
            return self._long(self._rows, names, terms, weight)
        if names == [0] and not terms and others[1:] and self._is_by_row(others[1]):
            return self._long(self._rows, names, others[1:], weight)
        if terms:
            raise self._unclear()
        # The heading of the remarks shows that the other column has a heading too.
        return self.wide() if len(self._columns) == 1 < len(keys) else self._unheaded()

    def _without_remarks(self) -> list[int]:
        """With no header, the first row may hold 说明 as a term. Its category then comes again further down."""
        repeating = [at for at in self._columns if self._keys[at] and self._repeats(at)]
        is_data = any(row[at] == self._headings[at] for at in repeating for _, row in self._rows)
        remarks = () if is_data else knowledge("categories")["columns"]["remarks"]
        return [at for at in self._columns if _NUMBERED.sub("", self._keys[at]) not in remarks] or self._columns

    def _is_by_row(self, column: int) -> bool:
        """Whether the first column names categories, and is not itself one that is called 情绪 or the like."""
        return not self._keys[column] or self._repeats(0) or self._are_lists(self._rows, column)

    def _depth(self, column: int) -> int:
        return int(knowledge("categories")["columns"]["category"].index(self._keys[column]))

    def _unheaded(self) -> Iterator[CategoryRow]:
        """With no heading that we know, a column of categories shows itself by its repeats."""
        figures = [at for at in self._columns if self._rows and all(self._is_figure(row[at]) for _, row in self._rows)]
        texts = [at for at in self._columns if at not in figures and any(row[at] for _, row in self._all)]
        figures = [at for at in figures if any(row[at] for _, row in self._rows)]
        texts = texts if figures else list(self._columns)
        if len(texts) == 1 and len(figures) > 1 and not self._is_figure(self._headings[figures[0]]):
            return self._grid(texts[0], figures)
        if len(texts) == 1 and len(figures) < 2:
            is_headed = figures and not self._is_figure(self._headings[figures[0]])
            return self._long(self._rows if is_headed else self._all, [], texts, figures[0] if figures else None)
        if len(texts) == 2 and len(figures) < 2 and (repeating := [*filter(self._repeats, texts)]):
            name = min(repeating, key=lambda at: len({row[at] for _, row in self._all}))
            is_data = any(row[name] == self._headings[name] for _, row in self._rows)
            rows = self._all if is_data or (figures and self._is_figure(self._headings[figures[0]])) else self._rows
            return self._long(rows, [name], [at for at in texts if at != name], figures[0] if figures else None)
        if len(texts) == 2 and not figures and self._are_lists(self._all, texts[1]):
            rows = self._all if len(several(self._headings[texts[1]])) > 1 else self._rows
            return self._long(rows, texts[:1], texts[1:], None)
        if figures or not all(self._headings):
            raise self._unclear()
        if prose := [self._headings[at] for at in self._columns if self._is_prose(at)]:
            raise InputError(
                f"{self._place}: the column {prose[0]} holds sentences, and each column is read as a category. "
                "For remarks, head it `note` or 备注. For terms that long, head two columns `category` and `word`."
            )
        return self.wide()

    def _long(self, rows: list[Row], names: list[int], terms: list[int], weight: int | None) -> Iterator[CategoryRow]:
        are_lists = {at: self._are_lists(rows, at) for at in terms}
        path = [""] * len(names)
        for line, cells in rows:
            # A cell that was merged over several rows is filled only in the first.
            if (first := next((depth for depth, at in enumerate(names) if cells[at]), None)) is not None:
                path[first:] = [cells[at] for at in names[first:]]
            *outer, inner = [*filter(None, path)] or [""]
            if names and not inner:
                raise InputError(f"{self._place}, line {line}: this row has no category.")
            listed = [term for at in terms for term in _terms_in(cells[at], are_lists[at])] or [""]
            strength = 1.0 if weight is None or is_missing(cells[weight]) else number_in(cells[weight])
            if strength is None:
                raise InputError(f"{self._place}, line {line}: a weight is a number.")
            # Some tables have a row for each word and each category, with 0 where it does not belong.
            if weight is not None and not strength and self._keys[weight] != "weight":
                continue
            for name in several(inner) if names else [self._title]:
                yield from (CategoryRow(NESTING.join([*outer, name]), term, line, strength) for term in listed)

    def wide(self) -> Iterator[CategoryRow]:
        yield from (CategoryRow(self._headings[at], "", self._top) for at in self._columns)
        for line, cells in self._rows:
            for at in self._columns:
                yield from (CategoryRow(self._headings[at], term, line) for term in _terms_in(cells[at], False))

    def _grid(self, term: int, columns: list[int]) -> Iterator[CategoryRow]:
        yield from (CategoryRow(self._headings[at], "", self._top) for at in columns)
        for line, cells in self._rows:
            for at in columns:
                figure = number_in(cells[at]) if cells[at] else None
                if figure or (cells[at] and heading_key(cells[at]) in knowledge("categories")["marks"]["yes"]):
                    # A large figure is a mark too: the year in which the word was added, say.
                    weight = figure if figure and abs(figure) <= HEAVIEST_TERM else 1.0
                    yield CategoryRow(self._headings[at], cells[term], line, weight)

    def _holds_marks(self, column: int) -> bool:
        marks = knowledge("categories")["marks"]
        cells = {cells[column] for _, cells in self._rows}
        is_named = self._keys[column] and self._keys[column] not in knowledge("categories")["columns"]["category"]
        return bool(is_named) and all(
            number_in(cell) is not None or heading_key(cell) in (*marks["yes"], *marks["no"]) for cell in cells
        )

    def _repeats(self, column: int) -> bool:
        cells = [cells[column] for _, cells in self._all if cells[column]]
        return 4 * len(set(cells)) <= 3 * len(cells)

    def _are_lists(self, rows: list[Row], column: int) -> bool:
        """Whether its cells hold several terms each. Otherwise a comma is part of a saying."""
        cells = [cells[column] for _, cells in rows if cells[column]]
        return 2 * sum(len(several(cell)) > 1 for cell in cells) > len(cells)

    def _is_prose(self, column: int) -> bool:
        terms = [term for _, cells in self._rows for term in _terms_in(cells[column], False)]
        return 2 * sum(bool(_SENTENCE.search(term)) for term in terms) > len(terms)

    @staticmethod
    def _is_figure(cell: str) -> bool:
        return not cell or number_in(cell) is not None

    def _unclear(self) -> InputError:
        return InputError(
            f"{self._place}: it is not clear where the categories are. Head two columns `category` and `word`, or "
            f"give each category a column. Its columns are: {', '.join(filter(None, self._headings))}."
        )


def _terms_in(cell: str, is_list: bool) -> list[str]:
    return several(cell) if is_list else [*filter(None, map(str.strip, re.split("[、\n]", cell)))]
