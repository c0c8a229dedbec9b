"""Lists of words with scores or labels, in any of the layouts that lexicons come in."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from lexc.runtime.files.compiled import FORMAT, decode
from lexc.runtime.files.reading.dutir import dutir_words, is_dutir
from lexc.runtime.files.reading.labels import label_polarities
from lexc.runtime.files.reading.rows import Row
from lexc.runtime.files.reading.scored_word import ScoredWord, number_in
from lexc.runtime.files.reading.tables import Table, open_tables, table_of
from lexc.runtime.files.reading.text import extension, open_bytes, shown
from lexc.runtime.files.reading.wordlists import tidy_words
from lexc.runtime.model.errors import InputError, LexiconFileError
from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.text.script import normalize, normalize_all

__all__ = ["ScoredWord", "read_scored_words"]

_WORD_AND_SCORE = re.compile(r"(.*?[^\s,，:：])[\s,，:：]+([+\-−]?\d+,\d+|[^\s,，:：]+)")
_LONGEST_PLAIN_LINE = 1000
# What keeps a word such as =_= from running as a formula in our own CSV files.
_DEFUSED = re.compile(r"^'(?=\s*[=+\-@＝＋－＠])")
_BATCH = 64


def read_scored_words(path: Path, encoding: str | None = None) -> list[ScoredWord]:
    """Words with numbers, or with labels such as 褒义 (which give 1, -1 or 0). Words are normalized.

    From a lexicon of lexc's own, cues are left out, since they lean only in its corpus, and neutral words score 0.
    """
    found = _tidied(list(_as_given(path, encoding)))
    if not found:
        raise InputError(f"{shown(path)} holds no scored words.")
    return found


def _as_given(path: Path, encoding: str | None) -> Iterable[ScoredWord]:
    if extension(path) in (".yaml", ".yml"):
        from lexc.runtime.files.reading.yaml_lexicons import yaml_words

        return yaml_words(path, encoding)
    if extension(path) == ".json":
        with open_bytes(path) as file:
            if f'"{FORMAT}"'.encode() in file.peek(200)[:200]:
                return _compiled_words(file.read(), shown(path))
    tables = open_tables(path, "word", encoding=encoding)
    return chain.from_iterable(dutir_words(table) if is_dutir(table) else _scored(_split(table)) for table in tables)


def _tidied(rows: list[ScoredWord]) -> list[ScoredWord]:
    words = [row.word if row.word.isalnum() else "".join(tidy_words([_DEFUSED.sub("", row.word)])) for row in rows]
    # In small batches, since one traditional word sends its whole batch the slow way.
    normal = chain.from_iterable(normalize_all(words[at : at + _BATCH]) for at in range(0, len(words), _BATCH))
    return [
        row if word == row.word else row._replace(word=word) for word, row in zip(normal, rows, strict=True) if word
    ]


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


def _split(table: Table) -> Table:
    """Plain lines hold a word, then a tab, space, comma or colon, then a score."""
    if len(table.columns) > 1:
        return table

    def rows() -> Iterator[Row]:
        first = True
        for number, (line,) in table.rows:
            if not (line := line.strip()) or line.startswith("# "):
                continue
            if "\t" in line:
                cells = [cell for cell in line.split("\t") if cell.strip()][:2]
            elif len(line) < _LONGEST_PLAIN_LINE and (found := _WORD_AND_SCORE.fullmatch(line)):
                cells = [found[1], found[2]]
            else:
                raise InputError(f"{table.name}, line {number}: expected a word and then its score.")
            if not (first and normalize(cells[1]) in knowledge("headings")["columns"]["score"]):
                yield number, cells
            first = False

    return table_of(table.name, ("word", "score"), rows())


def _scored(table: Table) -> Iterator[ScoredWord]:
    names = normalize_all(table.columns)
    word, score = _word_and_score(table, names)
    weight = names.index("weight") if "weight" in names and names[score] != "weight" else None
    kind = names.index("kind") if "kind" in names else None
    rows = [row for row in chain(_false_header(table, score), table.rows) if row[1][word].strip()]
    values = _values(table.name, [(line, cells[score]) for line, cells in rows])
    for line, cells in rows:
        value = values[cells[score]]
        if value is None or (kind is not None and cells[kind] == "cue"):
            continue
        counts = 1.0 if weight is None else number_in(cells[weight])
        if counts is None or counts < 0:
            raise InputError(f"{table.name}, line {line}: a weight is a number of 0 or more.")
        yield ScoredWord(cells[word], 0.0 if kind is not None and cells[kind] == "neutral" else value, counts, line)


def _word_and_score(table: Table, names: list[str]) -> tuple[int, int]:
    known = sorted(table.known_columns("score"), key=lambda i: (names[i] != "score", names[i] == "weight"))
    # Labels in Chinese would leave it unclear which of two columns holds the words.
    pair = len(names) == 2 and not table.known_columns("word")
    word = (1 - known[0] if known else 0) if pair else table.main_column("word")
    others = known or [i for i in range(len(names)) if i != word]
    if len(others) != 1 and not known:
        raise InputError(
            f"{table.name}: head the column of scores `score`. Its columns are: {', '.join(table.columns)}."
        )
    return word, others[0]


def _false_header(table: Table, score: int) -> list[Row]:
    """A first row such as `good,1`, which has nothing in it to tell a table reader that it is not a header."""
    heading, labels = normalize(table.columns[score]), knowledge("headings")["labels"]
    numbered = table.columns == tuple(str(number + 1) for number in range(len(table.columns)))
    is_score = number_in(heading) is not None or heading in labels["positive"] + labels["negative"] + labels["neutral"]
    return [(1, list(table.columns))] if is_score and not numbered and not table.known_columns("word") else []


def _values(name: str, cells: list[tuple[int, str]]) -> dict[str, float | None]:
    """The score that each cell stands for. One that is empty or says NA has none, which is not the same as 0."""
    values: dict[str, float | None] = {}
    for line, cell in cells:
        if cell in values:
            continue
        values[cell] = number_in(cell)
        if values[cell] is None and normalize(cell.strip()) not in knowledge("headings")["labels"]["missing"]:
            try:
                values[cell] = float(label_polarities([cell])[cell])
            except InputError as error:
                raise InputError(
                    f"{name}, line {line}: {cell.strip()[:20]} is not a score. Use numbers, or positive and negative."
                ) from error
    return values
