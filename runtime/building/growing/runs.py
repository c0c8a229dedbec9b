"""Counts runs of tokens by their spelling, since one new word is cut in several ways: 数据/中台, 数据/中/台."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.counts import Ids
from lexc.runtime.building.growing.tokens import Keys, TokenFile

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


class KeyIndex:
    def __init__(self, keys: Keys) -> None:
        self._order = np.argsort(keys)
        self._sorted = keys[self._order]

    def find(self, wanted: Keys) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Which of `wanted` are among the keys, and which key each is."""
        # Searching in order keeps to the processor's cache, and is several times as fast.
        order = np.argsort(wanted)[: len(wanted) if len(self._sorted) else 0]
        places = np.minimum(np.searchsorted(self._sorted, wanted[order]), len(self._sorted) - 1)
        found = self._sorted[places] == wanted[order]
        return order[found], self._order[places[found]]


class RunFinder:
    def __init__(self, words: Sequence[str], joinable: NDArray[np.bool_]) -> None:
        self._words, self.joinable = words, joinable
        self.keys = keys_of(words)
        self._shifts = np.array([pow(_BASE, len(word), _MODULUS) for word in words], np.uint64)

    def runs(self, tokens: Ids) -> Iterator[Runs]:
        """Those of each length, from one token up."""
        joinable = self.joinable[tokens]
        starts = np.flatnonzero(joinable)
        keys = self.keys[tokens[starts]]
        yield Runs(starts, 1, keys)
        for length in range(2, LONGEST_RUN + 1):
            goes_on = joinable[starts + length - 1]
            starts = starts[goes_on]
            last = tokens[starts + length - 1]
            keys = keys[goes_on] * self._shifts[last] + self.keys[last]
            yield Runs(starts, length, keys)

    def counts(self, file: TokenFile, least: int) -> dict[str, int]:
        """Of each joinable word, and of each longer run that occurs `least` times."""
        parts = 1 + file.size // _TOKENS_AT_ONCE
        counted = [self._count_part(file, part, parts, least) for part in range(parts)]
        keys, counts = (np.concatenate(column) for column in zip(*counted, strict=True))
        index, is_spelled = KeyIndex(keys), np.zeros(len(keys), bool)
        found: dict[str, int] = {}
        for tokens, _ in file:
            for starts, length, run_keys in self.runs(tokens):
                hits, rows = index.find(run_keys)
                unspelled = ~is_spelled[rows]
                rows, first = np.unique(rows[unspelled], return_index=True)
                is_spelled[rows] = True
                runs = tokens[starts[hits[unspelled][first], None] + np.arange(length)].tolist()
                texts = ("".join(map(self._words.__getitem__, run)) for run in runs)
                found.update(zip(texts, counts[rows].tolist(), strict=True))
        return found

    def _count_part(self, file: TokenFile, part: int, parts: int, least: int) -> tuple[Keys, NDArray[np.int64]]:
        """Of the runs whose keys fall in one part of their range."""
        all_keys = (runs.keys for tokens, _ in file for runs in self.runs(tokens))
        chosen = np.concatenate([keys[(keys >> np.uint64(32)) % np.uint64(parts) == part] for keys in all_keys])
        keys, counts = np.unique(chosen, return_counts=True)
        kept = counts >= least
        kept[KeyIndex(keys).find(self.keys)[1]] = True
        return keys[kept], counts[kept]
