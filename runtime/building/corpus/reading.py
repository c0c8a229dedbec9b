"""The corpus as the engine reads it. What the rules do to a word is all that a build knows of negation and degree."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.counts import Corpus, Ids, spans
from lexc.runtime.building.corpus.segmenting import UNKNOWN_TAG
from lexc.runtime.building.logistic import Floats
from lexc.runtime.engine.sentences.reader import Reader
from lexc.runtime.engine.sentences.units import Unit

_PASSAGES_AT_ONCE = 5000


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


def read_corpus(corpus: Corpus, reader: Reader) -> ReadCorpus:
    ids = _Ids(zip(corpus.words, range(len(corpus.words)), strict=True))
    phrases: dict[str, float] = {}
    batches = [_read(passages, reader, ids, phrases) for passages in _batches(corpus)]
    stream, lengths, scores, values, is_taken = (np.concatenate(column) for column in zip(*batches, strict=True))
    words = tuple(ids)
    by_word = np.zeros(len(words))
    by_word[stream[scores != 0]] = scores[scores != 0]
    counts = np.rint(np.bincount(stream, minlength=len(words)) * (corpus.total_tokens / len(corpus.tokens)))
    added = words[len(corpus.words) :]
    tags = dict(reader.meanings.segmenter.tag("\n".join(word for word in added if word not in phrases)))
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


def _batches(corpus: Corpus) -> Iterator[list[list[str]]]:
    """The tokens of each passage, with its spaces back in place."""
    tokens = np.insert(corpus.tokens, corpus.spaces, len(corpus.words))
    edges = np.append(0, np.cumsum(corpus.lengths))
    edges += np.searchsorted(corpus.spaces, edges, "right")
    spelled = np.array([*corpus.words, " "], object)
    for first in range(0, len(corpus.lengths), _PASSAGES_AT_ONCE):
        batch = edges[first : first + _PASSAGES_AT_ONCE + 1]
        texts = spelled[tokens[batch[0] : batch[-1]]].tolist()
        yield [texts[start:end] for start, end in pairwise((batch - batch[0]).tolist())]


def _read(
    passages: list[list[str]], reader: Reader, ids: _Ids, phrases: dict[str, float]
) -> tuple[Ids, Ids, Floats, Floats, NDArray[np.bool_]]:
    units: list[Unit] = []
    values: list[float] = []
    lengths: list[int] = []
    taken: list[tuple[int, int]] = []
    made: list[tuple[int, int, float]] = []
    for tokens in passages:
        reading, start = reader.read(reader.settled(tokens)), len(units)
        for first, end, phrase in reading.phrases():
            taken.append((start + first, end - first))
            if phrase.side and phrase.source is None:
                made.append((start + first, end - first, phrase.factor))
        units += reading.units
        values += reading.values
        lengths.append(len(reading.units))
    texts = list(map(attrgetter("text"), units))
    scores = np.fromiter(map(attrgetter("score"), units), float, len(units))
    is_kept, is_taken = np.ones(len(units), bool), np.zeros(len(units), bool)
    is_taken[spans(*np.array(taken, int).reshape(-1, 2).T)] = True
    for first, length, value in made:
        text = texts[first] = "".join(texts[first : first + length])
        scores[first] = reader.table[text].score if length == 1 and scores[first] else phrases.setdefault(text, value)
        is_kept[first + 1 : first + length] = False
    kept = np.bincount(np.repeat(np.arange(len(lengths)), lengths)[is_kept], minlength=len(lengths))
    stream = np.fromiter(map(ids.__getitem__, texts), np.int32, len(texts))
    return stream[is_kept], kept.astype(np.int32), scores[is_kept], np.array(values)[is_kept], is_taken[is_kept]
