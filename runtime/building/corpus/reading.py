"""The corpus as the engine reads it. What the rules do to a word is all that a build knows of negation and degree."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.counts import Corpus, Ids
from lexc.runtime.building.corpus.segmenting import UNKNOWN_TAG
from lexc.runtime.building.logistic import Floats
from lexc.runtime.engine.interpreter import Interpreter
from lexc.runtime.engine.sentences.units import Unit
from lexc.runtime.shards.workers import Workers

_SHARD_TOKENS = 400_000
"""Each worker sets up a reader and meets the common tokens anew, which pays only on a large corpus."""


@dataclass(frozen=True)
class ReadCorpus:
    units: Corpus
    """With the engine's units for tokens, and each phrase that a rule gave a value of its own as one unit. The
    corpus's words keep their ids."""
    scores: Floats
    """For each word, the score that it was read with."""
    effects: Floats
    """For each unit, what the rules multiplied that score by. A plain unit has 1, or 0 if a rule took it."""
    is_free: NDArray[np.bool_]
    """For each unit, whether it is neither an opinion nor part of one."""
    phrases: set[str]
    """The words that are such phrases."""


class _Ids(dict[str, int]):
    def __missing__(self, word: str) -> int:
        self[word] = number = len(self)
        return number


class _ReadShard(NamedTuple):
    """As a `ReadCorpus`, with ids of its own."""

    words: list[str]
    phrases: dict[str, float]
    stream: Ids
    lengths: Ids
    scores: Floats
    """NaN for a phrase, which takes the value that it first had in the whole corpus."""
    values: Floats
    is_taken: NDArray[np.bool_]


def read_corpus(corpus: Corpus, rules: Interpreter, workers: Workers) -> ReadCorpus:
    ids = _Ids(zip(corpus.words, range(len(corpus.words)), strict=True))
    phrases: dict[str, float] = {}
    columns = []
    for shard in workers.map(_read, rules, passage_batches(corpus)):
        phrases = shard.phrases | phrases
        renumbered = np.array([ids[word] for word in shard.words], np.int32)[shard.stream]
        columns.append((renumbered, shard.lengths, shard.scores, shard.values, shard.is_taken))
    stream, lengths, scores, values, is_taken = map(np.concatenate, zip(*columns, strict=True))
    words, is_phrase = tuple(ids), np.isnan(scores)
    scores[is_phrase] = [phrases[words[unit]] for unit in stream[is_phrase].tolist()]
    by_word = np.zeros(len(words))
    by_word[stream[scores != 0]] = scores[scores != 0]
    counts = np.rint(np.bincount(stream, minlength=len(words)) * (corpus.total_tokens / len(corpus.tokens)))
    added, segmenter = words[len(corpus.words) :], rules.scorer.reader.meanings.segmenter
    tags = dict(segmenter.tag("\n".join(word for word in added if word not in phrases)))
    units = replace(
        corpus,
        words=words,
        tags=(*corpus.tags, *(tags.get(word, UNKNOWN_TAG) for word in added)),
        counts=counts.astype(np.int64),
        tokens=stream,
        lengths=lengths,
    )
    # A character that is an opinion elsewhere is nothing inside a name.
    is_free = ~is_taken & (by_word[stream] == 0)
    effects = np.divide(values, by_word[stream], out=is_free.astype(float), where=scores != 0)
    return ReadCorpus(units, by_word, effects, is_free, set(phrases))


def passage_batches(corpus: Corpus) -> Iterator[list[list[str]]]:
    """The tokens of each passage, with its spaces back in place."""
    tokens = np.insert(corpus.tokens, corpus.spaces, len(corpus.words))
    edges = np.append(0, np.cumsum(corpus.lengths))
    edges += np.searchsorted(corpus.spaces, edges, "right")
    spelled = np.array([*corpus.words, " "], object)
    firsts = np.unique(edges[:-1] // _SHARD_TOKENS, return_index=True)[1].tolist()
    for first, last in pairwise([*firsts, len(corpus.lengths)]):
        texts = spelled[tokens[edges[first] : edges[last]]].tolist()
        yield [texts[start:end] for start, end in pairwise((edges[first : last + 1] - edges[first]).tolist())]


def _read(rules: Interpreter, passages: list[list[str]]) -> _ReadShard:
    reader = rules.scorer.reader
    units: list[Unit] = []
    values: list[float] = []
    lengths: list[int] = []
    taken: list[int] = []
    made: list[tuple[int, int, float]] = []
    for tokens in passages:
        reading, start = reader.read(reader.settled(tokens)), len(units)
        for first, end, phrase in reading.phrases():
            taken += range(start + first, start + end)
            if phrase.side and phrase.source is None:
                made.append((start + first, start + end, phrase.factor))
        units += reading.units
        values += reading.values
        lengths.append(len(reading.units))
    texts, scores = [unit.text for unit in units], [unit.score for unit in units]
    is_kept, is_taken = np.ones(len(units), bool), np.zeros(len(units), bool)
    is_taken[taken] = True
    phrases: dict[str, float] = {}
    for first, end, value in made:
        text = texts[first] = "".join(texts[first:end])
        if end - first == 1 and scores[first]:
            scores[first] = reader.table[text].score
        else:
            scores[first], is_kept[first + 1 : end] = np.nan, False
            phrases.setdefault(text, value)
    ids = _Ids()
    stream = np.fromiter(map(ids.__getitem__, texts), np.int32, len(texts))
    kept = np.bincount(np.repeat(np.arange(len(lengths)), lengths)[is_kept], minlength=len(lengths)).astype(np.int32)
    scored, valued = (np.fromiter(column, float, len(column))[is_kept] for column in (scores, values))
    return _ReadShard(list(ids), phrases, stream[is_kept], kept, scored, valued, is_taken[is_kept])
