"""Finds new words and pairs among the units that no rule took, and gives the corpus with them joined."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.counts import Ids
from lexc.runtime.building.corpus.reading import ReadCorpus
from lexc.runtime.building.logistic import Floats

LONGEST_PHRASE = 4
"""In tokens."""


class Ngrams(NamedTuple):
    """The distinct runs of one length."""

    texts: list[str]
    tokens: Ids
    """A row of token ids for each."""
    counts: NDArray[np.int64]
    starts: Ids
    """Where in the corpus such a run begins..."""
    found: Ids
    """...and which one it is."""


@dataclass(frozen=True)
class Units:
    """The corpus as a run of units: tokens, and phrases in place of their tokens."""

    words: list[str]
    """The corpus's own words keep their ids, and the phrases follow."""
    stream: Ids
    starts: Ids
    """The token at which each unit begins."""
    passages: Ids
    effects: Floats
    """What the rules multiplied each unit by."""


def count_ngrams(read: ReadCorpus, min_count: int, wanted: Collection[str]) -> list[Ngrams]:
    """The runs of tokens that are frequent, or that spell one of the `wanted` words or its start."""
    corpus = read.units
    tokens, size = corpus.tokens, len(corpus.words)
    beginnings = {word[:end] for word in wanted for end in range(1, len(word) + 1)}
    characters = set("".join([*wanted, "[]"]))
    joinable = np.array([word.isalnum() or word in characters for word in corpus.words])[tokens] & read.is_free
    continues = np.append(joinable[1:], False)
    continues[np.cumsum(corpus.lengths) - 1] = False
    starts = np.flatnonzero(joinable).astype(np.int32)
    shorter = Ngrams(
        list(corpus.words), np.arange(size, dtype=np.int32)[:, None], corpus.counts, starts, tokens[starts]
    )
    levels = []
    for length in range(2, LONGEST_PHRASE + 1):
        extends = continues[shorter.starts + length - 2]
        starts = shorter.starts[extends]
        keys = shorter.found[extends].astype(np.int64) * size + tokens[starts + length - 1]
        distinct, found, counts = np.unique(keys, return_inverse=True, return_counts=True)
        heads, tails = np.divmod(distinct, size)
        kept = counts >= min_count
        rare = np.flatnonzero(~kept & np.array([text in beginnings for text in shorter.texts], bool)[heads])
        texts, words = shorter.texts, corpus.words
        kept[rare] = [
            texts[h] + words[t] in beginnings for h, t in zip(heads[rare].tolist(), tails[rare].tolist(), strict=True)
        ]
        heads, tails, occurs = heads[kept], tails[kept], kept[found]
        shorter = Ngrams(
            [texts[h] + words[t] for h, t in zip(heads.tolist(), tails.tolist(), strict=True)],
            np.column_stack([shorter.tokens[heads], tails]).astype(np.int32),
            counts[kept],
            starts[occurs],
            (np.cumsum(kept, dtype=np.int32) - 1)[found[occurs]],
        )
        levels.append(shorter)
    return levels


def join_phrases(read: ReadCorpus, levels: list[Ngrams], is_phrase: Callable[[str], bool]) -> Units:
    """Joins the leftmost-longest phrases."""
    corpus = read.units
    index = {word: i for i, word in enumerate(corpus.words)}
    stream, lengths = corpus.tokens.copy(), np.ones(len(corpus.tokens), np.int8)
    for level in levels:
        ids = np.array(
            [index.setdefault(text, len(index)) if is_phrase(text) else -1 for text in level.texts], np.int32
        )
        found = ids[level.found]
        starts = level.starts[found >= 0]
        stream[starts], lengths[starts] = found[found >= 0], level.tokens.shape[1]
    swallowed: list[int] = []
    end = 0
    candidates = np.flatnonzero(lengths > 1)
    for start, length in zip(candidates.tolist(), lengths[candidates].tolist(), strict=True):
        if start >= end:
            end = start + length
            swallowed += range(start + 1, end)
    standing = np.ones(len(stream), bool)
    standing[swallowed] = False
    passages = np.repeat(np.arange(len(corpus.lengths), dtype=np.int32), corpus.lengths)
    starts = np.flatnonzero(standing).astype(np.int32)
    return Units(list(index), stream[standing], starts, passages[standing], read.effects[standing])
