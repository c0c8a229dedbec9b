"""The opinions of a table's texts, a row for each."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Any

from lexc.runtime.files.reading.values import as_texts, frame_column, is_frame
from lexc.runtime.files.writing import Cell
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.lexicon.rows import beside, map_rows
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.opinion import Opinion
from lexc.runtime.shards.workers import Workers

_FIELDS = ("aspect", "target", "opinion", "score", "word", "clause", "start", "end", "target_start", "target_end")
OPINION_COLUMNS = ("row", *_FIELDS)
_fields = attrgetter(*_FIELDS)
_LONGEST_REPEATED_TEXT, _OPENING = 5000, 50

ReadRow = tuple[list[str], tuple[Opinion, ...]]


def opinions_shard(lexicon: Lexicon, texts: list[str]) -> list[tuple[Opinion, ...]]:
    lexicon.rules.expect(texts)
    return list(map(lexicon.opinions, texts))


def opinion_rows(read: Iterable[ReadRow], text_column: int) -> Iterator[list[Cell]]:
    """The user's cells, and then `OPINION_COLUMNS`."""
    for number, (cells, opinions) in enumerate(read, 1):
        # An annual report has thousands of opinions, and a copy beside each would fill the disk.
        if len(text := cells[text_column]) > _LONGEST_REPEATED_TEXT:
            cells = [*cells[:text_column], f"{text[:_OPENING]}…", *cells[text_column + 1 :]]
        for opinion in opinions:
            yield [*cells, number, *_fields(opinion)]


def opinion_columns(lexicon: Lexicon, texts: Any, text_column: object, workers: Workers) -> dict[str, list[Any]]:
    """Of a column of texts, or of a data frame, whose own columns come first."""
    if isinstance(texts, str):
        raise InputError("opinions_many takes many texts; for one, call opinions.")
    own: dict[str, list[Any]] = {}
    if is_frame(texts):
        own = {str(name): list(texts[name]) for name in texts.columns}
        if len(own) < len(texts.columns):
            raise InputError("two of the table's columns have the same name. Rename one.")
        if text_column is not None or len(own) > 1:
            texts = frame_column(texts, text_column, "text_column")
    elif text_column is not None:
        raise InputError("text_column goes with a data frame.")
    read = map_rows(opinions_shard, lexicon, ([text] for text in as_texts(texts, "opinions_many")), 0, workers)
    rows = [(number, *_fields(opinion)) for number, (_, opinions) in enumerate(read, 1) for opinion in opinions]
    columns = [[cells[row[0] - 1] for row in rows] for cells in own.values()]
    columns += [[row[column] for row in rows] for column in range(len(OPINION_COLUMNS))]
    return dict(zip(beside(list(own), OPINION_COLUMNS), columns, strict=True))
