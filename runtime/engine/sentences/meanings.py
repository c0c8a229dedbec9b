"""What each word means by itself, and which words the segmenter's tokens may be joined into."""

import re
from collections.abc import Mapping
from string import ascii_lowercase, digits
from typing import Any, Protocol

from lexc.runtime.engine.sentences import alphabet
from lexc.runtime.engine.sentences.alphabet import Nature
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD, Engine
from lexc.runtime.model import program as names
from lexc.runtime.model.entry import Entry

COMPOSED = "phrase"
"""The source of an entry that sentence rules made. Reading makes it again, from its words."""
_FIGURE = re.compile(r"\d[\d.,]*%?").fullmatch
LATIN = frozenset(ascii_lowercase + digits)
_DROPPED_SPACE = re.compile("(?<![0-9a-z]) | (?![0-9a-z])")

Meaning = tuple[float, float, Nature]
"""A word's weight as an opinion, its weight as a cue, and its nature."""
NOTHING: Meaning = (0.0, 0.0, alphabet.PLAIN)


class WordJudge(Protocol):
    engine: Engine

    def judge(self, word: str) -> Entry: ...

    def sentiment(self, word: str) -> Entry | None: ...

    def in_running_text(self, word: str, segmenter: Any, is_guess: bool) -> Entry | None: ...


class Meanings:
    """Only `word`, `opaque` and `class` lines and the lexicon's entries say what the words are. No rule does."""

    def __init__(self, judge: WordJudge, entries: Mapping[str, Entry], segmenter: Any) -> None:
        self.judge, self.segmenter, self.program = judge, segmenter, judge.engine.program
        program = self.program
        self.entries = {closed_up(w) if " " in w else w: e for w, e in entries.items() if e.decided_by != COMPOSED}
        self.listings = program.words
        self._spaced = {closed_up(word): word for word in program.words if " " in word}
        self.fixed = {closed_up(word) for name in (*program.classes, names.OPAQUE) for word in program.members(name)}
        """The words of the grammar, and opaque ones."""
        self.negators = program.members(names.NEGATOR)
        self.operators = {*self.negators, *program.members(names.DEGREE)}
        self.operator_initials = {word[0] for word in self.operators}
        self._stops, self._inline = set(program.members(names.STOP_MARKS)), program.members(names.INLINE_MARKS)
        self._numerals = "".join(program.members(names.NUMERALS))
        self.rules_decide = judge.engine.rules_decide
        self._numbers = program.tuned
        self.words = self.fixed | {word for word, entry in self.entries.items() if entry.kind == "sentiment"}
        """Those that are joined wherever the segmenter cuts them."""
        self.words.update(self._spaced)
        for line in program.listings:
            # Where the segmenter knows a neutral word and cuts it all the same, it has its reasons.
            is_neutral = not line.decides and abs(line.score) < SENTIMENT_THRESHOLD
            self.words.update((w for w in line.words if not segmenter.has_word(w)) if is_neutral else line.words)
        self.cues = {word: self._numbers.cue_weight * e.weight for word, e in self.entries.items() if e.kind == "cue"}

    def entry(self, word: str) -> Entry:
        return self.entries.get(word) or self.judge.judge(self._spaced.get(word, word))

    def meaning(self, word: str) -> Meaning:
        """Of a word that is not to be weighed or parted."""
        entry = self.entries.get(word)
        if entry and entry.kind == "sentiment" and entry.score:
            return self.opinion(word, entry.weight or entry.score)
        listing = self.listings.get(self._spaced.get(word, word))
        if not (entry or listing) and word.isalpha() and word[0] not in self._numerals:
            return NOTHING
        may_count = listing and (self.rules_decide or listing.decides or abs(listing.score) >= SENTIMENT_THRESHOLD)
        if may_count and not entry and (found := self.judge.sentiment(self._spaced.get(word, word))) and found.score:
            return self.opinion(word, found.score)
        cue = self.cues.get(word, 0.0)
        if not word.isalpha() or not word.strip(self._numerals):
            return 0.0, cue, self._nature_of_sign(word)
        if listing and 0 < abs(listing.score) < SENTIMENT_THRESHOLD and not self.is_decided(word):
            cue = cue or self._numbers.connotation_weight * listing.score
            if abs(listing.score) >= self._numbers.plain_connotation:
                return 0.0, cue, alphabet.PLEASING if listing.score > 0 else alphabet.DISPLEASING
        return (0.0, cue, alphabet.PLAIN) if cue else NOTHING

    def opinion(self, word: str, score: float) -> Meaning:
        """An emoticon is a clause of its own, so that no negator reaches it."""
        if not (word[0].isalnum() or word[-1].isalnum()):
            return score, 0.0, alphabet.CLAUSE_END
        return score, 0.0, alphabet.PRAISING if score > 0 else alphabet.BLAMING

    def is_decided(self, word: str) -> bool:
        return self.rules_decide and self.judge.engine.decision(word) is not None

    def _nature_of_sign(self, word: str) -> Nature:
        if _FIGURE(word) or not word.strip(self._numerals):
            return alphabet.NUMERIC
        if word in self._inline or any(map(str.isalnum, word)):
            return alphabet.PLAIN
        is_stop = "\n" in word or "\r" in word or not self._stops.isdisjoint(word)
        return alphabet.SENTENCE_END if is_stop else alphabet.CLAUSE_END


def closed_up(word: str) -> str:
    """As the scan spells it, with a space only between Latin words: `no table` is not `notable`."""
    return _DROPPED_SPACE.sub("", " ".join(word.split())) if " " in word else word
