"""Sums a reading up: as a text's score, or as the entry of a phrase."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from lexc.runtime.engine.sentences.meanings import COMPOSED
from lexc.runtime.engine.sentences.reader import Reader
from lexc.runtime.engine.sentences.reading import Reading
from lexc.runtime.engine.sentences.tracing import traced, word_match
from lexc.runtime.engine.targets.records import records, word_record
from lexc.runtime.model.entry import Entry, make_entry, rounded
from lexc.runtime.model.evidence import Evidence, clamp, sign
from lexc.runtime.model.opinion import DIGITS, Match, Opinion, TextScore, polarity
from lexc.runtime.model.program import FUNCTION_WORDS, LONGEST_WORD, Rule
from lexc.runtime.model.sentence_rules import SentenceRule
from lexc.runtime.text.script import normalize

if TYPE_CHECKING:
    from lexc.runtime.engine.targets.finding import TargetFinder

_LONGEST_COINAGE = 4
_BATCH = 128


class Scorer:
    """`score` and `composed` always agree on a side, since both are the sum of one reading."""

    def __init__(self, reader: Reader) -> None:
        self.reader, self._meanings = reader, reader.meanings
        self._tuned = reader.meanings.program.tuned
        self._grammatical = {*reader.meanings.program.members(FUNCTION_WORDS), *reader.meanings.operators}

    def score(self, text: str, tokens: list[str] | None = None, reading: Reading | None = None) -> TextScore:
        """A caller that has the text's tokens or its reading already may pass them."""
        if not text or text.isspace():
            return TextScore(text, None, 0, 0, 0, None, self.matches)
        tokens = tokens or self.reader.tokens(normalize(text))
        reading = reading or self.reader.read(tokens)
        total, size, lean = reading.total, reading.size, reading.lean
        positive, negative = reading.positive, reading.negative
        if len(tokens) <= _LONGEST_COINAGE and (entry := self._as_one_word(tokens, reading)):
            total, size, lean = entry.weight, abs(entry.weight), 0.0
            positive, negative = (1, 0) if total > 0 else (0, 1)
        lean = lean and self._bounded(lean, total, size)
        score = round((total + lean) / (size + abs(lean) + self._tuned.damping), DIGITS) + 0.0
        side = polarity(score, self._tuned.neutral_band) if positive or negative else "neutral"
        return TextScore(text, score, positive, negative, reading.words, side, self.matches)

    def score_many(self, texts: Sequence[str]) -> Iterator[TextScore]:
        """One step for many texts and then the next, so that each step's tables stay in the processor's cache."""
        for start in range(0, len(texts), _BATCH):
            batch = texts[start : start + _BATCH]
            tokens = [*map(self.reader.tokens, map(normalize, batch))]
            yield from [*map(self.score, batch, tokens, [*map(self.reader.read, tokens)])]

    def _bounded(self, lean: float, total: float, size: float) -> float:
        """Cues may tip mixed opinions or strengthen any, but take nothing from opinions that agree."""
        if lean * total < 0 and abs(total) == size:
            return 0.0
        reach = self._tuned.cue_reach * size or self._tuned.cues_alone
        return reach * math.tanh(lean / reach)

    def _explained(self, tokens: list[str]) -> Reading:
        """With each cue at what it really adds."""
        reading = self.reader.read(tokens)
        if reading.lean:
            share = self._bounded(reading.lean, reading.total, reading.size) / reading.lean
            reading.cues = [cue * share for cue in reading.cues]
        return reading

    def matches(self, text: str, with_targets: bool = True) -> tuple[Match, ...]:
        normal = normalize(text)
        tokens = self.reader.tokens(normal)
        reading = self._explained(tokens)
        if entry := self._as_one_word(tokens, reading):
            return (word_match(text, entry),)
        aimed = self.targets.aimed(reading) if with_targets and reading.size else ()
        return tuple(traced(text, normal, reading, self._meanings, aimed=aimed))

    def opinions(self, text: str) -> tuple[Opinion, ...]:
        normal = normalize(text)
        tokens = self.reader.tokens(normal)
        reading = self.reader.read(tokens)
        if 0 < len(tokens) <= _LONGEST_COINAGE and (entry := self._as_one_word(tokens, reading)):
            return (word_record(text, entry),)
        if not reading.size:
            return ()
        return tuple(records(text, normal, reading, self.targets.aimed(reading), self._meanings.entries.get))

    @cached_property
    def targets(self) -> "TargetFinder":
        from lexc.runtime.engine.targets.finding import TargetFinder

        return TargetFinder(self.reader)

    def composed(self, phrase: str) -> Entry | None:
        """The entry of a normalized phrase that no line lists. None for a single word, which is to be weighed."""
        tokens = self.reader.tokens(phrase)
        reading = self._explained(tokens)
        is_one_word = self._is_one_word(tokens, reading)
        if is_one_word and not reading.size and "".join(tokens) == phrase and phrase not in self._meanings.words:
            return None
        if entry := self._as_one_word(tokens, reading):
            return None if entry.word == phrase else replace(entry, word=phrase)
        if [unit.text for unit in reading.units] == [phrase] and reading.size and not reading.use_count:
            return None
        if is_one_word and not reading.size:
            return None
        matches = traced(phrase, phrase, reading, self._meanings, silenced=True)
        total, size = reading.total + sum(reading.cues), sum(abs(match.value) for match in matches)
        side = sign(round(total / (size + self._tuned.damping), DIGITS)) if reading.size else 0
        # A rule that decides the whole phrase keeps the last word on its strength.
        if (decision := self._meanings.judge.engine.decision(phrase)) and sign(decision.value) == side:
            return None
        evidence = [
            Evidence(
                COMPOSED, clamp(match.value), abs(match.value) / size if size else 1.0, match.phrase, steps=match.rules
            )
            for match in matches
        ]
        words = (self._meanings.entry(u.text).confidence for u in reading.units if u.score and not u.origin)
        confidence = min(self._tuned.composed_confidence, min(words, default=1.0))
        meant = sum(map(self._meaning, matches))
        score = clamp(meant if sign(meant) == side else total) if side else 0.0
        entry = make_entry(phrase, score, "sentiment" if side else "neutral", confidence, evidence)
        return replace(entry, weight=rounded(clamp(total))) if side else entry

    def is_scored_by_rule(self, phrase: str) -> bool:
        reading = self.reader.read(self.reader.tokens(phrase))
        return any(made.side and made.is_made for made in reading.phrases())

    def _meaning(self, match: Match) -> float:
        """Its value without the corpus's say."""
        if match.kind == "cue":
            return 0.0
        entry = self._meanings.entries.get(match.text)
        return (
            match.value * entry.score / entry.weight
            if entry and entry.weight and entry.score == match.score
            else match.value
        )

    def applies(self, rule: Rule | SentenceRule, text: str) -> bool:
        """Whether the rule has a part in the reading of a normalized text."""
        tokens = self.reader.tokens(text)
        if isinstance(rule, SentenceRule) and rule.kind == "split":
            return any(self.reader.splitter.parts(rule, token) for token in (text, *tokens))
        reading = self.reader.read(tokens)
        places = {unit.origin.place for unit in reading.units if unit.origin}
        places.update(use.place for match in self.matches(text, with_targets=False) for use in match.rules)
        return rule.place in places or any(use.rule is rule for use in reading.uses)

    def _as_one_word(self, tokens: list[str], reading: Reading) -> Entry | None:
        """A text that is nothing but an unlisted word is weighed as a word that someone asks about."""
        if self._is_one_word(tokens, reading) and (entry := self._meanings.entry("".join(tokens))).kind == "sentiment":
            return entry
        return None

    def _is_one_word(self, tokens: list[str], reading: Reading) -> bool:
        word, units = "".join(tokens), reading.units
        if reading.use_count or any(unit.origin or (unit.score and len(unit.text) > 1) for unit in units):
            return False
        if len(tokens) == 1:
            return len(word) <= LONGEST_WORD and word.isalnum() and not (len(units) == 1 and units[0].score)
        is_short = len(word) < _LONGEST_COINAGE or len(word) == len(tokens) == _LONGEST_COINAGE
        return is_short and word.isalpha() and self._grammatical.isdisjoint(tokens)
