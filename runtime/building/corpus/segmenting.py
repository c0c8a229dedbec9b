"""Cuts one shard of documents into tokens. This is the part of a build that runs on workers."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.counts import Ids
from lexc.runtime.files.reading.documents import Document
from lexc.runtime.text.script import normalize
from lexc.runtime.text.segmenter import UserDictionary, segmenter

_SHARD_CHARACTERS = 500_000
SPACE, _BREAK = " ", "\n"
UNKNOWN_TAG = "x"


class Cutting(NamedTuple):
    dictionary: UserDictionary
    tagged: bool = False
    """Whether to tag the words where they stand, which takes twice as long."""


class Shard(NamedTuple):
    texts: list[str]
    labels: list[str]
    segmented: bool


class SegmentedShard(NamedTuple):
    words: list[str]
    tokens: Ids
    lengths: Ids
    """Of each document."""
    fingerprints: NDArray[np.uint64]
    labels: list[str]
    tags: set[tuple[str, str]]
    """Words with the tags that they have in these texts, if the cutting asks for them."""


def shards_of(documents: Iterable[Document]) -> Iterator[Shard]:
    shard, size = Shard([], [], False), 0
    for text, label, segmented in documents:
        if size >= _SHARD_CHARACTERS or segmented != shard.segmented:
            if shard.texts:
                yield shard
            shard, size = Shard([], [], segmented), 0
        shard.texts.append(text)
        shard.labels.append(label)
        size += len(text) + 1
    if shard.texts:
        yield shard


def segment(cutting: Cutting, shard: Shard) -> SegmentedShard:
    texts = [SPACE.join(normalize(text).split()) for text in shard.texts]
    tagged: list[tuple[str, str]] = []
    if cutting.tagged:
        running = (text.replace(SPACE, "") for text in texts) if shard.segmented else texts
        tagged = segmenter(cutting.dictionary).tag(_BREAK.join([*running, ""]))
    if shard.segmented:
        tokens = [token for text in texts for token in (*text.split(), _BREAK)]
    elif cutting.tagged:
        tokens = [word for word, _ in tagged]
    else:
        tokens = segmenter(cutting.dictionary).cut(_BREAK.join([*texts, ""]))
    index = defaultdict(count(2).__next__, {SPACE: 0, _BREAK: 1})
    ids = np.fromiter(map(index.__getitem__, tokens), np.int32, len(tokens))
    breaks = ids == index[_BREAK]
    lengths = np.diff(np.flatnonzero(breaks), prepend=-1) - 1
    digests = b"".join(hashlib.blake2b(text.replace(SPACE, "").encode(), digest_size=8).digest() for text in texts)
    return SegmentedShard(
        list(index), ids[~breaks], lengths.astype(np.int32), np.frombuffer(digests, "<u8"), shard.labels, set(tagged)
    )


def tag(words: Sequence[str], dictionary: UserDictionary, in_context: set[tuple[str, str]]) -> tuple[str, ...]:
    """Each word's tag in context, or else alone. Alone, jieba cuts up some words that it joins in a text: 不贵."""
    tags = dict([*segmenter(dictionary).tag(_BREAK.join(words)), *sorted(in_context)])
    return tuple(tags.get(word) or UNKNOWN_TAG for word in words)
