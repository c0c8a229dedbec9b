"""Counts runs of tokens by their spelling, since one new word is cut in several ways: 数据/中台, 数据/中/台."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.counts import Ids
from lexc.runtime.building.growing.tokens import END, Keys, TokenFile

LONGEST_RUN = 5
"""In tokens."""
_TOKENS_AT_ONCE = 15_000_000
_BASE, _MODULUS = 0xD6E8FEB86659FD93, 1 << 64


class Runs(NamedTuple):
    starts: NDArray[np.int64]
    length: int
    keys: Keys


def keys_of(texts: Iterable[str]) -> Keys:
    """A polynomial hash, so that a run's key follows from those of its tokens."""
    keys = []
    for text in texts:
        key = 0
        for character in text:
            key = (key + ord(character)) * _BASE % _MODULUS
        keys.append(key)
    return np.array(keys, np.uint64)


class RunFinder:
    def __init__(self, words: Sequence[str], joinable: NDArray[np.bool_]) -> None:
        self._words, self._joinable = words, joinable
        self._keys = keys_of(words)
        self._shifts = np.array([pow(_BASE, len(word), _MODULUS) for word in words], np.uint64)

    def runs(self, tokens: Ids) -> Iterator[Runs]:
        """Those of each length, from one token up."""
        joinable = self._joinable[tokens]
        starts = np.flatnonzero(joinable)
        keys = self._keys[tokens[starts]]
        yield Runs(starts, 1, keys)
        for length in range(2, LONGEST_RUN + 1):
            goes_on = joinable[starts + length - 1]
            starts = starts[goes_on]
            last = tokens[starts + length - 1]
            keys = keys[goes_on] * self._shifts[last] + self._keys[last]
            yield Runs(starts, length, keys)

    def counts(self, file: TokenFile, size: int, least: int) -> dict[str, int]:
        """Of each joinable word, and of each longer run that occurs `least` times. `size` is the number of tokens."""
        counts: dict[str, int] = {}
        parts = 1 + size // _TOKENS_AT_ONCE
        for part in range(parts):
            keys, rows = (np.concatenate(column) for column in zip(*self._part(file, part, parts), strict=True))
            distinct, first, found = np.unique(keys, return_index=True, return_counts=True)
            kept = (found >= least) | np.isin(distinct, self._keys)
            texts = ("".join(map(self._words.__getitem__, row)) for row in rows[first[kept]].tolist())
            counts.update(zip(texts, found[kept].tolist(), strict=True))
        return counts

    def _part(self, file: TokenFile, part: int, parts: int) -> Iterator[tuple[Keys, Ids]]:
        """The runs whose keys fall in one part of their range, with a row of tokens for each."""
        for tokens, _ in file:
            for starts, length, keys in self.runs(tokens):
                chosen = (keys >> np.uint64(32)) % np.uint64(parts) == part
                rows = np.full((chosen.sum(), LONGEST_RUN), END, np.int32)
                rows[:, :length] = tokens[starts[chosen, None] + np.arange(length)]
                yield keys[chosen], rows
