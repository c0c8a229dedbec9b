"""Runs the target rules over one clause.

The result holds for any words of the same kinds, and is remembered.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from lexc.runtime.engine.sentences.alphabet import PLAIN
from lexc.runtime.engine.sentences.patterns import Match, Patterns
from lexc.runtime.engine.sentences.reader import Reader
from lexc.runtime.engine.targets.symbols import CURSOR, Symbols, Tagger
from lexc.runtime.model.sentence_rules import Step
from lexc.runtime.model.targets import TargetRule

Spans = tuple[tuple[int, int], ...]
"""Of symbols, counted from the clause's first."""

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

    def names_at(self, start: int, end: int) -> Spans:
        """Those that hold any of these symbols, as far as the last of them."""
        names = self.names[max(bisect_right(self.edges, start) - 1, 0) : bisect_left(self.edges, end)]
        return tuple([(first, min(last, end)) for spans in names for first, last in spans if first < end])


class Clauses(dict[str, Clause]):
    """What the rules make of each clause. Threads may fill it at once."""

    def __init__(self, reader: Reader, tagger: Tagger) -> None:
        super().__init__()
        rules = [_with_cursor(rule) for rule in reader.meanings.program.target_rules]
        self.symbols = Symbols(rules, reader, tagger)
        alphabet = self.symbols.alphabet
        self._sides = alphabet.sides
        self._made = {rule.becomes: alphabet.phrase_code(PLAIN, rule.becomes) for rule in rules if rule.becomes}
        self._joining = Patterns([rule for rule in rules if rule.becomes], alphabet)
        self._aiming = Patterns([rule for rule in rules if not rule.becomes and rule.source is not None], alphabet)
        self._of_topics = Patterns([rule for rule in rules if not rule.becomes and rule.source is None], alphabet)

    def __missing__(self, codes: str) -> Clause:
        if len(self) >= _REMEMBERED:
            self.clear()
        clause = self._joined(codes)
        joined, cursor, names = clause.codes, self.symbols.cursor, clause.names
        for at, code in enumerate(joined, 1):
            if code in self._sides:
                aim = _first(self._aiming, f"{joined[:at]}{cursor}{joined[at:]}", [*names[:at], (), *names[at:]])
                clause.aims[clause.edges[at - 1]] = aim
        self[codes] = clause
        return clause

    def topic(self, codes: str) -> Aim | None:
        clause = self[codes]
        return _first(self._of_topics, clause.codes, clause.names)

    def _joined(self, codes: str) -> Clause:
        """Each rule has one turn, in which it joins all that it can, from the left."""
        edges, names = [*range(len(codes) + 1)], _SINGLES[: len(codes)]
        joins: tuple[TargetRule, ...] = ()
        match = self._joining.first(codes)
        while match:
            rule = self._joining.rules[match[-1]]
            start, end = match[rule.focus[0]], match[rule.focus[1]]
            names[start:end] = [_named(rule.targets, match, names) or _as_one(names, start, end)]
            del edges[start + 1 : end]
            codes = f"{codes[:start]}{self._made[rule.becomes]}{codes[end:]}"
            joins += (rule,)
            # A rule that leaves the clause as long as it was could otherwise go on for ever.
            match = self._joining.first(codes, match[-1], match[0] + (end - start == 1))
        return Clause(codes, edges, names, joins, {})


def _first(patterns: Patterns[TargetRule], codes: str, names: list[Spans]) -> Aim | None:
    if not (match := patterns.first(codes)):
        return None
    rule = patterns.rules[match[-1]]
    return Aim(rule, _named(rule.targets, match, names), _named(rule.rivals, match, names))


def _named(steps: Sequence[int], match: Match, names: list[Spans]) -> Spans:
    """An element that took several words stands for them all as one."""
    found: Spans = ()
    for step in steps:
        if match[step] < match[step + 1]:
            found += _as_one(names, match[step], match[step + 1])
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
