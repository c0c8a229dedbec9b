"""Runs the target rules over one clause.

As with the phrase rules, the result holds for any words of the same kinds, and is remembered.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from lexc.runtime.engine.sentences.alphabet import PLAIN
from lexc.runtime.engine.sentences.expressions import Expressions
from lexc.runtime.engine.sentences.reader import Reader
from lexc.runtime.engine.targets.symbols import CURSOR, Symbols, Tagger
from lexc.runtime.model.sentence_rules import OPINIONS, Step, takes_a_word
from lexc.runtime.model.targets import TargetRule

Spans = tuple[tuple[int, int], ...]
"""Of symbols, counted from the clause's first."""
_Compiled = tuple[TargetRule, Callable[..., re.Match[str] | None]]

LONGEST_CLAUSE = 64
"""In symbols, without its mark."""
_SINGLES: list[Spans] = [((at, at + 1),) for at in range(LONGEST_CLAUSE + 1)]
_REMEMBERED = 100_000


class Aim(Struct, frozen=True, gc=False):
    """What one rule found."""

    rule: TargetRule
    targets: Spans
    rivals: Spans = ()


class Clause(Struct, gc=False):
    """A clause whose words have been joined into names."""

    codes: str
    edges: list[int]
    """Where each of those starts."""
    names: list[Spans]
    """The targets that each stands for: itself, or the members of a list."""
    joins: tuple[TargetRule, ...]
    aims: dict[int, Aim | None]
    """By where the opinion stands. One that a rule made part of a name is missing."""
    topic_rules: list[_Compiled]

    def topic(self) -> Aim | None:
        return _first(self.topic_rules, self.codes, self.names)

    def names_at(self, start: int, end: int) -> Spans:
        """Those that hold any of these symbols, as far as the last of them."""
        names = self.names[max(bisect_right(self.edges, start) - 1, 0) : bisect_left(self.edges, end)]
        return tuple([(first, min(last, end)) for spans in names for first, last in spans if first < end])


class _Rules(NamedTuple):
    joining: list[_Compiled]
    aiming: list[_Compiled]
    of_topics: list[_Compiled]


class Clauses(dict[str, Clause]):
    """What the rules make of each clause. Threads may fill it at once."""

    def __init__(self, reader: Reader, tagger: Tagger) -> None:
        super().__init__()
        self._rules = rules = [_with_cursor(rule) for rule in reader.meanings.program.target_rules]
        self.symbols = Symbols(rules, reader, tagger)
        alphabet = self.symbols.alphabet
        expression, self._sides = Expressions(alphabet).of, alphabet.sides
        self._search = cache(lambda at: re.compile(expression(rules[at])).search)
        self._made = {rule.becomes: alphabet.phrase_code(PLAIN, rule.becomes) for rule in rules if rule.becomes}
        # A rule is tried only on a clause that has a symbol for its rarest step. Each rule has a bit.
        self._needs, self._always = dict.fromkeys(alphabet.codes, 0), 0
        unwritten = {*self._made, *OPINIONS, CURSOR}
        for at, rule in enumerate(rules):
            steps = (step.names for step in rule.pattern if takes_a_word(step) and unwritten.isdisjoint(step.names))
            if (rarest := min(map(alphabet.spelled, steps), key=len, default=None)) is None:
                self._always |= 1 << at
            for member in rarest or ():
                self._needs[max(member, key=alphabet.rarity)] |= 1 << at
        self._possible = lru_cache(_REMEMBERED)(self._with_bits)

    def __missing__(self, codes: str) -> Clause:
        if len(self) >= _REMEMBERED:
            self.clear()
        rules = self._possible(reduce(or_, map(self._needs.__getitem__, codes), self._always))
        clause = self._joined(codes, rules)
        joined, cursor, names = clause.codes, self.symbols.cursor, clause.names
        for at, code in enumerate(joined, 1):
            if code in self._sides:
                aim = _first(rules.aiming, f"{joined[:at]}{cursor}{joined[at:]}", [*names[:at], (), *names[at:]])
                clause.aims[clause.edges[at - 1]] = aim
        self[codes] = clause
        return clause

    def _with_bits(self, bits: int) -> _Rules:
        rules = _Rules([], [], [])
        for at, rule in enumerate(self._rules):
            if bits >> at & 1:
                kind = rules.joining if rule.becomes else rules.of_topics if rule.source is None else rules.aiming
                kind.append((rule, self._search(at)))
        return rules

    def _joined(self, codes: str, rules: _Rules) -> Clause:
        """Each rule has one turn, in which it joins all that it can, from the left."""
        edges, names = [*range(len(codes) + 1)], _SINGLES[: len(codes)]
        joins: tuple[TargetRule, ...] = ()
        for rule, search in rules.joining:
            match = search(codes)
            while match:
                start, end = match.start(rule.focus[0] + 1), match.end(rule.focus[1])
                names[start:end] = [_named(rule.targets, match, names) or _as_one(names, start, end)]
                del edges[start + 1 : end]
                codes = f"{codes[:start]}{self._made[rule.becomes]}{codes[end:]}"
                joins += (rule,)
                # A rule that leaves the clause as long as it was could otherwise go on for ever.
                match = search(codes, match.start() + (end - start == 1))
        return Clause(codes, edges, names, joins, {}, rules.of_topics)


def _first(rules: Iterable[_Compiled], codes: str, names: list[Spans]) -> Aim | None:
    for rule, search in rules:
        if match := search(codes):
            return Aim(rule, _named(rule.targets, match, names), _named(rule.rivals, match, names))
    return None


def _named(steps: Sequence[int], match: re.Match[str], names: list[Spans]) -> Spans:
    """An element that took several words stands for them all as one."""
    found: Spans = ()
    for step in steps:
        start, end = match.span(step + 1)
        if end > start:
            found += _as_one(names, start, end)
    return found


def _as_one(names: list[Spans], start: int, end: int) -> Spans:
    return names[start] if end - start == 1 else ((names[start][0][0], names[end - 1][-1][1]),)


def _with_cursor(rule: TargetRule) -> TargetRule:
    if (source := rule.source) is None:
        return rule
    return replace(
        rule,
        pattern=(*rule.pattern[: source + 1], Step("units", (CURSOR,)), *rule.pattern[source + 1 :]),
        targets=tuple(step + (step > source) for step in rule.targets),
        rivals=tuple(step + (step > source) for step in rule.rivals),
    )
