"""Learns what a corpus judges: the words and compounds that often stand straight before an opinion."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.counts import Flags, flagged
from lexc.runtime.building.corpus.reading import ReadCorpus
from lexc.runtime.model.program import DEGREE, LONGEST_WORD, NEGATOR, OPERATORS, Program
from lexc.runtime.model.targets import KNOWN_TARGET, NEVER_TARGET, PAIR_LINK, TARGET_TAGS, tag_member

Places = NDArray[np.int64]

_LONGEST_COMPOUND = 3
"""In units."""


@dataclass(frozen=True)
class Subjects:
    """Finds what is spoken of before a place in the corpus, as 上菜速度 is before 也很慢."""

    read: ReadCorpus
    program: Program

    def holds(self, *lists: str) -> Flags:
        """For each word, whether one of these lists has it."""
        return flagged(self._ids, (word for name in lists for word in self.program.members(name)))

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.read.units.words)}

    @cached_property
    def is_first(self) -> Flags:
        """For each unit, whether it starts a passage."""
        corpus = self.read.units
        found = np.zeros(len(corpus.tokens) + 1, bool)
        found[np.cumsum(corpus.lengths) - corpus.lengths] = True
        return found[:-1]

    @cached_property
    def is_nameable(self) -> Flags:
        """For each unit, whether it could be part of a target."""
        corpus, allowed = self.read.units, self.program.members(TARGET_TAGS)
        words = zip(corpus.words, corpus.tags, strict=True)
        fits = np.array([tag_member(word, tag) in allowed and word.isalnum() for word, tag in words], bool)
        fits &= ~self.holds(NEVER_TARGET, PAIR_LINK, *OPERATORS)
        found: Flags = fits[corpus.tokens] & self.read.is_free
        return found

    @cached_property
    def _last_before_links(self) -> Places:
        is_link = self.holds(PAIR_LINK, DEGREE, NEGATOR)[self.read.units.tokens] & ~self.is_first
        return np.maximum.accumulate(np.where(is_link, 0, np.arange(len(is_link))))

    def before(self, places: Places) -> tuple[Places, Places]:
        """The places that have a subject, and the last unit of each one's."""
        places = places[~self.is_first[places]]
        lasts = self._last_before_links[places - 1]
        return places[self.is_nameable[lasts]], lasts[self.is_nameable[lasts]]


def learn_targets(subjects: Subjects) -> dict[str, int]:
    """Each with how often it was judged, the commonest first."""
    read, tuned = subjects.read, subjects.program.tuned
    tokens, words = read.units.tokens, read.units.words
    places, lasts = subjects.before(np.flatnonzero((read.scores[tokens] != 0) & (read.effects != 0)))
    # With nothing between, the two may be one phrase, as 值得推荐 is. Such a use counts only at the start of a clause.
    is_word = np.array([word[-1].isalnum() for word in words], bool)
    opens_clause = subjects.is_first | np.roll(~is_word[tokens], 1)
    known = subjects.program.members(KNOWN_TARGET)
    goes_on = subjects.is_nameable & np.roll(subjects.is_nameable, 1) & ~subjects.is_first
    found: dict[str, int] = {}
    keys, is_run = np.zeros(len(tokens), np.int64), subjects.is_nameable
    for extra in range(_LONGEST_COMPOUND):
        keys = keys * len(words) + np.roll(tokens, extra)
        firsts = lasts - extra
        is_whole = is_run[lasts] & ~goes_on[firsts] & (opens_clause[firsts] | (places > lasts + 1))
        kinds, examples, judged = np.unique(keys[lasts[is_whole]], return_index=True, return_counts=True)
        used = np.sort(keys[is_run])
        uses = np.searchsorted(used, kinds, "right") - np.searchsorted(used, kinds)
        kept = (judged >= tuned.target_uses) & (judged >= tuned.target_share * uses)
        if not extra:
            kept &= _uses_after_adverbs(subjects)[kinds] <= tuned.target_verbal * uses
        for first, count in zip(firsts[is_whole][examples[kept]].tolist(), judged[kept].tolist(), strict=True):
            text = "".join(words[unit] for unit in tokens[first : first + extra + 1].tolist())
            # The segmenter cuts 送餐 in two, and its first half is no thing.
            if (before := words[tokens[first - 1]]) + words[tokens[first]] in known:
                text = before + text
            found[text] = found.get(text, 0) + count
        is_run = is_run & np.roll(goes_on, extra)
    commonest = sorted(found, key=lambda text: (-found[text], text))
    return {text: found[text] for text in commonest if 1 < len(text) <= LONGEST_WORD}


def _uses_after_adverbs(subjects: Subjects) -> Places:
    """Of each word. 觉得 stands before opinions too, but unlike a thing it often follows 也, 很 or 不."""
    corpus, is_adverb = subjects.read.units, subjects.holds(PAIR_LINK, DEGREE, NEGATOR)
    return np.bincount(corpus.tokens[1:][is_adverb[corpus.tokens[:-1]]], minlength=len(corpus.words))
