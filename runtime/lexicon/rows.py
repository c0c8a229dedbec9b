"""Scores a table: row by row, or added up by group."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import add

from lexc.runtime.files.cells import Typed
from lexc.runtime.files.writing import Cell
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.opinion import DIGITS, Figures, polarity, tone
from lexc.runtime.shards.workers import Outcome, Workers

_SHARD_CHARACTERS = 300_000
_ROW_OVERHEAD = 20


def score_shard(lexicon: Lexicon, texts: list[str]) -> list[Figures]:
    score = lexicon.score
    return [score(text).row() for text in texts]


def map_rows(
    read: Callable[[Lexicon, list[str]], list[Outcome]],
    lexicon: Lexicon,
    rows: Iterable[list[str]],
    column: int,
    workers: Workers,
) -> Iterator[tuple[list[str], Outcome]]:
    """Each row with what `read` makes of its text, in order. Only the texts go to the workers, a shard at a time."""
    waiting: deque[list[list[str]]] = deque()

    def shards() -> Iterator[list[str]]:
        for shard in _shards(rows, column):
            waiting.append(shard)
            yield [str(row[column]) for row in shard]

    for outcomes in workers.map(read, lexicon, shards()):
        yield from zip(waiting.popleft(), outcomes, strict=True)


def _shards(rows: Iterable[list[str]], column: int) -> Iterator[list[list[str]]]:
    shard, size = [], 0
    for row in rows:
        shard.append(row)
        size += len(row[column]) + _ROW_OVERHEAD * len(row)
        if size >= _SHARD_CHARACTERS:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


def beside(columns: Sequence[str], added: Sequence[str]) -> list[str]:
    """A header with the added columns last. An input column of the same name is kept as `input_NAME`."""
    header: list[str] = []
    taken = {name.lower() for name in added}
    for name in columns:
        if name.lower() in taken:
            while name.lower() in taken or name in columns or name in header:
                name = f"input_{name}"
        header.append(name)
    return [*header, *added]


@dataclass
class _Group:
    counts: list[int]
    texts: int = 0
    total: float = 0.0
    positive: int = 0
    negative: int = 0
    tokens: int = 0


def group_key(row: Sequence[str], keys: Sequence[int]) -> tuple[str, ...]:
    return tuple(row[key] if isinstance(row[key], Typed) else row[key].strip() for key in keys)


def grouped(
    scored: Iterable[tuple[list[str], Figures]], keys: Sequence[int], neutral_band: float
) -> Iterator[list[Cell]]:
    """For each group, as they appear: its texts that have a score, their mean score, and their summed counts."""
    groups: dict[tuple[str, ...], _Group] = {}
    for row, (score, positive, negative, tokens, _, _, *counts) in scored:
        group = groups.setdefault(group_key(row, keys), _Group([0] * len(counts)))
        if score is not None:
            group.texts, group.total, group.tokens = group.texts + 1, group.total + score, group.tokens + tokens
            group.positive, group.negative = group.positive + positive, group.negative + negative
            group.counts = [*map(add, group.counts, counts)]
    for key, group in groups.items():
        mean = round(group.total / group.texts, DIGITS) + 0.0 if group.texts else None
        yield [
            *key,
            group.texts,
            mean,
            group.positive,
            group.negative,
            group.tokens,
            tone(group.positive, group.negative),
            None if mean is None else polarity(mean, neutral_band),
            *group.counts,
        ]
