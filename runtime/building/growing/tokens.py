"""Every token of a corpus, kept on disk so that it can be read several times in bounded memory."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.counts import Ids, spans
from lexc.runtime.building.corpus.segmenting import SegmentedShard
from lexc.runtime.model.progress import Progress

Keys = NDArray[np.uint64]

END = 0
"""The id of the empty token, which follows each text."""
_STEP = np.uint64(0x9E3779B97F4A7C15)


class Stretch(NamedTuple):
    tokens: Ids
    draws: NDArray[np.float64]
    """A number from 0 to 1 for each token. It is a hash of the text and the place, so the texts' order has no say."""


class TokenFile:
    def __init__(self, file: BinaryIO, shards: Iterable[SegmentedShard], progress: Progress) -> None:
        """A text that repeats an earlier one is left out."""
        self._file, self._stretches = file, 0
        index = {"": END}
        self.counts = np.zeros(1, np.int64)
        seen: set[int] = set()
        for shard in shards:
            fresh = np.zeros(len(shard.lengths), bool)
            for row, fingerprint in enumerate(shard.fingerprints.tolist()):
                fresh[row] = fingerprint not in seen
                seen.add(fingerprint)
            ids = np.array([index.setdefault(word, len(index)) for word in shard.words], np.int32)
            tokens, lengths = ids[shard.tokens[np.repeat(fresh, shard.lengths)]], shard.lengths[fresh]
            progress(f"Segmenting: {len(seen):,} texts")
            if not len(tokens):
                continue
            self.counts = np.pad(self.counts, (0, len(index) - len(self.counts))) + np.bincount(
                tokens, None, len(index)
            )
            for array in (np.insert(tokens, np.cumsum(lengths), END), lengths + 1, shard.fingerprints[fresh]):
                np.save(file, array)
            self._stretches += 1
        self.words, self.size = list(index), int(self.counts.sum())

    def __iter__(self) -> Iterator[Stretch]:
        self._file.seek(0)
        for _ in range(self._stretches):
            tokens, lengths, fingerprints = (np.load(self._file) for _ in range(3))
            places = spans(np.zeros_like(lengths), lengths).astype(np.uint64)
            yield Stretch(tokens, (np.repeat(fingerprints, lengths) + places * _STEP) / 2.0**64)
