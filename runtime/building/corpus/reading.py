"""The corpus as the engine reads it. What the rules do to a word is all that a build knows of negation and degree."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.building.corpus.passages import PassageReader
from lexc.runtime.building.corpus.segmenting import UNKNOWN_TAG
from lexc.runtime.building.logistic import Floats
from lexc.runtime.engine.interpreter import Interpreter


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


def read_corpus(corpus: Corpus, rules: Interpreter, reader: PassageReader) -> ReadCorpus:
    read = reader.read(corpus, rules)
    words, stream, scores = tuple(read.words), read.stream, read.scores.copy()
    # A phrase takes the value that it first had.
    made, firsts, which = np.unique(stream[read.is_phrase], return_index=True, return_inverse=True)
    scores[read.is_phrase] = scores[read.is_phrase][firsts][which]
    phrases = {words[unit] for unit in made.tolist()}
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
        lengths=read.lengths,
    )
    # A character that is an opinion elsewhere is nothing inside a name.
    is_free = ~read.is_taken & (by_word[stream] == 0)
    effects = np.divide(read.values, by_word[stream], out=is_free.astype(float), where=scores != 0)
    return ReadCorpus(units, by_word, effects, is_free, phrases)
