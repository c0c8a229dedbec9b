"""Matches one rule's pattern against a scanned word, in polynomial time."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from lexc.runtime.engine.words.matcher import Morpheme, Scan
from lexc.runtime.model.program import Element, Rule, lists_seen

Pattern = tuple[Element, ...]


class Match(NamedTuple):
    morphemes: tuple[Morpheme, ...]
    variables: dict[str, str]


def matches(rule: Rule, scan: Scan) -> list[Match]:
    """The ways in which the rule matches the whole word, longest morphemes first."""
    if scan.word in rule.exceptions:
        return []
    if rule.kind == "shape":
        return _match_shape(rule.pattern, scan)
    states, sequence = start_states(rule.pattern), scan.sequence(lists_seen(rule))
    for morpheme in sequence:
        states = advance(rule.pattern, states, morpheme.weights)
        if not states:
            return []
    return [Match(tuple(sequence), {})] if sequence and len(rule.pattern) in states else []


def start_states(pattern: Pattern) -> frozenset[int]:
    """A state is the index of the next element; the pattern's length is the accepting state."""
    return frozenset(_skipping_optional(pattern, 0))


def advance(pattern: Pattern, states: frozenset[int], lists: Collection[str]) -> frozenset[int]:
    """The states after one morpheme that belongs to `lists`."""
    following: set[int] = set()
    for state in states:
        if state < len(pattern) and any(name in lists for name in pattern[state].names):
            following.update(_skipping_optional(pattern, state + 1))
            if pattern[state].repeats:
                following.add(state)
    return frozenset(following)


def _skipping_optional(pattern: Pattern, state: int) -> Iterator[int]:
    yield state
    while state < len(pattern) and pattern[state].optional:
        state += 1
        yield state


# A partial match of a shape is known by its position and its variables, so equal ones merge.
_Bindings = tuple[tuple[str, str], ...]
_Partials = dict[tuple[int, _Bindings], tuple[Morpheme, ...]]


def _match_shape(pattern: Pattern, scan: Scan) -> list[Match]:
    partials: _Partials = {(0, ()): ()}
    for element in pattern:
        step = _take_variable if element.kind == "variable" else _take_morphemes
        partials = step(element, partials, scan)
        if scan.opaque:
            partials = {key: taken for key, taken in partials.items() if not scan.splits_opaque(key[0])}
        if not partials:
            return []
    return [Match(taken, dict(bound)) for (end, bound), taken in partials.items() if end == len(scan.word)]


def _take_variable(element: Element, partials: _Partials, scan: Scan) -> _Partials:
    name, word = element.names[0], scan.word
    following: _Partials = {}
    for (start, bound), taken in partials.items():
        if earlier := dict(bound).get(name):
            if word.startswith(earlier, start):
                following.setdefault((start + len(earlier), bound), taken)
        else:
            for end in range(start + 1, (len(word) if element.repeats else min(start + 1, len(word))) + 1):
                following.setdefault((end, (*bound, (name, word[start:end]))), taken)
    return following


def _take_morphemes(element: Element, partials: _Partials, scan: Scan) -> _Partials:
    members = [m for m in scan.morphemes if not m.weights.keys().isdisjoint(element.names)]
    members.reverse()  # The automaton reports short matches first.
    following: _Partials = {}
    frontier = partials
    while frontier:
        reached: _Partials = {}
        for (start, bound), taken in frontier.items():
            for morpheme in members:
                if morpheme.start == start and (morpheme.end, bound) not in following:
                    reached[morpheme.end, bound] = following[morpheme.end, bound] = (*taken, morpheme)
        frontier = reached if element.repeats else {}
    if element.optional:
        for key, taken in partials.items():
            following.setdefault(key, taken)
    return following
