"""Runs a program's `word` lines, rules and shapes on one word at a time."""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from lexc.runtime.engine.structure.analyser import Analyser
from lexc.runtime.engine.words.matcher import Matcher, Scan
from lexc.runtime.engine.words.patterns import Match, matches
from lexc.runtime.engine.words.sieve import Sieve
from lexc.runtime.model import program as names
from lexc.runtime.model.evidence import Evidence, clamp
from lexc.runtime.model.program import Program, Rule

SENTIMENT_THRESHOLD = 0.2
"""A leaning score smaller than this is a connotation, and makes no sentiment word."""
_REMEMBERED_WORDS = 1 << 14


def polar_score(word: str, program: Program) -> float:
    """Its listed score if that is more than a connotation, and otherwise 0."""
    listing = program.words.get(word)
    return listing.score if listing and abs(listing.score) >= SENTIMENT_THRESHOLD else 0.0


class Firing(NamedTuple):
    rule: Rule
    evidence: Evidence
    match: Match


class Engine:
    """Words must be normalized. `corrected` holds scores that a build put in place of the listed ones."""

    def __init__(self, program: Program, corrected: Mapping[str, float] | None = None) -> None:
        self.program = program
        self._corrected = corrected or {}
        self.rules_decide = any(rule.decides for rule in program.rules)
        self._deciding = Sieve((rule for rule in program.rules if rule.decides), program)
        self._leaning = Sieve((rule for rule in program.rules if not rule.decides), program)
        remember = lru_cache(_REMEMBERED_WORDS)
        self.scan = remember(lambda word: self._matcher.scan(word))
        self._part_score = remember(self._score_part)
        self.read_part: Callable[[str], float | None] = lambda part: None
        """The value of a part that is a phrase. The reader of sentences supplies it."""
        self.analyser = Analyser(program, self.scan)

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.program)

    def decision(self, word: str) -> Evidence | None:
        """What settles the word: its `word ... ->` line, or else the first deciding rule."""
        listing = self.program.words.get(word)
        if listing and listing.decides:
            return Evidence("word", listing.score, place=listing.place_of(word))
        firing = self._fire(self._deciding, word) if self.rules_decide else None
        return firing.evidence if firing else None

    def rule_lean(self, word: str) -> Evidence | None:
        """What the first leaning rule says."""
        firing = self._fire(self._leaning, word)
        return firing.evidence if firing else None

    def leans_clearly(self, word: str) -> bool:
        """Whether a leaning rule makes a sentiment word of it. This is asked of every new token, so it is quick."""
        if not self._fire(self._clear, word):
            return False
        return bool((lean := self.rule_lean(word)) and abs(lean.value) >= SENTIMENT_THRESHOLD)

    @cached_property
    def _clear(self) -> Sieve:
        strong = (r for r in self.program.rules if r.result.lists or abs(r.result.factor) >= SENTIMENT_THRESHOLD)
        return Sieve((rule for rule in strong if not rule.decides), self.program)

    def first_firing(self, word: str) -> Firing | None:
        """The first rule that gives the word a value, whatever its `word` line says."""
        return self._fire(self._deciding, word) or self._fire(self._leaning, word)

    def firing(self, rule: Rule, word: str) -> Firing | None:
        """What this one rule makes of the word, if it gives it a value."""
        for match in self._matches(rule, self.scan(word)):
            if evidence := self._evaluate(rule, match, word):
                return Firing(rule, evidence, match)
        return None

    def fits(self, rule: Rule, word: str) -> bool:
        """Whether the rule's pattern and types match, whatever comes of it."""
        return bool(self._matches(rule, self.scan(word)))

    def _matches(self, rule: Rule, scan: Scan) -> list[Match]:
        found = matches(rule, scan)
        return [] if found and rule.when and self.analyser.type_of(scan.word) not in rule.when else found

    def _fire(self, rules: Sieve, word: str) -> Firing | None:
        for rule in rules.possible(word):
            if firing := self.firing(rule, word):
                return firing
        return None

    def _evaluate(self, rule: Rule, match: Match, word: str) -> Evidence | None:
        """The rule's result, or None where it rests on a part that has no known polarity."""
        value = rule.result.factor
        for name in rule.result.lists:
            value *= max((m.weights[name] for m in match.morphemes if name in m.weights), key=abs, default=1.0)
        support = [_labelled(rule, morpheme.text, morpheme.weights) for morpheme in match.morphemes]
        if rule.result.variables:
            part = "".join(match.variables[name] for name in rule.result.variables)
            # Only a shorter stretch of the word goes through the rules again, which bounds the recursion.
            score = self._part_score(part) if part != word and part in word else self.stated_score(part) or None
            if score is None:
                return None
            value *= score
            support.append((part, score))
        return Evidence("rule", clamp(value) + 0.0, note=rule.text, place=rule.place, support=tuple(support))

    def _score_part(self, part: str) -> float | None:
        """A part that is decided to be 0 is known, and makes the whole 0; a merely neutral one is not."""
        if decision := self.decision(part):
            return decision.value
        if part not in self.program.words:
            if len(part) > 1 and (value := self.read_part(part)) is not None:
                return value
            if lean := self.rule_lean(part):
                return lean.value or None
        return self.stated_score(part) or None

    def stated_score(self, part: str) -> float:
        """What the rules say of this very word or morpheme, without composing; 0 for a neutral or unknown one."""
        if part in self._corrected:
            return self._corrected[part]
        if listing := self.program.words.get(part):
            return listing.score if listing.decides or abs(listing.score) >= SENTIMENT_THRESHOLD else 0.0
        weight = self.program.members(names.POSITIVE).get(part, 0) - self.program.members(names.NEGATIVE).get(part, 0)
        return self.program.tuned.morpheme_strength * weight


def _labelled(rule: Rule, text: str, weights: dict[str, float]) -> tuple[str, float]:
    name = next(name for step in rule.pattern for name in step.names if name in weights)
    return (text if name.startswith('"') else f"{text} ({name})"), weights[name]
