"""The categories of an existing dictionary, in any of the layouts that they come in."""

import re
from collections.abc import Iterator
from pathlib import Path

from lexc.runtime.files.compiled import FORMAT
from lexc.runtime.files.reading.category_row import CategoryRow, several
from lexc.runtime.files.reading.category_tables import table_rows
from lexc.runtime.files.reading.headers import heading_key
from lexc.runtime.files.reading.liwc import is_liwc, liwc_rows
from lexc.runtime.files.reading.rows import delimited_rows
from lexc.runtime.files.reading.scored_word import number_in
from lexc.runtime.files.reading.sheet_names import heads_a_list, is_note
from lexc.runtime.files.reading.tables import WORKBOOKS, open_tables
from lexc.runtime.files.reading.text import extension, read_lines, shown
from lexc.runtime.files.reading.word_lines import entry_lines
from lexc.runtime.files.reading.wordlists import tidy_words
from lexc.runtime.files.reading.workbooks import workbook_sheets
from lexc.runtime.model.categories import NESTING, NOT_IN_NAMES, ancestors
from lexc.runtime.model.errors import InputError
from lexc.runtime.text.listing import first_few

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".tab": "\t"}
_NAMED_LINE = re.compile(r"([^:：]{1,64})[:：](.*)")
_WEIGHTED = re.compile(r"([^\s,:：、]{1,64})([\s,:：]+)([+-]?[0-9.]+)")

Tabs = dict[str, list[CategoryRow]]
"""By the workbook's sheet, whose rows the lines count. Any other file has one, with no name."""


def read_categories(path: Path, encoding: str | None = None, wanted: str | None = None) -> Tabs:
    """`wanted` names a sheet, or else a category. A plain list is one category, called as its file or sheet is."""
    name = shown(path)
    tabs = _workbook(path, wanted) if extension(path) in WORKBOOKS else {"": _rows(path, encoding)}
    tabs = {tab: [*map(_tidied, rows)] for tab, rows in tabs.items()}
    names = dict.fromkeys(row.category for rows in tabs.values() for row in rows)
    if not any(row.term for rows in tabs.values() for row in rows):
        raise InputError(f"{name} holds no terms.")
    if wanted is None or heading_key(wanted) in map(heading_key, tabs):
        return tabs
    chosen = {full for full in names if heading_key(wanted) in map(heading_key, (*ancestors(full), full))}
    if not chosen:
        raise InputError(f"{name} has no sheet or category called {wanted}. It has: {first_few(names)}.")
    return {tab: [row for row in rows if row.category in chosen] for tab, rows in tabs.items()}


def _workbook(path: Path, wanted: str | None) -> Tabs:
    sheets = dict(workbook_sheets(path))
    chosen = [tab for tab in sheets if wanted is not None and heading_key(tab) == heading_key(wanted)]
    chosen = chosen or [tab for tab in sheets if not is_note(tab)] or [*sheets]
    # A lone sheet is seldom given a name.
    titles = {tab: path.stem if len(sheets) == 1 and tab.lower() in ("sheet1", "工作表1") else tab for tab in chosen}
    tabs = {tab: table_rows(sheets[tab], f"{shown(path)}, sheet {tab}", titles[tab]) for tab in chosen}
    if len(tabs) == 1:
        return tabs
    # Two dictionaries may each have a category of one name.
    return {
        tab: [row if row.category == tab else row._replace(category=f"{tab}{NESTING}{row.category}") for row in rows]
        for tab, rows in tabs.items()
    }


def _rows(path: Path, encoding: str | None) -> list[CategoryRow]:
    name, kind, title = shown(path), extension(path), path.name.partition(".")[0]
    lines = [line.rstrip("\n") for line in read_lines(path, encoding)]
    if not (entries := entry_lines(lines)):
        return []
    if kind in (".yaml", ".yml", ".json", ".jsonl", ".ndjson"):
        from lexc.runtime.files.reading.yaml_lexicons import json_categories, yaml_categories

        if f'"{FORMAT}"' in entries[0][1][:200]:
            raise InputError(f"{name} is a compiled lexicon. Import its rule file, or export its categories first.")
        if kind in (".yaml", ".yml"):
            return yaml_categories("\n".join(lines), name, title)
        return json_categories("\n".join(lines), name, title) or [
            row
            for table in open_tables(path, "word", encoding=encoding)
            for row in table_rows([(1, list(table.columns)), *table.rows], name, title)
        ]
    if is_liwc(entries):
        return list(liwc_rows(entries, lines, name))
    if kind == ".dic" and "%" in (text for _, text in entries):
        raise InputError(f"{name}: between its two lines of %, each line must be a number and a category's name.")
    if kind in _SEPARATORS or all("\t" in text for _, text in entries[:2]):
        text = (f"{line}\n" for line in lines)
        return table_rows(delimited_rows(text, name, _SEPARATORS.get(kind, "\t")), name, title)
    return list(_listed(entries[heads_a_list(entries[0][1]) :], title))


def _listed(entries: list[tuple[int, str]], title: str) -> Iterator[CategoryRow]:
    """Lines of terms, each perhaps after the name of its category and a colon."""
    named = [_NAMED_LINE.fullmatch(text) for _, text in entries]
    are_named = all(found and number_in(found[2]) is None and several(found[2]) for found in named)
    for (line, text), found in zip(entries, named, strict=True):
        category, text = (found[1], found[2]) if are_named and found else (title, text)
        whole = _weighted(text)
        for term, weight in [whole] if whole else (_weighted(term) or (term, 1.0) for term in several(text)):
            yield CategoryRow(category, term, line, weight)


def _weighted(text: str) -> tuple[str, float] | None:
    """`创新 0.8` is a term with its weight, and `industry 4.0` a term alone."""
    found = _WEIGHTED.fullmatch(text)
    if not found or (weight := number_in(found[3])) is None or (found[2].isspace() and found[1].isascii()):
        return None
    return found[1], weight


def _tidied(row: CategoryRow) -> CategoryRow:
    term = row.term if row.term.isalnum() else "".join(tidy_words([row.term]))
    return CategoryRow(_name(row.category), term, row.line, row.weight, row.parent and _name(row.parent))


def _name(text: str) -> str:
    parts = (" ".join(part.split()) for part in NOT_IN_NAMES.sub(" ", text).split(NESTING))
    return text if text.isalnum() else NESTING.join(filter(None, parts))
