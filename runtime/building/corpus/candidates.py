"""Which of a corpus's words and phrases may become entries."""

import re
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.building.corpus.phrases import Ngrams
from lexc.runtime.engine.sentences.frames import Frames
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD, Engine
from lexc.runtime.model import program as names
from lexc.runtime.text.script import HAN, is_han
from lexc.runtime.text.tags import NAME_TAGS, is_functional

Flags = NDArray[np.bool_]

is_emoticon = re.compile(rf"\[[{HAN}a-z]{{1,6}}\]").fullmatch
_is_spelled = re.compile(rf"[{HAN}]+|[a-z]{{3,}}").fullmatch
_COLLOCATION_COUNT, _COLLOCATION_RATE = 5, 5e-6
_LONGEST_COINAGE = 4
_COINAGE_COUNT, _COINAGE_COHESION = 5, 0.3


class Candidates:
    def __init__(self, corpus: Corpus, engine: Engine, min_count: int) -> None:
        self._corpus, self._engine, self._min_count = corpus, engine, min_count
        program = engine.program
        self.operators = {
            word for name in (names.NEGATOR, names.DEGREE, names.CONTRAST) for word in program.members(name)
        }
        self.grammatical = self.operators | {*program.members(names.FUNCTION_WORDS), *program.members(names.OPAQUE)}
        self.spelled: Flags = np.array([bool(_is_spelled(word)) for word in corpus.words])
        self.names: Flags = np.array([tag in NAME_TAGS for tag in corpus.tags])
        functional = [
            is_functional(word, tag) or word in self.grammatical
            for word, tag in zip(corpus.words, corpus.tags, strict=True)
        ]
        self.content: Flags = self.spelled & ~self.names & ~np.array(functional)

    def coinages(self, level: Ngrams) -> Iterator[str]:
        """Emoticons, and runs whose tokens so seldom part that they are one word."""
        counts = self._corpus.counts[level.tokens] * (len(self._corpus.tokens) / self._corpus.total_tokens)
        cohesive = (level.counts >= _COINAGE_COUNT) & (
            level.counts >= _COINAGE_COHESION * np.sqrt(counts.min(axis=1) * counts.max(axis=1))
        )
        cohesive &= self.content[level.tokens].all(axis=1) & (level.tokens[:, 0] != level.tokens[:, -1])
        yield from (text for text in _chosen(level, cohesive) if len(text) <= _LONGEST_COINAGE and is_han(text))
        yield from filter(
            is_emoticon, _chosen(level, (level.counts >= self._min_count) & ~self.spelled[level.tokens[:, 0]])
        )

    def collocations(self, pairs: Ngrams) -> Iterator[str]:
        """Frequent pairs that end in a content word and hold no sentiment word, such as 没有窗户: possible cues."""
        listed = self._engine.program.words
        plain = np.array(
            [word not in listed or abs(listed[word].score) < SENTIMENT_THRESHOLD for word in self._corpus.words]
        )
        operators = np.array([word in self.operators for word in self._corpus.words])
        first, second = pairs.tokens.T
        fitting = (self.content | operators)[first] & self.content[second] & plain[first] & plain[second]
        return _chosen(
            pairs, fitting & (pairs.counts >= max(_COLLOCATION_COUNT, len(self._corpus.tokens) * _COLLOCATION_RATE))
        )

    def framed(self, level: Ngrams) -> list[int]:
        """The rows of the frequent runs that begin and end as some rule does, where both its ends are lists."""
        opens, closes = self._ends
        possible = opens[level.tokens[:, 0]] & closes[level.tokens[:, -1]] != 0
        rows: list[int] = np.flatnonzero(possible & (level.counts >= self._min_count)).tolist()
        return rows

    @cached_property
    def _ends(self) -> NDArray[np.int64]:
        frames = Frames(self._engine.program)
        frequent = (self._corpus.counts >= self._min_count).tolist()
        ends = [frames.ends(word) if kept else (0, 0) for word, kept in zip(self._corpus.words, frequent, strict=True)]
        return np.array(ends, np.int64).T


def _chosen(level: Ngrams, flags: Flags) -> Iterator[str]:
    return (level.texts[i] for i in np.flatnonzero(flags).tolist())
