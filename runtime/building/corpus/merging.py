"""Adds segmented shards up into a corpus, in bounded memory and whatever their order."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.counts import Corpus, Ids, spans
from lexc.runtime.building.corpus.segmenting import SPACE, Cutting, SegmentedShard, segment, shards_of, tag
from lexc.runtime.files.reading.documents import Document
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.progress import Progress
from lexc.runtime.shards.workers import Workers
from lexc.runtime.text.script import has_han
from lexc.runtime.text.segmenter import UserDictionary

SAMPLE_TOKENS = 6_000_000
"""Words are counted everywhere, but their contexts are taken from a sample of this size."""
LONGEST_PASSAGE = 400
_KEY_STEP = np.uint64(0x9E3779B97F4A7C15)
_UNLABELLED = np.uint64(1 << 63)


def count_corpus(
    documents: Iterable[Document],
    dictionary: UserDictionary,
    workers: Workers,
    progress: Progress,
    tagged: bool = False,
) -> Corpus:
    merger = _Merger()
    for shard in workers.map(segment, Cutting(dictionary, tagged), shards_of(documents)):
        merger.add(shard)
        progress(f"Segmenting: {len(merger.seen):,} texts")
    return merger.corpus(dictionary)


class _Passages(NamedTuple):
    keys: NDArray[np.uint64]
    """The sample holds the passages with the lowest keys, which are hashes of their text."""
    owners: NDArray[np.uint64]
    lengths: Ids
    tokens: Ids


class _Merger:
    def __init__(self) -> None:
        self.seen: set[int] = set()
        self._index: dict[str, int] = {}
        self._counts = np.zeros(1 << 16, np.int64)
        self._labels: dict[int, tuple[str, ...]] = {}
        self._label_sets: dict[tuple[str, ...], tuple[str, ...]] = {(): ()}
        self._tags: set[tuple[str, str]] = set()
        self._held: list[_Passages] = []
        self._duplicates = self._empty = 0

    def add(self, shard: SegmentedShard) -> None:
        fresh = np.array(
            [
                self._is_new(*row)
                for row in zip(shard.fingerprints.tolist(), shard.lengths.tolist(), shard.labels, strict=True)
            ]
        )
        ids = np.array([self._index.setdefault(word, len(self._index)) for word in shard.words], np.int32)
        tokens = shard.tokens[np.repeat(fresh, shard.lengths)]
        if len(self._index) > len(self._counts):
            self._counts = np.pad(self._counts, (0, len(self._index)))
        self._counts[ids] += np.bincount(tokens, minlength=len(ids))
        self._tags |= shard.tags
        labelled = np.array([bool(label) for label in shard.labels])[fresh]
        self._held.append(_split(shard.fingerprints[fresh], labelled, shard.lengths[fresh], ids[tokens]))
        if sum(len(passages.tokens) for passages in self._held) > 3 * SAMPLE_TOKENS:
            self._held = [_sample(self._held)]

    def _is_new(self, fingerprint: int, length: int, label: str) -> bool:
        if not length:
            self._empty += 1
            return False
        if label and label not in (earlier := self._labels.get(fingerprint, ())):
            labels = tuple(sorted((*earlier, label)))
            # Millions of texts share a few tuples.
            self._labels[fingerprint] = self._label_sets.setdefault(labels, labels)
        if fingerprint in self.seen:
            self._duplicates += 1
            return False
        self.seen.add(fingerprint)
        return True

    def corpus(self, dictionary: UserDictionary) -> Corpus:
        if not self.seen:
            raise InputError("the corpus is empty: it has no texts.")
        sample = _sample(self._held)
        space = self._index[SPACE]
        is_space, self._counts[space] = sample.tokens == space, 0
        passages = np.repeat(np.arange(len(sample.lengths)), sample.lengths)
        lengths, tokens = np.bincount(passages[~is_space], minlength=len(sample.lengths)), sample.tokens[~is_space]
        spaces = np.flatnonzero(is_space) - np.arange(is_space.sum())
        # In a large corpus, a word that the sample lacks and that occurs once is not worth its memory.
        useful = (self._counts > 1) | (np.bincount(tokens, minlength=len(self._counts)) > 0)
        words = sorted(word for word, kept in zip(self._index, useful.tolist(), strict=False) if kept)
        if not any(map(has_han, words)):
            raise InputError("the corpus has no Chinese text. Check the file, and --text-column.")
        old_ids = np.array([self._index[word] for word in words])
        new_ids = np.zeros(len(self._counts), np.int32)
        new_ids[old_ids] = np.arange(len(words))
        label_sets = sorted({(), *self._labels.values()})
        label_ids = {labels: i for i, labels in enumerate(label_sets)}
        labels = [label_ids[self._labels.get(owner, ())] for owner in sample.owners.tolist()]
        return Corpus(
            tuple(words),
            tag(words, dictionary, self._tags),
            self._counts[old_ids],
            new_ids[tokens],
            lengths.astype(np.int32),
            spaces.astype(np.int32),
            np.array(labels, np.int32),
            tuple(label_sets),
            len(self.seen),
            self._duplicates,
            self._empty,
            int(self._counts.sum()),
        )


def _split(fingerprints: NDArray[np.uint64], labelled: NDArray[np.bool_], lengths: Ids, tokens: Ids) -> _Passages:
    """Cuts long documents into even passages: a whole annual report has no one polarity."""
    pieces = -(-lengths // LONGEST_PASSAGE)
    number = spans(np.zeros_like(pieces), pieces)
    length, count = np.repeat(lengths, pieces).astype(np.int64), np.repeat(pieces, pieces)
    owners = np.repeat(fingerprints, pieces)
    keys = (owners + number.astype(np.uint64) * _KEY_STEP) >> np.uint64(1)
    keys[~np.repeat(labelled, pieces)] |= _UNLABELLED
    return _Passages(keys, owners, (length * (number + 1) // count - length * number // count).astype(np.int32), tokens)


def _sample(held: list[_Passages]) -> _Passages:
    keys, owners, lengths, tokens = (np.concatenate(column) for column in zip(*held, strict=True))
    order = np.argsort(keys, kind="stable")
    # The passage that crosses the limit stays, so that sampling in steps picks what sampling once would.
    order = order[np.cumsum(lengths[order]) - lengths[order] < SAMPLE_TOKENS]
    starts = np.cumsum(lengths) - lengths
    return _Passages(keys[order], owners[order], lengths[order], tokens[spans(starts[order], lengths[order])])
