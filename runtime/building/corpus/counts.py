"""A segmented corpus. Nothing in it depends on the rules, so it can be cached."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.text.tags import ADJECTIVE_TAGS

Ids = NDArray[np.int32]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Corpus:
    words: tuple[str, ...]
    """In code-point order. A word's id is its index."""
    tags: tuple[str, ...]
    """jieba's part of speech for each word."""
    counts: NDArray[np.int64]
    """Over the whole corpus."""
    tokens: Ids
    """The passages, end to end: all of them, or an even sample of a large corpus."""
    lengths: Ids
    spaces: Ids
    """The tokens that have a space before them."""
    labels: Ids
    """For each passage, an index into `label_sets`."""
    label_sets: tuple[tuple[str, ...], ...]
    """The labels of a text and its copies. The first set is the empty one."""
    documents: int
    duplicates: int
    empty: int
    total_tokens: int
    traditional: str = ""
    """A sample of its texts in traditional script, as they were written, if the build asked for one."""

    @property
    def is_labelled(self) -> bool:
        return len(self.label_sets) > 1

    def adjectives(self) -> list[str]:
        return [word for word, tag in zip(self.words, self.tags, strict=True) if tag in ADJECTIVE_TAGS]

    def passages(self, numbers: Iterable[int]) -> Iterator[str]:
        """Their texts, without spaces."""
        ends = np.cumsum(self.lengths)
        for number in numbers:
            tokens = self.tokens[ends[number] - self.lengths[number] : ends[number]]
            yield "".join(map(self.words.__getitem__, tokens.tolist()))

    def fingerprint(self) -> str:
        hashed = hashlib.sha256("\n".join(self.words).encode())
        for array in (self.counts, self.tokens, self.lengths, self.spaces):
            hashed.update(np.ascontiguousarray(array).data)
        return hashed.hexdigest()

    def frequencies(self) -> dict[str, int]:
        return dict(zip(self.words, self.counts.tolist(), strict=True))


def flagged(ids: Mapping[str, int], chosen: Iterable[str]) -> Flags:
    """For each word, by its id, whether it is among the chosen."""
    flags = np.zeros(len(ids), bool)
    flags[[ids[word] for word in chosen if word in ids]] = True
    return flags


def spans(starts: NDArray[np.integer], lengths: NDArray[np.integer]) -> NDArray[np.int64]:
    """The positions that the given spans cover, end to end."""
    ends = np.cumsum(lengths, dtype=np.int64)
    positions: NDArray[np.int64] = np.repeat(starts - (ends - lengths), lengths) + np.arange(lengths.sum())
    return positions
