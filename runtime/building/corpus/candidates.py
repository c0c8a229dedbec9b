"""Which of a corpus's words and phrases may become entries."""

import re
from collections.abc import Iterator

import numpy as np

from lexc.runtime.building.corpus.counts import Corpus, Flags
from lexc.runtime.building.corpus.phrases import Ngrams
from lexc.runtime.engine.sentences.meanings import Meanings
from lexc.runtime.model import program as names
from lexc.runtime.text.script import HAN, is_han
from lexc.runtime.text.tags import NAME_TAGS, is_functional

is_emoticon = re.compile(rf"\[[{HAN}a-z]{{1,6}}\]").fullmatch
_is_spelled = re.compile(rf"[{HAN}]+|[a-z]{{3,}}").fullmatch


class Candidates:
    def __init__(self, corpus: Corpus, meanings: Meanings, min_count: int) -> None:
        self._corpus, self._min_count = corpus, min_count
        program = meanings.program
        self._numbers = program.tuned
        self.operators = {*meanings.operators, *program.members(names.CONTRAST)}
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
        numbers = self._numbers
        counts = self._corpus.counts[level.tokens] * (len(self._corpus.tokens) / self._corpus.counts.sum())
        cohesive = (level.counts >= numbers.coinage_count) & (
            level.counts >= numbers.coinage_cohesion * np.sqrt(counts.min(axis=1) * counts.max(axis=1))
        )
        cohesive &= self.content[level.tokens].all(axis=1) & (level.tokens[:, 0] != level.tokens[:, -1])
        yield from (text for text in _chosen(level, cohesive) if len(text) <= numbers.longest_coinage and is_han(text))
        yield from filter(
            is_emoticon, _chosen(level, (level.counts >= self._min_count) & ~self.spelled[level.tokens[:, 0]])
        )

    def collocations(self, pairs: Ngrams) -> Iterator[str]:
        """Frequent pairs that end in a content word, such as 联系客服: possible cues."""
        operators = np.array([word in self.operators for word in self._corpus.words])
        first, second = pairs.tokens.T
        fitting = (self.content | operators)[first] & self.content[second]
        by_rate = len(self._corpus.tokens) * (self._numbers.collocations_a_million / 1_000_000)
        return _chosen(pairs, fitting & (pairs.counts >= max(self._numbers.collocation_count, by_rate)))


def is_picture(word: str) -> bool:
    """An emoticon such as [微笑], or an emoji that is no skin tone."""
    if word[0] == "[":
        return is_emoticon(word) is not None
    return len(word) == 1 and "\U0001f300" <= word <= "\U0001faff" and not "\U0001f3fb" <= word <= "\U0001f3ff"


def _chosen(level: Ngrams, flags: Flags) -> Iterator[str]:
    return (level.texts[i] for i in np.flatnonzero(flags).tolist())
