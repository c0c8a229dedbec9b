"""Lets a `rule` or a `shape` take a run of words in a clause, as it would take one long word."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator
from functools import lru_cache

from lexc.runtime.engine.sentences.meanings import NOTHING
from lexc.runtime.engine.sentences.places import unit_edges
from lexc.runtime.engine.sentences.scanning import Scan
from lexc.runtime.engine.sentences.units import Unit, Units
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD, Engine
from lexc.runtime.engine.words.sieve import Needs
from lexc.runtime.model.program import Program, Rule, unanchored

_LONGEST_RUN = 8
"""In units."""
_LONGEST_ECHO = 4
"""In characters: the A of A-not-A."""
_REMEMBERED = 50_000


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
        echo = f"echo{program.rules.index(rule)}"
        distances = range(1, (_LONGEST_ECHO if around[0].repeats else 1) + 1)
        found += f"(?=(?P<{echo}>.))(?:{'|'.join(f'(?<=(?P={echo}).{{{n}}})' for n in distances)})"
    return found


class Runs:
    def __init__(self, engine: Engine, table: Units, clause_ends: Container[str]) -> None:
        self._table, self._clause_ends, self._listed = table, clause_ends, engine.program.words
        self._rules = [Needs(rule, engine.program) for rule in filter(takes_runs, engine.program.rules)]
        triggers = [_trigger(needs.rule, engine.program) for needs in self._rules]
        self._triggers = [re.compile(f"(?={trigger})").finditer for trigger in triggers]
        # Alone, an expression skips to its first character, which a choice among them all could not.
        self._searches = [re.compile(trigger).search for trigger in triggers]
        self._firing = lru_cache(_REMEMBERED)(lambda number, text: engine.firing(self._rules[number].rule, text))

    def taken(self, scan: Scan, tokens: list[str]) -> Scan:
        text = "".join(tokens)
        for search in self._searches:
            if search(text):
                return self._taken(scan)
        return scan

    def _taken(self, scan: Scan) -> Scan:
        units = scan.units
        text = "".join([unit.text for unit in units])
        for number, needs in enumerate(self._rules):
            if hits := [found.start() for found in self._triggers[number](text)]:
                edges = unit_edges(units)
                units = self._with_rule(number, needs, units, {bisect_right(edges, hit) - 1 for hit in hits})
        if units is scan.units or not scan.cues:
            return Scan(units, scan.words, scan.cues)
        # Characters stay where they were, so they say which units each cue now lies over.
        old, new = unit_edges(scan.units), {edge: at for at, edge in enumerate(unit_edges(units))}
        kept = [(new[old[a]], new[old[b]], cue) for a, b, cue in scan.cues if old[a] in new and old[b] in new]
        return Scan(units, scan.words, [cue for cue in kept if not any(u.origin for u in units[cue[0] : cue[1]])])

    def _with_rule(self, number: int, needs: Needs, units: list[Unit], hits: set[int]) -> list[Unit]:
        # A variable at an edge takes as little as it can, and a list as much.
        pattern = needs.rule.pattern
        order = 1 if "variable" in (pattern[0].kind, pattern[-1].kind) else -1
        found: dict[int, tuple[int, Unit]] = {}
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
                    meaning = self._table.meanings.opinion(text, evidence.value) if evidence.value else NOTHING
                    found[first] = end, self._table.made(text, meaning, evidence)
                    used.update(range(first, end))
        if not found:
            return units
        return [found[at][1] if at in found else unit for at, unit in enumerate(units) if at in found or at not in used]

    def _runs(self, needs: Needs, units: list[Unit], hits: set[int]) -> Iterator[tuple[int, int, str]]:
        """Those that hold one of the units at which the rule's trigger was found."""
        for first in sorted({first for hit in hits for first in range(max(hit + 1 - _LONGEST_RUN, 0), hit + 1)}):
            text, is_hit = "", False
            for end, last in enumerate(units[first : first + _LONGEST_RUN], first + 1):
                if last.origin or last.code in self._clause_ends:
                    break
                text, is_hit = text + last.text, is_hit or end - 1 in hits
                if is_hit and end - first > 1 and needs.met_by(text) and text not in self._listed:
                    yield first, end, text
