"""Runs the phrase and clause rules over one clause.

The rules see only the clause's characters in the alphabet, so the result is a plan that holds for any words of
those kinds, and can be remembered.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from lexc.runtime.engine.sentences.alphabet import BY_SIDE, HANDED_ON, STOP, Alphabet, Nature
from lexc.runtime.engine.sentences.expressions import Expressions
from lexc.runtime.model.evidence import clamp
from lexc.runtime.model.sentence_rules import SentenceRule, takes_a_word

Span = tuple[int, int]
"""Units, counted from the clause's first. One that the last clause handed on is at -1."""

_NEEDS_CHECKED = 3
_REMEMBERED = 100_000


class Use(Struct, frozen=True, gc=False):
    """One application of a rule."""

    rule: SentenceRule
    operators: tuple[Span, ...]
    """The words that the rule named, other than its opinion and its target."""


class Phrase(Struct, gc=False):
    first: int
    end: int
    side: int
    """1 or -1 for an opinion, and 0 for anything else."""
    source: int | None
    """The unit whose score the factor multiplies. With none, the factor is the value, or a weight."""
    factor: float
    rules: int
    """A bit for each rule that has made it."""
    uses: tuple[Use, ...] = ()
    target: Span | None = None


_Made = list[Phrase | None]
"""For each character of a clause, the phrase that it now stands for. Beside it, `edges` says where each starts."""


class Scaling(Struct, frozen=True, gc=False):
    rule: SentenceRule
    factor: float
    span: Span


class Plan(Struct, frozen=True, gc=False):
    phrases: tuple[Phrase, ...]
    scalings: tuple[Scaling, ...]
    hands_on: str
    """The character of a unit for the start of the next clause..."""
    handed: Span | None
    """...and the words that it stands for."""
    handing: SentenceRule | None


class _Compiled:
    def __init__(self, rule: SentenceRule, bit: int, alphabet: Alphabet, expressions: Expressions) -> None:
        self.rule, self.bit, self._expressions = rule, bit, expressions
        self.weights = [(step + 1, alphabet.spelled(rule.pattern[step].names)) for step in rule.weights]
        self.codes = {side: alphabet.phrase_code(nature, rule.becomes) for side, nature in BY_SIDE.items()}
        self.first_group, self.last_group = rule.focus[0] + 1, rule.focus[1]
        self.search: Callable[..., re.Match[str] | None] = self._first_search

    def _first_search(self, clause: str) -> re.Match[str] | None:
        """Compiling is slow, and a short command needs few of the rules."""
        self.search = re.compile(self._expressions.of(self.rule)).search
        return self.search(clause)


class Combiner(dict[str, Plan | None]):
    """The plan of each clause, or None where no rule applies. `explains` keeps what only an explanation needs."""

    __slots__ = ("_alphabet", "_count", "_handed_on", "_needs", "_rules", "_sides", "_stops", "_strongest")

    def __init__(self, rules: Sequence[SentenceRule], alphabet: Alphabet, strongest: float) -> None:
        super().__init__()
        self._alphabet, self._strongest, self._sides = alphabet, strongest, alphabet.sides
        self._handed_on, self._stops = alphabet.members.get(HANDED_ON, {}), alphabet.members[STOP]
        # A set of rules is a number. The first rule has the highest bit, which is the quickest to find.
        last_first = sorted(rules, key=lambda rule: rule.kind == "clause")[::-1]
        expressions = Expressions(alphabet)
        self._rules = [_Compiled(rule, 1 << at, alphabet, expressions) for at, rule in enumerate(last_first)]
        self._count = len(self._rules)
        # A rule is tried only on a clause that has a unit for each of its rarest steps. Each such step has a bit.
        self._needs = dict.fromkeys(alphabet.codes, 0)
        for compiled in self._rules:
            needed = [alphabet.spelled(step.names) for step in compiled.rule.pattern if takes_a_word(step)]
            needed.sort(key=lambda members: (alphabet.phrase_code(BY_SIDE[0]) in members, len(members)))
            for slot in range(_NEEDS_CHECKED):
                bit = compiled.bit << slot * self._count
                for member in needed[min(slot, len(needed) - 1)]:
                    self._needs[max(member, key=alphabet.rarity) if len(member) > 1 else member] |= bit

    def __missing__(self, clause: str) -> Plan | None:
        if len(self) >= _REMEMBERED:
            self.clear()
        plan = self[clause] = self.plan(clause)
        return plan

    def plan(self, clause: str, explains: bool = False) -> Plan | None:
        """The first rule that matches is applied, at its leftmost match, and then the rules begin again."""
        pending = self._possible(clause)
        edges: list[int] = []
        made: _Made = []
        scalings: tuple[Scaling, ...] = ()
        hands_on, handed, handing = "", None, None
        while pending:
            compiled = self._rules[pending.bit_length() - 1]
            pending ^= compiled.bit
            if (match := compiled.search(clause)) is None:
                continue
            if not edges:
                shift = clause[0] in self._handed_on
                edges, made = [*range(-shift, len(clause) + 1 - shift)], [None] * len(clause)
            rule = compiled.rule
            if rule.kind == "phrase":
                while match:
                    start, end = match.start(compiled.first_group), match.end(compiled.last_group)
                    if phrase := self._phrase(compiled, match, edges, made, start, end):
                        phrase.target = _target(rule, match, edges, made[start:end])
                        if explains:
                            _explain(phrase, rule, match, edges, made[start:end])
                        made[start:end] = (phrase,)
                        del edges[start + 1 : end]
                        clause = f"{clause[:start]}{compiled.codes[phrase.side]}{clause[end:]}"
                        pending = self._possible(clause)
                        break
                    match = compiled.search(clause, match.start() + 1)
            elif rule.scope != "next":
                factor = rule.factor * _weight(compiled, match, made) if rule.weights else rule.factor
                scalings += (Scaling(rule, factor, _span(match, 0, edges)),)
            elif not hands_on and clause[-1] not in self._stops:
                hands_on = self._alphabet.phrase_code(Nature({HANDED_ON}), rule.becomes)
                handed, handing = _span(match, 0 if rule.target is None else rule.target + 1, edges), rule
        if edges and ((phrases := (*filter(None, made),)) or scalings or hands_on):
            return Plan(phrases, scalings, hands_on, handed, handing)
        return None

    def _possible(self, clause: str) -> int:
        needs, met = self._needs, 0
        for code in clause:
            met |= needs[code]
        return met >> 2 * self._count & met >> self._count & met

    def _phrase(
        self, compiled: _Compiled, match: re.Match[str], edges: list[int], made: _Made, start: int, end: int
    ) -> Phrase | None:
        rule, rules = compiled.rule, compiled.bit
        # A rule that leaves the clause as long as it was could otherwise go on for ever.
        if end - start == 1 and (earlier := made[start]):
            if earlier.rules & rules:
                return None
            rules |= earlier.rules
        factor = rule.factor * _weight(compiled, match, made) if rule.weights else rule.factor
        source, side = None, 0 if rule.becomes else 1
        if rule.source is not None:
            if not (side := self._sides.get(match[rule.source + 1], 0)):
                return None
            if inner := made[at := match.start(rule.source + 1)]:
                source, side = inner.source, side if inner.factor > 0 else -side
                factor *= inner.factor
            else:
                source = edges[at]
        if abs(factor) > self._strongest:
            factor = clamp(factor, self._strongest)
        return Phrase(edges[start], edges[end], side if factor > 0 else -side if factor else 0, source, factor, rules)


def _weight(compiled: _Compiled, match: re.Match[str], made: _Made) -> float:
    """The product, over the steps that the result names, of the largest weight that each matched."""
    product = 1.0
    for group, weights in compiled.weights:
        start, end = match.span(group)
        if end - start == 1:
            product *= phrase.factor if (phrase := made[start]) else weights[match[group]]
        elif match[group] in weights:
            product *= weights[match[group]]
        elif end > start:
            product *= max(_member_weights(match[group], made[start:end], weights), key=abs)
    return product


def _member_weights(codes: str, made: _Made, weights: dict[str, float]) -> Iterator[float]:
    """Of the members that a repeated element took, any of which may be several units long."""
    at = 0
    while at < len(codes):
        end = next((end for end in range(len(codes), at, -1) if codes[at:end] in weights), at + 1)
        yield phrase.factor if (phrase := made[at]) else weights.get(codes[at:end], 1.0)
        at = end


def _span(match: re.Match[str], group: int, edges: list[int]) -> Span:
    return edges[match.start(group)], edges[match.end(group)]


def _target(rule: SentenceRule, match: re.Match[str], edges: list[int], inside: _Made) -> Span | None:
    if rule.target is not None and match[rule.target + 1]:
        return _span(match, rule.target + 1, edges)
    for item in inside:
        if item and item.target:
            return item.target
    return None


def _explain(phrase: Phrase, rule: SentenceRule, match: re.Match[str], edges: list[int], inside: _Made) -> None:
    spans = {step: _span(match, step + 1, edges) for step in range(len(rule.pattern)) if match[step + 1]}
    named = (step for step in spans if rule.pattern[step].kind == "units" and step not in (rule.source, rule.target))
    inner = [*filter(None, inside)]
    phrase.uses = (*(use for item in inner for use in item.uses), Use(rule, tuple(spans[step] for step in named)))
