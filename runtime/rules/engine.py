"""Runs a program's `word` lines, rules and shapes on one word at a time."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from lexc.runtime.evidence.record import Evidence, clamp
from lexc.runtime.rules import program as names
from lexc.runtime.rules.matcher import Matcher, Scan
from lexc.runtime.rules.patterns import Match, matches
from lexc.runtime.rules.program import Program, Rule
from lexc.runtime.structure.analyser import Analyser
from lexc.runtime.structure.model import WORD_LENGTH

SENTIMENT_THRESHOLD = 0.2
"""A leaning score smaller than this is a connotation, and makes no sentiment word."""
_BARE_MORPHEME_STRENGTH = 0.6
_REMEMBERED_WORDS = 1 << 16


class Firing(NamedTuple):
    rule: Rule
    evidence: Evidence


class Engine:
    """Words must be normalized. `corrected` holds scores that a build put in place of the listed ones."""

    def __init__(self, program: Program, corrected: Mapping[str, float] | None = None) -> None:
        self.program = program
        self._corrected = corrected or {}
        self._deciding = _Rules(rule for rule in program.rules if rule.decides)
        self._leaning = _Rules(rule for rule in program.rules if not rule.decides)
        remember = lru_cache(_REMEMBERED_WORDS)
        self.scan = remember(Matcher(program).scan)
        self._part_score = remember(self._score_part)
        self.analyser = Analyser(program, self.scan)

    def decision(self, word: str) -> Evidence | None:
        """What settles the word: its `word ... ->` line, or else the first deciding rule."""
        listing = self.program.words.get(word)
        if listing and listing.decides:
            return Evidence("word", listing.score, place=listing.place)
        firing = self._fire(self._deciding, word)
        return firing.evidence if firing else None

    def listed_lean(self, word: str) -> Evidence | None:
        """What the word's `word ... ~>` line says."""
        listing = self.program.words.get(word)
        return Evidence("word", listing.score, place=listing.place) if listing and not listing.decides else None

    def rule_lean(self, word: str) -> Evidence | None:
        """What the first leaning rule says."""
        firing = self._fire(self._leaning, word)
        return firing.evidence if firing else None

    def first_firing(self, word: str) -> Firing | None:
        """The first rule that gives the word a value, whatever its `word` line says."""
        return self._fire(self._deciding, word) or self._fire(self._leaning, word)

    def fits(self, rule: Rule, word: str) -> bool:
        """Whether the rule's pattern and types match, whatever comes of it."""
        return bool(self._matches(rule, self.scan(word)))

    def _matches(self, rule: Rule, scan: Scan) -> list[Match]:
        found = matches(rule, scan)
        return [] if found and rule.when and self.analyser.type_of(scan.word) not in rule.when else found

    def _fire(self, rules: "_Rules", word: str) -> Firing | None:
        if not rules or len(word) > names.LONGEST_WORD:
            return None
        scan = self.scan(word)
        for rule in rules.possible(scan):
            for match in self._matches(rule, scan):
                if evidence := self._evaluate(rule, match, word):
                    return Firing(rule, evidence)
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
            score = self._part_score(part) if part != word and part in word else self.stated_score(part)
            if not score:
                return None
            value *= score
            support.append((part, score))
        return Evidence("rule", clamp(value), note=rule.text, place=rule.place, support=tuple(support))

    def _score_part(self, part: str) -> float:
        if decision := self.decision(part):
            return decision.value
        if part not in self.program.words and (lean := self.rule_lean(part)):
            return lean.value
        return self.stated_score(part)

    def stated_score(self, part: str) -> float:
        """What the rules say of this very word or morpheme, without composing; 0 for a neutral or unknown one."""
        if part in self._corrected:
            return self._corrected[part]
        if listing := self.program.words.get(part):
            return listing.score if listing.decides or abs(listing.score) >= SENTIMENT_THRESHOLD else 0.0
        weight = self.program.members(names.POSITIVE).get(part, 0) - self.program.members(names.NEGATIVE).get(part, 0)
        return _BARE_MORPHEME_STRENGTH * weight


class _Rules:
    """Rules in order, with a quick test that spares most of them the matching."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules = list(rules)
        self._named = frozenset(name for rule in self._rules for step in rule.pattern for name in step.names)
        self._passing = lru_cache(_REMEMBERED_WORDS)(self._filter)

    def __bool__(self) -> bool:
        return bool(self._rules)

    def possible(self, scan: Scan) -> list[Rule]:
        present = self._named.intersection([name for morpheme in scan.morphemes for name in morpheme.weights])
        return self._passing(present, len(scan.word), len(set(scan.word)) < len(scan.word))

    def _filter(self, present: frozenset[str], length: int, repeats: bool) -> list[Rule]:
        def can_match(rule: Rule) -> bool:
            needed = [step for step in rule.pattern if not step.optional]
            variables = [step.names for step in needed if step.kind == "variable"]
            return (
                len(needed) <= length
                and (not rule.when or length == WORD_LENGTH)
                and (repeats or len(set(variables)) == len(variables))
                and all(step.kind == "variable" or not present.isdisjoint(step.names) for step in needed)
            )

        return [rule for rule in self._rules if can_match(rule)]


def _labelled(rule: Rule, text: str, weights: dict[str, float]) -> tuple[str, float]:
    name = next(name for step in rule.pattern for name in step.names if name in weights)
    return (text if name.startswith('"') else f"{text} ({name})"), weights[name]
