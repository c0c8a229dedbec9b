"""Runs the target rules over one clause.

As with the phrase rules, the result holds for any words of the same kinds, and is remembered.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from lexc.runtime.engine.sentences.alphabet import PLAIN
from lexc.runtime.engine.sentences.expressions import Expressions
from lexc.runtime.engine.sentences.reader import Reader
from lexc.runtime.engine.targets.symbols import CURSOR, Symbols, Tagger
from lexc.runtime.model.sentence_rules import Step
from lexc.runtime.model.targets import TargetRule

Spans = tuple[tuple[int, int], ...]
"""Of symbols, counted from the clause's first."""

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
    joins: list[TargetRule]
    aims: dict[int, Aim | None]
    """By where the opinion stands. One that a rule made part of a name is missing."""

    def names_at(self, start: int, end: int) -> Spans:
        """Those that hold any of these symbols."""
        words = zip(self.names, pairwise(self.edges), strict=True)
        return tuple(span for spans, (first, last) in words if first < end and start < last for span in spans)


_Search = Callable[..., re.Match[str] | None]


class Clauses(dict[str, Clause]):
    """What the rules make of each clause. Threads may fill it at once."""

    def __init__(self, reader: Reader, tagger: Tagger) -> None:
        super().__init__()
        rules = reader.meanings.program.target_rules
        searched = [_with_cursor(rule) for rule in rules]
        self.symbols = Symbols(searched, reader, tagger)
        alphabet = self.symbols.alphabet
        expression, self._sides = Expressions(alphabet).of, alphabet.sides
        compiled = [(rule, re.compile(expression(rule)).search) for rule in searched]
        self._joining = [
            (rule, search, alphabet.phrase_code(PLAIN, rule.becomes)) for rule, search in compiled if rule.becomes
        ]
        self._aiming = [(rule, search) for rule, search in compiled if rule.source is not None]
        self._of_topics = [(rule, search) for rule, search in compiled if rule.source is None and not rule.becomes]

    def __missing__(self, codes: str) -> Clause:
        if len(self) >= _REMEMBERED:
            self.clear()
        clause = self._joined(codes)
        joined, cursor = clause.codes, self.symbols.cursor
        for at, code in enumerate(joined, 1):
            if code in self._sides:
                names = [*clause.names[:at], (), *clause.names[at:]]
                clause.aims[clause.edges[at - 1]] = _first(self._aiming, f"{joined[:at]}{cursor}{joined[at:]}", names)
        self[codes] = clause
        return clause

    def topic(self, clause: Clause) -> Aim | None:
        return _first(self._of_topics, clause.codes, clause.names)

    def _joined(self, codes: str) -> Clause:
        """Each rule has one turn, in which it joins all that it can, from the left."""
        edges = [*range(len(codes) + 1)]
        names: list[Spans] = [*zip(pairwise(edges))]
        joins = []
        for rule, search, code in self._joining:
            match = search(codes)
            while match:
                start, end = match.start(rule.focus[0] + 1), match.end(rule.focus[1])
                names[start:end] = [_named(rule.targets, match, names) or ((edges[start], edges[end]),)]
                del edges[start + 1 : end]
                codes = f"{codes[:start]}{code}{codes[end:]}"
                joins.append(rule)
                # A rule that leaves the clause as long as it was could otherwise go on for ever.
                match = search(codes, match.start() + (end - start == 1))
        return Clause(codes, edges, names, joins, {})


def _first(rules: Iterable[tuple[TargetRule, _Search]], codes: str, names: list[Spans]) -> Aim | None:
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
            found += names[start] if end - start == 1 else ((names[start][0][0], names[end - 1][-1][1]),)
    return found


def _with_cursor(rule: TargetRule) -> TargetRule:
    if (source := rule.source) is None:
        return rule
    return replace(
        rule,
        pattern=(*rule.pattern[: source + 1], Step("units", (CURSOR,)), *rule.pattern[source + 1 :]),
        targets=tuple(step + (step > source) for step in rule.targets),
        rivals=tuple(step + (step > source) for step in rule.rivals),
    )
