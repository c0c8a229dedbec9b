"""Runs the phrase and clause rules over one clause.

The rules see only the clause's characters in the alphabet, so the result is a plan that holds for any words of
those kinds, and can be remembered.
"""

import re
from collections.abc import Sequence
from functools import cached_property, reduce
from operator import or_

from msgspec import Struct

from lexc.runtime.engine.sentences.alphabet import BY_SIDE, HANDED_ON, STOP, Alphabet, Nature
from lexc.runtime.engine.sentences.expressions import expression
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
    def __init__(self, rule: SentenceRule, alphabet: Alphabet) -> None:
        self.rule, self._alphabet = rule, alphabet
        self.weights = [(step + 1, alphabet.spelled(rule.pattern[step].names)) for step in rule.weights]
        self.codes = {side: alphabet.phrase_code(nature, rule.becomes) for side, nature in BY_SIDE.items()}
        self.first_group, self.last_group = rule.focus[0] + 1, rule.focus[1]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(expression(self.rule, self._alphabet))


class Combiner(dict[str, Plan | None]):
    """The plan of each clause, or None where no rule applies. `explains` keeps what only an explanation needs."""

    def __init__(self, rules: Sequence[SentenceRule], alphabet: Alphabet, strongest: float) -> None:
        super().__init__()
        self._alphabet, self._strongest, self._sides = alphabet, strongest, alphabet.sides
        self._handed_on, self._stops = alphabet.members.get(HANDED_ON, {}), alphabet.members[STOP]
        self._rules = [_Compiled(rule, alphabet) for rule in sorted(rules, key=lambda rule: rule.kind == "clause")]
        self._count = len(self._rules)
        # A rule is tried only on a clause that has a unit for each of its rarest steps. Each such step has a bit.
        self._needs = dict.fromkeys(alphabet.codes, 0)
        for number, compiled in enumerate(self._rules):
            needed = [alphabet.spelled(step.names) for step in compiled.rule.pattern if takes_a_word(step)]
            needed.sort(key=lambda members: (alphabet.phrase_code(BY_SIDE[0]) in members, len(members)))
            for slot in range(_NEEDS_CHECKED):
                bit = 1 << slot * self._count + number
                for member in needed[min(slot, len(needed) - 1)]:
                    self._needs[max(member, key=alphabet.rarity) if len(member) > 1 else member] |= bit

    def __missing__(self, clause: str) -> Plan | None:
        if len(self) >= _REMEMBERED:
            self.clear()
        plan = self[clause] = self.plan(clause)
        return plan

    def compile_all(self) -> None:
        for compiled in self._rules:
            _ = compiled.pattern

    def plan(self, clause: str, explains: bool = False) -> Plan | None:
        """The first rule that matches is applied, at its leftmost match, and then the rules begin again."""
        if not (pending := self._possible(clause)):
            return None
        shift = clause[0] in self._handed_on
        items: list[int | Phrase] = list(range(-shift, len(clause) - shift))
        scalings: list[Scaling] = []
        hands_on, handed, handing, changed = "", None, None, False
        while pending:
            bit = pending & -pending
            pending ^= bit
            compiled = self._rules[bit.bit_length() - 1]
            rule, match = compiled.rule, compiled.pattern.search(clause)
            if match is None:
                continue
            if rule.kind == "phrase":
                while match:
                    start, end = match.start(compiled.first_group), match.end(compiled.last_group)
                    if phrase := self._phrase(compiled, bit, match, items, start, end, explains):
                        items[start:end] = (phrase,)
                        clause = clause[:start] + compiled.codes[phrase.side] + clause[end:]
                        pending, changed = self._possible(clause), True
                        break
                    match = compiled.pattern.search(clause, match.start() + 1)
            elif rule.scope != "next":
                factor = rule.factor * _weight(compiled, match, items)
                scalings.append(Scaling(rule, factor, _span(items, *match.span())))
            elif not hands_on and clause[-1] not in self._stops:
                hands_on = self._alphabet.phrase_code(Nature({HANDED_ON}), rule.becomes)
                handed, handing = _span(items, *match.span(0 if rule.target is None else rule.target + 1)), rule
        if not (changed or scalings or hands_on):
            return None
        return Plan(tuple([item for item in items if type(item) is Phrase]), tuple(scalings), hands_on, handed, handing)

    def _possible(self, clause: str) -> int:
        met: int = reduce(or_, map(self._needs.__getitem__, clause))
        return met >> 2 * self._count & met >> self._count & met

    def _phrase(
        self,
        compiled: _Compiled,
        bit: int,
        match: re.Match[str],
        items: list[int | Phrase],
        start: int,
        end: int,
        explains: bool,
    ) -> Phrase | None:
        rule, first, last = compiled.rule, items[start], items[end - 1]
        # A rule that leaves the clause as long as it was could otherwise go on for ever.
        earlier = first.rules if end - start == 1 and isinstance(first, Phrase) else 0
        if earlier & bit:
            return None
        factor = rule.factor * _weight(compiled, match, items) if rule.weights else rule.factor
        source, side = None, 0 if rule.becomes else 1
        inner = None
        if rule.source is not None:
            at = match.start(rule.source + 1)
            if not (side := self._sides.get(match[rule.source + 1], 0)):
                return None
            if isinstance(inner := items[at], Phrase):
                source, side = inner.source, side if inner.factor > 0 else -side
                factor *= inner.factor
            else:
                source = inner
        if abs(factor) > self._strongest:
            factor = clamp(factor, self._strongest)
        phrase = Phrase(
            first if isinstance(first, int) else first.first,
            last + 1 if isinstance(last, int) else last.end,
            side if factor > 0 else -side if factor else 0,
            source,
            factor,
            earlier | bit,
        )
        if explains:
            _explain(phrase, rule, match, items, items[start:end])
        return phrase


def _weight(compiled: _Compiled, match: re.Match[str], items: list[int | Phrase]) -> float:
    """The product, over the steps that the result names, of the largest weight that each matched."""
    product = 1.0
    for group, weights in compiled.weights:
        start, end = match.span(group)
        if end - start > 1 and match[group] in weights:
            product *= weights[match[group]]
        elif end - start == 1:
            product *= item.factor if isinstance(item := items[start], Phrase) else weights[match[group]]
        elif end > start:
            product *= max(
                [
                    item.factor if isinstance(item, Phrase) else weights.get(code, 1.0)
                    for item, code in zip(items[start:end], match[group], strict=True)
                ],
                key=abs,
            )
    return product


def _span(items: list[int | Phrase], start: int, end: int) -> Span:
    first, last = items[start], items[end - 1]
    return first if isinstance(first, int) else first.first, last + 1 if isinstance(last, int) else last.end


def _explain(
    phrase: Phrase, rule: SentenceRule, match: re.Match[str], items: list[int | Phrase], inside: list[int | Phrase]
) -> None:
    spans = {step: _span(items, *match.span(step + 1)) for step in range(len(rule.pattern)) if match[step + 1]}
    named = (step for step in spans if rule.pattern[step].kind == "units" and step not in (rule.source, rule.target))
    inner = [item for item in inside if isinstance(item, Phrase)]
    phrase.uses = (*(use for item in inner for use in item.uses), Use(rule, tuple(spans[step] for step in named)))
    targets = (spans.get(-1 if rule.target is None else rule.target), *(item.target for item in inner))
    phrase.target = next(filter(None, targets), None)
