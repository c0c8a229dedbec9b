"""Finds where the patterns of sentence rules match a clause."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.engine.kernels.machine import Kernel, inner
from lexc.runtime.engine.kernels.rows import NONE, Row, layout
from lexc.runtime.engine.kernels.trie import ROOT, Trie, child

TAKES, SKIPS, FORBIDS_AHEAD, FORBIDS_BEHIND = range(4)
RULES_IN_A_WORD = 63
NEEDS_CHECKED = 3
MOST_EDGES = 20
"""A pattern has 16 steps at most, and the engine adds up to two."""


class Letter(Row):
    """What a character of the alphabet stands for."""

    side: int
    is_pause: bool
    is_stop: bool
    is_handed_on: bool
    starts_run: bool
    is_plain: bool
    """Whether a long clause may be cut after it."""


class StepRow(Row):
    kind: int
    least: int
    most: int
    members: int
    """A row of `Patterns.holds`: what it takes or forbids, or what stops a gap."""
    at_start: bool
    at_end: bool
    """These two are members that take no unit."""


class Slot(Row):
    """A unit of a clause, or a phrase that has taken the place of some."""

    code: int
    longest: int
    """The node of the longest run that begins here."""
    first: int
    """Its first unit."""
    use: int
    """The application of a rule that made it, if any."""


LETTER, STEP, SLOT = layout(Letter), layout(StepRow), layout(Slot)
Clause = NDArray[Slot]
Edges = NDArray[np.int64]
"""Where each step of a match starts, and then where the last ends."""
Bits = NDArray[np.int64]


class Patterns(NamedTuple):
    letters: NDArray[Letter]
    runs: Trie
    """The members of every list, spelled in the alphabet. The node of a single letter is its code."""
    holds: NDArray[np.bool_]
    """For each set of members, which nodes are in it."""
    needs: Bits
    """For each node, which rules' rarest steps it satisfies. A rule is tried only on a clause that has them all."""
    steps: NDArray[StepRow]
    starts: NDArray[np.int64]
    """The first step of each rule, and then the number of steps."""


@Kernel
def find(patterns: Patterns, text: bytes, rule: int, position: int, found: NDArray[np.int64]) -> int:
    """Gives each row the edges of a match, and last its rule; returns how many it filled. The clause is in UTF-32."""
    codes = np.frombuffer(text, np.int32)[1:]
    clause, met = np.empty(len(codes), SLOT), np.empty(patterns.needs.shape[1], np.int64)
    for at in range(len(codes)):
        clause[at].code = codes[at]
    survey(patterns, clause, met)
    count = 0
    while count < len(found):
        rule = search(patterns, clause, met, found[count], rule, position)
        if rule == NONE:
            break
        found[count, -1], position = rule, found[count, 0] + 1
        count += 1
    return count


@inner
def survey(patterns: Patterns, clause: Clause, met: Bits) -> None:
    """Must come before a search, and again after the clause has changed."""
    for word in range(len(met)):
        met[word] = 0
    for at in range(len(clause)):
        node = clause[at].code
        for following in range(at + 1, len(clause) if patterns.letters[node].starts_run else 0):
            longer = child(patterns.runs, node, clause[following].code)
            if longer == ROOT:
                break
            node = longer
        clause[at].longest = node
        for word in range(len(met)):
            met[word] |= patterns.needs[node, word]


@inner
def search(patterns: Patterns, clause: Clause, met: Bits, edges: Edges, rule: int, position: int) -> int:
    """The leftmost match of `rule` from `position` on, or else of the first later rule that has one."""
    for word in range(rule // RULES_IN_A_WORD, len(met) // NEEDS_CHECKED):
        possible = met[NEEDS_CHECKED * word] & met[NEEDS_CHECKED * word + 1] & met[NEEDS_CHECKED * word + 2]
        number = word * RULES_IN_A_WORD
        while possible:
            while not possible & 1:
                possible, number = possible >> 1, number + 1
            possible ^= 1
            if number >= rule and _matches(patterns, clause, edges, number, position if number == rule else 0):
                return number
    return NONE


@inner
def member_at(patterns: Patterns, clause: Clause, step: StepRow, at: int) -> int:
    """The node of the step's longest member that begins there, or ROOT."""
    node: int = clause[at].longest if at < len(clause) else ROOT
    while node != ROOT and not patterns.holds[step.members, node]:
        node = patterns.runs[node].parent
    return node


@inner
def _matches(patterns: Patterns, clause: Clause, edges: Edges, rule: int, position: int) -> bool:
    first = patterns.starts[rule]
    size, at = patterns.starts[rule + 1] - first, 0
    edges[0], tried = position, NONE
    while at < size and edges[0] < len(clause):
        end = _next_end(patterns, clause, patterns.steps[first + at], edges[at], tried)
        if end != NONE:
            at += 1
            edges[at], tried = end, NONE
        elif at:
            tried = edges[at]
            at -= 1
        else:
            edges[0], tried = edges[0] + 1, NONE
    return bool(at == size)


@inner
def _next_end(patterns: Patterns, clause: Clause, step: StepRow, start: int, tried: int) -> int:
    """Where a step may end, after the end that it last `tried`. An element takes much, and a gap little."""
    if step.kind == TAKES:
        end = start
        for _ in range(step.most):
            # It never gives back part of its longest member, which bounds the ways to match.
            length = patterns.runs[member_at(patterns, clause, step, end)].length
            if not length or NONE < tried <= end + length:
                break
            end += length
        if end > start or (tried != start and (not step.least or _is_at_edge(patterns, clause, step, start))):
            return end
    elif step.kind == SKIPS:
        if tried == NONE:
            return start
        if tried < min(start + step.most, len(clause)) and member_at(patterns, clause, step, tried) == ROOT:
            return tried + 1
    elif tried == NONE and not _is_beside(patterns, clause, step, start):
        return start
    return NONE


@inner
def _is_at_edge(patterns: Patterns, clause: Clause, step: StepRow, at: int) -> bool:
    if step.at_end and (at == len(clause) or patterns.letters[clause[at].code].is_pause):
        return True
    return step.at_start and (at == 0 or patterns.letters[clause[at - 1].code].is_handed_on)


@inner
def _is_beside(patterns: Patterns, clause: Clause, step: StepRow, at: int) -> bool:
    """Whether what a step forbids is there."""
    if _is_at_edge(patterns, clause, step, at):
        return True
    if step.kind == FORBIDS_AHEAD:
        return member_at(patterns, clause, step, at) != ROOT
    # The last node is a longest one.
    for start in range(max(at - patterns.runs[len(patterns.runs) - 1].length, 0), at):
        node = clause[start].longest
        while patterns.runs[node].length > at - start:
            node = patterns.runs[node].parent
        if patterns.runs[node].length == at - start and patterns.holds[step.members, node]:
            return True
    return False
