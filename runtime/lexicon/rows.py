"""Reads the texts of a table in shards, and keeps each row beside what was made of its text."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

from lexc.runtime.files.cells import Typed
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.shards.workers import Outcome, Workers

_SHARD_CHARACTERS = 300_000
_ROW_OVERHEAD = 20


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


def group_key(row: Sequence[str], keys: Sequence[int]) -> tuple[str, ...]:
    return tuple(row[key] if isinstance(row[key], Typed) else row[key].strip() for key in keys)
