"""What the rules made of a text. A score needs only its sums, so the rest is unpacked when it is asked for."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from lexc.runtime.engine.kernels import combining, joining
from lexc.runtime.engine.kernels.matching import Edges
from lexc.runtime.engine.kernels.rows import NONE
from lexc.runtime.engine.sentences.places import Span
from lexc.runtime.engine.sentences.units import Unit
from lexc.runtime.model.sentence_rules import SentenceRule


class Use(Struct, gc=False):
    """One application of a rule. The kernel's `UseRow` says what each field is."""

    rule: SentenceRule
    number: int
    first: int
    end: int
    side: int
    source: int
    factor: float
    target_first: int
    target_end: int
    outer: int
    opening: int
    handing: int
    earlier: int
    stands: bool
    edges: Edges

    @property
    def unit(self) -> int:
        """Where a phrase's value stands."""
        return self.first if self.source == NONE else self.source

    @property
    def is_made(self) -> bool:
        """Whether a phrase owes its value to its rules, and to no sentiment word."""
        return self.source == NONE

    @property
    def matched(self) -> Span:
        """All that the pattern took in its own clause."""
        return max(int(self.edges[0]), self.opening), int(self.edges[len(self.rule.pattern)])

    def operators(self) -> Iterator[Span]:
        """The words that the rule named, other than its opinion and its target."""
        rule, edges = self.rule, self.edges.tolist()
        for at, step in enumerate(rule.pattern):
            if step.kind == "units" and at not in (rule.source, rule.target) and edges[at] < edges[at + 1]:
                yield edges[at], edges[at + 1]


class Reading:
    def __init__(
        self,
        rows: joining.UnitRows,
        words: int,
        use_rows: combining.UseRows,
        totals: combining.Totals,
        units: Mapping[int, Unit],
        rules: Sequence[SentenceRule],
    ) -> None:
        self.rows = rows
        """With one more than the text has units."""
        self.words = words
        """How many of the tokens were words."""
        self.use_count, self.total, self.size, self.lean, self.positive, self.negative = totals
        self._use_rows, self.numbered, self._rules = use_rows, units, rules

    @property
    def use_rows(self) -> combining.UseRows:
        return self._use_rows[: self.use_count]

    @cached_property
    def units(self) -> list[Unit]:
        return [*map(self.numbered.__getitem__, self.rows["number"][:-1].tolist())]

    @cached_property
    def values(self) -> list[float]:
        """For each unit, the value of the opinion that stands there, or 0."""
        values: list[float] = self.rows["value"][:-1].tolist()
        return values

    @cached_property
    def cues(self) -> list[float]:
        cues: list[float] = self.rows["cue"][:-1].tolist()
        return cues

    def long_cues(self) -> list[Span]:
        return [(at, at + length) for at, length in enumerate(self.rows["cue_units"].tolist()) if length]

    @cached_property
    def uses(self) -> list[Use]:
        """In the order that they were made."""
        return [Use(self._rules[rule], at, *fields) for at, (rule, *fields) in enumerate(self.use_rows.tolist())]

    def phrases(self) -> list[Use]:
        """Those that no other has taken in, in the order of the text."""
        return sorted((use for use in self.uses if use.stands), key=lambda use: use.first)

    def scalings(self) -> list[Use]:
        """The uses of clause rules that reached some unit."""
        return [use for use in self.uses if use.rule.scope and use.first < use.end]

    def steps(self, phrase: Use) -> list[Use]:
        """The uses that made it, from the inside out."""
        steps, waiting = [], [phrase]
        while waiting:
            steps.append(use := waiting.pop())
            waiting += sorted(self._inside.get(use.number, ()), key=lambda inner: (inner.first, inner.end))
        return steps[::-1]

    @cached_property
    def _inside(self) -> dict[int, list[Use]]:
        inside: dict[int, list[Use]] = {}
        for use in self.uses:
            inside.setdefault(use.outer, []).append(use)
        return inside
