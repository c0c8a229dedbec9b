"""The words of an existing lexicon, in any of the layouts that lexicons come in."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from lexc.runtime.files.cells import Row
from lexc.runtime.files.compiled import FORMAT, decode
from lexc.runtime.files.reading.scored_word import ScoredWord, Sheet
from lexc.runtime.files.reading.sheet_choice import named_sheets, one_dictionary, one_list
from lexc.runtime.files.reading.tables import WORKBOOKS, open_tables
from lexc.runtime.files.reading.text import extension, open_bytes, read_lines, shown
from lexc.runtime.files.reading.word_lines import line_sheets
from lexc.runtime.files.reading.word_tables import table_sheets
from lexc.runtime.files.reading.wordlists import tidy_words
from lexc.runtime.files.reading.workbooks import workbook_sheets
from lexc.runtime.model.errors import InputError, LexiconFileError
from lexc.runtime.text.script import HAN, normalize_all

__all__ = ["STRUCTURED", "ScoredWord", "read_list", "read_scored_sheets", "read_scored_words", "refuse_wildcard"]

_YAML = (".yaml", ".yml")
_JSON = (".json", ".jsonl", ".ndjson")
STRUCTURED = (*WORKBOOKS, *_YAML, *_JSON)
"""The files that are not read line by line."""
_WILDCARD = re.compile(rf".*[{HAN}]\*|[a-z]{{2,}}\*")


def read_scored_words(path: Path, encoding: str | None = None, wanted: Sequence[str] = ()) -> list[ScoredWord]:
    return [word for found in read_scored_sheets(path, encoding, wanted) for word in found.words]


def read_scored_sheets(path: Path, encoding: str | None = None, wanted: Sequence[str] = ()) -> list[Sheet]:
    """Normalized words with numbers, or with a side (1, -1 or 0). A workbook's sheet that is passed over has no words.

    From a lexicon of lexc's own, cues are left out, since they lean only in its corpus, and neutral words score 0.
    """
    sheets = one_dictionary(_sheets(path, encoding, want_scores=True), wanted, shown(path))
    sheets = [_tidied(found, shown(path)) for found in sheets]
    if not any(found.words for found in sheets):
        raise InputError(f"{shown(path)} holds no scored words.")
    return sheets


def read_list(path: Path, encoding: str | None = None, wanted: Sequence[str] = (), side: float | None = None) -> Sheet:
    """Normalized words that are all to be treated alike. `side` picks among the sheets of one dictionary."""
    sheets = named_sheets(_sheets(path, encoding, want_scores=False), wanted, shown(path))
    return _tidied(one_list(sheets, side, shown(path)), shown(path))


def refuse_wildcard(word: str, name: str, line: int) -> None:
    if word.endswith("*") and _WILDCARD.fullmatch(word):
        raise InputError(
            f"{name}, line {line}: {word[-20:]} has a wildcard, which only a `category` takes. Write the words out."
        )


def _sheets(path: Path, encoding: str | None, want_scores: bool) -> list[Sheet]:
    name, kind = shown(path), extension(path)
    if kind in WORKBOOKS:
        return [
            sheet
            for tab, rows in workbook_sheets(path)
            for sheet in _unless_faulty(rows, f"{name}, sheet {tab}", tab, want_scores)
        ]
    if kind == ".json":
        with open_bytes(path) as file:
            if f'"{FORMAT}"'.encode() in file.peek(200)[:200]:
                return [Sheet("", _compiled_words(file.read(), name), scored=True)]
    lines = [line.rstrip("\n") for line in read_lines(path, encoding)]
    if kind in _YAML:
        from lexc.runtime.files.reading.yaml_lexicons import yaml_sheets

        return yaml_sheets("\n".join(lines), name)
    if kind in _JSON or re.match(r'\s*\{\s*("[^"]*"\s*:|$)', next(filter(str.strip, lines), "")):
        from lexc.runtime.files.reading.yaml_lexicons import json_sheets

        return json_sheets("\n".join(lines), name) or [
            sheet
            for table in open_tables(path, "word", encoding=encoding)
            for sheet in table_sheets(table.rows, name, "", want_scores, table.columns)
        ]
    return line_sheets(lines, name, kind, want_scores)


def _unless_faulty(rows: Iterator[Row], place: str, tab: str, want_scores: bool) -> list[Sheet]:
    """A fault in one sheet must not keep the user from the others."""
    try:
        return table_sheets(rows, place, tab, want_scores)
    except InputError as error:
        return [Sheet(tab, [], scored=True, tab=tab, problem=str(error))]


def _tidied(sheet: Sheet, name: str) -> Sheet:
    words = [row.word if row.word.isalnum() else "".join(tidy_words([row.word])) for row in sheet.words]
    rows = [
        row if word == row.word else row._replace(word=word)
        for word, row in zip(normalize_all(words), sheet.words, strict=True)
        if word
    ]
    for row in rows:
        # Among scored words that were counted from texts, `ab*` is spelled so.
        if not (sheet.scored and row.word.isascii()):
            refuse_wildcard(row.word, f"{name}, sheet {sheet.tab}" if sheet.tab else name, row.line)
    return sheet._replace(words=rows)


def _compiled_words(content: bytes, name: str) -> list[ScoredWord]:
    try:
        entries = decode(content, name).entries
    except LexiconFileError as error:
        raise InputError(str(error)) from error
    # The first line of the file holds what comes before the entries.
    return [
        ScoredWord(entry.word, entry.score if entry.kind == "sentiment" else 0.0, line=line)
        for line, entry in enumerate(entries, 2)
        if entry.kind != "cue"
    ]
