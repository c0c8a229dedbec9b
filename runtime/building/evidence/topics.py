"""Finds the sentiment words that a corpus uses as subjects, names and terms, as film reviews use 战争."""

from collections.abc import Callable, Container

import numpy as np

from lexc.runtime.building.corpus.counts import Flags
from lexc.runtime.building.corpus.occurrences import share_of_uses
from lexc.runtime.building.deciding.vocabulary import Vocabulary
from lexc.runtime.building.logistic import Floats
from lexc.runtime.model.program import DEGREE, NEGATOR, Program
from lexc.runtime.text.tags import ADJECTIVE_TAGS, BEFORE_NOUN_TAGS, NAME_TAGS, NOUN_TAGS, VERB_TAGS, is_functional


def find_topics(
    vocabulary: Vocabulary, scores: Floats, program: Program, leans_by: Callable[[Floats], Floats]
) -> Flags:
    """Such a word is never graded, is used as a thing, and its texts are no more on its side than any others.

    `leans_by` gives each word's lean when the texts take their sides from the given scores.
    """
    tuned, usage = program.tuned, _Usage(vocabulary, program)
    is_common = (scores != 0) & (usage.uses >= tuned.topic_uses)
    is_graded, is_term = usage.is_graded(), usage.is_in_one_term(is_common)
    is_suspect = (scores != 0) & ~is_graded & (usage.is_thing() | is_term)
    # 战争, 死亡 and 凶手 come together, and must not vouch for each other.
    agreement = np.sign(scores) * leans_by(scores * ~is_suspect)
    # Where all texts have much the same tone, no word leans far, so the graded words set the standard.
    standard = agreement[is_common & is_graded]
    least = tuned.topic_lean * np.median(standard) if len(standard) else 0.0
    # A word has the benefit of the doubt, unless it only ever stands in one term.
    doubt = tuned.topic_doubt / np.sqrt(np.maximum(usage.uses, 1)) * np.where(is_term, -1, 1)
    found: Flags = is_common & is_suspect & (agreement + doubt < least)
    return found


class _Usage:
    """What stands around each word."""

    def __init__(self, vocabulary: Vocabulary, program: Program) -> None:
        self._units = units = vocabulary.units
        self._tuned, self._phrases, self._listed = program.tuned, vocabulary.read.phrases, program.words
        tags = vocabulary.read.units.tags
        self._tags = tags + ("",) * (len(units.words) - len(tags))
        self._is_operator = self._among({*program.members(DEGREE), *program.members(NEGATOR)})
        self._is_noun = self._tagged(NOUN_TAGS | NAME_TAGS)
        is_character = np.array([len(word) == 1 and word.isalpha() for word in units.words])
        is_free = self._among({word for name in program.classes for word in program.members(name)})
        self._is_modifier = self._tagged(ADJECTIVE_TAGS) | (is_character & ~is_free)
        self.uses = np.bincount(units.stream[units.effects != 0], minlength=len(units.words))
        """Those that no rule has silenced."""

    def is_graded(self) -> Flags:
        return self._share(self._is_operator, -1) >= self._tuned.topic_graded

    def is_thing(self) -> Flags:
        words, tuned = self._units.words, self._tuned
        is_content = [w.isalnum() and not is_functional(w, tag) for w, tag in zip(words, self._tags, strict=True)]
        as_noun = self._share(self._is_operator, 1) + self._share(self._tagged(BEFORE_NOUN_TAGS), -1)
        found: Flags = (
            self._is_noun
            | ~(self._among(self._listed) | self._among(self._phrases))
            | (as_noun >= tuned.topic_subject)
            # The 润 of 润发乳 and the 精密 of 精密仪器 only ever lead on to the rest of a name.
            | (self._is_modifier & (self._share(np.array(is_content), 1) >= tuned.topic_bound))
        )
        return found

    def is_in_one_term(self, asked: Flags) -> Flags:
        """As 公允 is in 公允价值. A verb is left out, since 歧视消费者 is an opinion however often it is said."""
        stream, size = self._units.stream, len(self._units.words)
        asked = asked & ~self._tagged(VERB_TAGS)
        at = np.flatnonzero(asked[stream[:-1]] & (self._units.effects[:-1] != 0) & self._is_noun[stream[1:]])
        pairs, counts = np.unique(stream[at].astype(np.int64) * size + stream[at + 1], return_counts=True)
        commonest = np.zeros(size)
        np.maximum.at(commonest, pairs // size, counts)
        found: Flags = asked & (commonest >= self._tuned.topic_bound * self.uses)
        return found

    def _share(self, neighbours: Flags, step: int) -> Floats:
        return share_of_uses(self._units, neighbours, step, self._tuned.ungraded_uses)

    def _among(self, words: Container[str]) -> Flags:
        return np.fromiter(map(words.__contains__, self._units.words), bool, len(self._tags))

    def _tagged(self, kinds: Container[str]) -> Flags:
        return np.fromiter(map(kinds.__contains__, self._tags), bool, len(self._tags))
