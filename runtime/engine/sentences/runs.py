"""Lets a `rule` or a `shape` take a run of words in a clause, as it would take one long word."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from lexc.runtime.engine.kernels.joining import UnitRows
from lexc.runtime.engine.sentences.alphabet import PAUSE
from lexc.runtime.engine.sentences.meanings import NOTHING
from lexc.runtime.engine.sentences.units import Unit, Units
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD, Engine
from lexc.runtime.engine.words.sieve import Needs
from lexc.runtime.model.program import LONGEST_WORD, Program, Rule, unanchored

_LONGEST_RUN = 8
"""In units."""
_LONGEST_ECHO = 4
"""In characters: the A of A-not-A."""
_REMEMBERED = 50_000

_Run = tuple[int, int, Unit]


def takes_runs(rule: Rule) -> bool:
    return not (rule.one_word or rule.when) and sum(not step.optional for step in rule.pattern) > 1


def _trigger(rule: Rule, program: Program) -> str:
    """An expression for a member of the rule's smallest list, and for the echo of a variable around it."""

    def members(at: int) -> list[str]:
        return [unanchored(text).replace(" ", "") for name in rule.pattern[at].names for text in program.members(name)]

    needed = [at for at, step in enumerate(rule.pattern) if step.kind == "lists" and not step.optional]
    if not needed:
        return ""
    at = min(needed, key=lambda at: len(members(at)))
    found = f"(?:{'|'.join(map(re.escape, members(at))) or '(?!)'})"
    around = rule.pattern[max(at - 1, 0) : at + 2]
    is_echoed = len(around) == 3 and around[0].kind == "variable" and around[0].names == around[2].names
    if is_echoed and not around[1].repeat and {*map(len, members(at))} == {1}:
        sizes = range(1, (_LONGEST_ECHO if around[0].repeats else 1) + 1)
        echoes = (rf"(?=(?P<echo{size}>\w{{{size}}}))(?<=(?P=echo{size}).)" for size in sizes)
        found += f"(?:{'|'.join(echoes)})"
    return found


class Runs:
    def __init__(self, engine: Engine) -> None:
        self._listed = engine.program.words
        self._rules = [Needs(rule, engine.program) for rule in filter(takes_runs, engine.program.rules)]
        triggers = [_trigger(needs.rule, engine.program) for needs in self._rules]
        # Alone, an expression skips to its first character, which a choice among them all could not.
        self._searches = [re.compile(trigger).search for trigger in triggers]
        self._firing = lru_cache(_REMEMBERED)(lambda number, text: engine.firing(self._rules[number].rule, text))

    def may_take(self, text: str) -> bool:
        for search in self._searches:  # noqa: SIM110 - every text comes here, and a generator would double the time
            if search(text):
                return True
        return False

    def taken(self, rows: UnitRows, text: str, table: Units) -> UnitRows:
        """`text` is the tokens that were scanned."""
        for number, needs in enumerate(self._rules):
            if places := [*_starts(self._searches[number], text)]:
                hits = set(rows["length"].cumsum().searchsorted(places, "right").tolist())
                if runs := [*self._chosen(number, needs, self._near(rows, hits, table), hits, table)]:
                    rows = _with_runs(rows, runs)
        return rows

    def _near(self, rows: UnitRows, hits: set[int], table: Units) -> dict[int, Unit]:
        """The units that can be in a run with one of the hits."""
        numbers, units = rows["number"], {}
        for hit in hits:
            first = max(hit + 1 - _LONGEST_RUN, 0)
            for at, number in enumerate(numbers[first : hit + _LONGEST_RUN].tolist(), first):
                unit = table.numbered[number]
                if not (unit.origin or PAUSE in unit.nature):
                    units[at] = unit
        return units

    def _chosen(
        self, number: int, needs: Needs, units: dict[int, Unit], hits: set[int], table: Units
    ) -> Iterator[_Run]:
        # A variable at an edge takes as little as it can, and a list as much.
        pattern = needs.rule.pattern
        order = 1 if "variable" in (pattern[0].kind, pattern[-1].kind) else -1
        used: set[int] = set()
        for first, end, text in sorted(self._runs(needs, units, hits), key=lambda run: order * (run[1] - run[0])):
            firing = self._firing(number, text) if used.isdisjoint(range(first, end)) else None
            if firing and (needs.rule.decides or not 0 < abs(firing.evidence.value) < SENTIMENT_THRESHOLD):
                morphemes, evidence = firing.match.morphemes, firing.evidence
                # A `rule` skips other characters between its morphemes, but takes no word beyond them.
                if needs.rule.kind == "shape" or (
                    morphemes[0].start < len(units[first].text)
                    and morphemes[-1].end > len(text) - len(units[end - 1].text)
                ):
                    meaning = table.meanings.opinion(text, evidence.value) if evidence.value else NOTHING
                    yield first, end, table.made(text, meaning, evidence)
                    used.update(range(first, end))

    def _runs(self, needs: Needs, units: dict[int, Unit], hits: set[int]) -> Iterator[tuple[int, int, str]]:
        """Those that hold one of the units at which the rule's trigger was found."""
        for first in sorted(units):
            text, is_hit = "", False
            for last in range(first, first + _LONGEST_RUN):
                if last not in units:
                    break
                text, is_hit = text + units[last].text, is_hit or last in hits
                if is_hit and last > first and needs.met_by(text) and text not in self._listed:
                    yield first, last + 1, text


def _starts(search: Callable[[str, int], re.Match[str] | None], text: str) -> Iterator[int]:
    """Of all matches, overlapping ones too."""
    at = 0
    while at < len(text) and (found := search(text, at)):
        yield found.start()
        at = found.start() + 1


def _with_runs(rows: UnitRows, runs: list[_Run]) -> UnitRows:
    is_kept, cue_units = np.ones(len(rows), bool), rows["cue_units"]
    for first, end, unit in runs:
        row = unit.as_row()
        row.length = rows["length"][first:end].sum()
        rows[first], is_kept[first + 1 : end] = row, False
        # A cue cannot lie over a run.
        before = cue_units[max(first - LONGEST_WORD, 0) : first][::-1]
        before[before > np.arange(1, len(before) + 1)] = 0
    return rows[is_kept]
