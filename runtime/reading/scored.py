"""Lists of words with scores or labels."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lexc.runtime.errors import InputError
from lexc.runtime.reading.labels import label_polarities
from lexc.runtime.reading.rows import Row
from lexc.runtime.reading.tables import Table, open_tables, table_of
from lexc.runtime.reading.wordlists import tidy_words
from lexc.runtime.script import normalize


class ScoredWord(NamedTuple):
    word: str
    score: float
    weight: float = 1.0
    line: int = 0


def read_scored_words(path: Path, encoding: str | None = None) -> list[ScoredWord]:
    """A table of words with numbers, or with labels such as 褒义 (which give 1, -1 or 0). Words are normalized."""
    found = [scored for table in open_tables(path, "word", encoding=encoding) for scored in _scored(_split(table))]
    if not found:
        raise InputError(f"{path} holds no scored words.")
    return found


def _split(table: Table) -> Table:
    """Plain lines hold a word, white space and a score."""
    if len(table.columns) > 1:
        return table

    def rows() -> Iterator[Row]:
        for number, (line,) in table.rows:
            if line.strip() and not line.startswith("# "):
                cells = line.strip().replace(",", " ").rsplit(None, 1)
                if len(cells) < 2:
                    raise InputError(f"{table.name}, line {number}: expected a word and then its score.")
                yield number, cells

    return table_of(table.name, ("word", "score"), rows())


def _scored(table: Table) -> Iterator[ScoredWord]:
    known = table.known_columns("score")
    chinese_labels = len(table.columns) == 2 and not table.known_columns("word")
    word = (1 - known[0] if known else 0) if chinese_labels else table.main_column("word")
    others = known or [i for i in range(len(table.columns)) if i != word]
    if len(others) != 1 and not known:
        raise InputError(
            f"{table.name}: head the column of scores `score`. Its columns are: {', '.join(table.columns)}."
        )
    score = others[0]
    weight = known[1] if len(known) > 1 and table.columns[known[1]].lower() == "weight" else None
    rows = [(number, cells) for number, cells in table.rows if cells[word].strip() and cells[score].strip()]
    numbers = {cell: _number(cell) for cell in {cells[score] for _, cells in rows}}
    try:
        labels = label_polarities(cell for cell, number in numbers.items() if number is None)
    except InputError as error:
        raise InputError(
            f"{table.name}: {str(error).partition('. Say')[0]}. Use numbers, or positive and negative."
        ) from error
    for line, cells in rows:
        value = labels[cells[score]] if numbers[cells[score]] is None else numbers[cells[score]]
        counts = 1.0 if weight is None else _number(cells[weight])
        if counts is None or counts < 0:
            raise InputError(f"{table.name}, line {line}: a weight is a number of 0 or more.")
        for text in tidy_words([cells[word]]):
            yield ScoredWord(normalize(text), float(value or 0), counts, line)


def _number(cell: str) -> float | None:
    try:
        number = float(normalize(cell).replace("\u2212", "-").replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None
