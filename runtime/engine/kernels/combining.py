"""Runs the phrase and clause rules over a text's units, and adds up the opinions."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.engine.kernels.joining import UnitRows
from lexc.runtime.engine.kernels.machine import Kernel, inner
from lexc.runtime.engine.kernels.matching import (
    MOST_EDGES,
    SLOT,
    Bits,
    Clause,
    Edges,
    Patterns,
    member_at,
    search,
    survey,
)
from lexc.runtime.engine.kernels.rows import NONE, Row, layout

SCOPES = PHRASE, CLAUSE, REST, BEFORE, AFTER, NEXT = range(6)
LONGEST_CLAUSE = 64
"""In units. Cutting a longer one keeps the time linear, however often the rules apply."""


class Effect(Row):
    """What a rule does where it matches. Steps are counted from its pattern's first."""

    factor: float
    scope: int
    first_step: int
    end_step: int
    """These two bound the steps that become one phrase."""
    source: int
    target: int
    side: int
    """That of the opinions which a clause rule multiplies, or 0 for both. For a phrase, 1 if it is an opinion."""
    praising: int
    blaming: int
    neutral: int
    """The codes of what it makes. A unit that is handed on has the last."""


class UseRow(Row):
    """One application of a rule. Places are units of the whole text."""

    rule: int
    first: int
    end: int
    """What a phrase covers, or what a clause rule reached."""
    side: int
    """1 or -1 for a phrase that is an opinion, and 0 for anything else."""
    source: int
    """The unit whose score the factor multiplies. With none, the factor is the value, or a weight."""
    factor: float
    target_first: int
    target_end: int
    """For a rule that hands a unit on, the words that it stands for."""
    outer: int
    """The phrase that has taken this one in."""
    opening: int
    """Where its clause starts. A unit that was handed on to the clause stands just before that..."""
    handing: int
    """...and this use handed it on."""
    earlier: int
    """The phrase that had just the same units before this one."""
    stands: bool
    """Whether it is a phrase of the text's units that no other has taken in."""
    edges: Edges


EFFECT, USE = layout(Effect), layout(UseRow, edges=(np.int64, MOST_EDGES))
UseRows = NDArray[UseRow]
Totals = tuple[int, float, float, float, int, int]
"""The number of uses, or NONE if they need more room; the sums of the opinions, of their sizes and of the cues; and
how many opinions each side has."""


class Results(NamedTuple):
    effects: NDArray[Effect]
    weighings: NDArray[np.int64]
    """For each step whose weight its rule names, a column of `weights`."""
    weights: NDArray[np.float64]
    """With a row for each node."""
    cues: NDArray[np.float64]
    """The weight of each cue, by its node among the words."""
    strongest: float


@Kernel
def combine(units: UnitRows, patterns: Patterns, results: Results, uses: UseRows) -> Totals:
    """Changes the units' values and cues, and fills in the uses. The last unit must end a sentence."""
    slots, met = np.empty(LONGEST_CLAUSE + 3, SLOT), np.empty(patterns.needs.shape[1], np.int64)
    count = _read_clauses(units, patterns, results, slots, met, uses)
    if count == NONE:
        return NONE, 0.0, 0.0, 0.0, 0, 0
    _give_values(units, results, uses[:count])
    _scale(units, patterns, results, uses[:count], np.zeros(len(results.effects), np.int64))
    total = size = lean = 0.0
    positive = negative = 0
    for unit in units:
        total, size, lean = total + unit.value, size + abs(unit.value), lean + unit.cue
        positive, negative = positive + (unit.value > 0), negative + (unit.value < 0)
    return count, float(total), float(size), float(lean), int(positive), int(negative)


@inner
def _read_clauses(
    units: UnitRows, patterns: Patterns, results: Results, slots: Clause, met: Bits, uses: UseRows
) -> int:
    """In each, the first rule that matches is applied, at its leftmost match, and then the rules begin again."""
    count, base, handing = 0, 0, NONE
    while base < len(units):
        end, size = _clause_end(units, patterns, base), 0
        for at in range(base - (handing != NONE), end):
            code = units[at].code if at >= base else results.effects[uses[handing].rule].neutral
            slots[size].code, slots[size].first, slots[size].use = code, at, NONE
            size += 1
        # A spare slot says where the last one ends.
        slots[size].first = end
        survey(patterns, slots[:size], met)
        rule, position, hands_on = 0, 0, NONE
        while count < len(uses):
            use = uses[count]
            rule = search(patterns, slots[:size], met, use.edges, rule, position)
            if rule == NONE:
                break
            effect, steps = results.effects[rule], patterns.starts[rule + 1] - patterns.starts[rule]
            use.rule, use.opening, use.handing, use.first, use.end, use.side = rule, base, handing, base, end, 0
            use.source = use.target_first = use.target_end = use.outer = use.earlier = NONE
            use.factor = effect.factor * _weight(patterns, results, slots[:size], uses, use)
            first, last = use.edges[effect.first_step], use.edges[effect.end_step]
            if effect.scope == PHRASE and not _is_phrase(patterns, results, slots, uses, use):
                position = use.edges[0] + 1
                continue
            rule, position = rule + 1, 0
            if effect.scope == NEXT and (hands_on != NONE or patterns.letters[slots[size - 1].code].is_stop):
                continue
            for step in range(steps + 1):
                use.edges[step] = slots[use.edges[step]].first
            if effect.scope == PHRASE:
                size = _put_in_place(effect, slots[: size + 1], first, last, uses, count)
                survey(patterns, slots[:size], met)
                rule = 0
            elif effect.scope == NEXT:
                first, last = (0, steps) if effect.target == NONE else (effect.target, effect.target + 1)
                _aim(uses, use, use.edges[first], use.edges[last])
                hands_on, use.end = count, base
            count += 1
        else:
            return NONE
        base, handing = end, hands_on
    return count


@inner
def _clause_end(units: UnitRows, patterns: Patterns, base: int) -> int:
    for at in range(base, min(base + LONGEST_CLAUSE + 1, len(units))):
        if patterns.letters[units[at].code].is_pause:
            return at + 1
    for at in range(base + LONGEST_CLAUSE, base + LONGEST_CLAUSE // 2 - 1, -1):
        if patterns.letters[units[at].code].is_plain:
            return at + 1
    return base + LONGEST_CLAUSE


@inner
def _weight(patterns: Patterns, results: Results, clause: Clause, uses: UseRows, use: UseRow) -> float:
    """The product, over the steps that the result names, of the largest weight that each matched."""
    product, first = 1.0, patterns.starts[use.rule]
    for step in range(first, patterns.starts[use.rule + 1]):
        at, end = use.edges[step - first], use.edges[step - first + 1]
        if results.weighings[step] == NONE or at == end:
            continue
        largest = 0.0
        while at < end:
            node, made = member_at(patterns, clause, patterns.steps[step], at), clause[at].use
            weight = results.weights[node, results.weighings[step]] if made == NONE else uses[made].factor
            largest = weight if abs(weight) > abs(largest) else largest
            at += patterns.runs[node].length
        product *= largest
    return product


@inner
def _is_phrase(patterns: Patterns, results: Results, slots: Clause, uses: UseRows, use: UseRow) -> bool:
    """Whether a match makes one. If so, the use gets its source, its factor and its side."""
    effect = results.effects[use.rule]
    first = use.edges[effect.first_step]
    # A rule that leaves the clause as long as it was could otherwise go on for ever.
    use.earlier = earlier = slots[first].use if use.edges[effect.end_step] == first + 1 else NONE
    while earlier != NONE:
        if uses[earlier].rule == use.rule:
            return False
        earlier = uses[earlier].earlier
    side = effect.side
    if effect.source != NONE:
        at = use.edges[effect.source]
        side = patterns.letters[slots[at].code].side if use.edges[effect.source + 1] == at + 1 else 0
        if not side:
            return False
        use.source = slots[at].first
        if slots[at].use != NONE:
            inside = uses[slots[at].use]
            use.source, side = inside.source, side if inside.factor > 0 else -side
            use.factor *= inside.factor
    use.factor = max(-results.strongest, min(results.strongest, use.factor))
    use.side = side if use.factor > 0 else -side if use.factor else 0
    return True


@inner
def _put_in_place(effect: Effect, slots: Clause, first: int, end: int, uses: UseRows, number: int) -> int:
    """Replaces some slots with the phrase that was made of them, and gives the clause's new length."""
    use = uses[number]
    use.first, use.end = max(slots[first].first, use.opening), slots[end].first
    if effect.target != NONE and use.edges[effect.target] < use.edges[effect.target + 1]:
        _aim(uses, use, use.edges[effect.target], use.edges[effect.target + 1])
    for at in range(first, end):
        if slots[at].use != NONE:
            inside = uses[slots[at].use]
            inside.outer = number
            if use.target_first == NONE:
                use.target_first, use.target_end = inside.target_first, inside.target_end
    slots[first].code = effect.praising if use.side > 0 else effect.blaming if use.side else effect.neutral
    slots[first].use = number
    for at in range(end, len(slots)):
        slots[first + 1 + at - end] = slots[at]
    return len(slots) - (end - first)


@inner
def _aim(uses: UseRows, use: UseRow, first: int, end: int) -> None:
    if first < use.opening:
        first, end = uses[use.handing].target_first, uses[use.handing].target_end
    use.target_first, use.target_end = first, end


@inner
def _give_values(units: UnitRows, results: Results, uses: UseRows) -> None:
    """A long cue or a phrase speaks for all of its units."""
    for at in range(len(units)):
        for under in range(at, min(at + units[at].cue_units, len(units))):
            units[under].cue = results.cues[units[at].cue_node] if under == at else 0.0
    for use in uses:
        use.stands = (
            results.effects[use.rule].scope == PHRASE and use.outer == NONE and use.first < use.end < len(units)
        )
        if use.stands:
            value = use.factor if use.source == NONE else use.factor * units[use.source].value
            for at in range(use.first, use.end):
                units[at].value = units[at].cue = 0.0
            units[use.first if use.source == NONE else use.source].value = value if use.side else 0.0


@inner
def _scale(units: UnitRows, patterns: Patterns, results: Results, uses: UseRows, reached: NDArray[np.int64]) -> None:
    """Applies the clause rules. Each multiplies an opinion once at most."""
    sentence_start = sentence_end = 0
    for use in uses:
        effect = results.effects[use.rule]
        if effect.scope == PHRASE or effect.scope == NEXT:
            continue
        while sentence_end < use.end:
            sentence_start = sentence_end
            while not patterns.letters[units[sentence_end].code].is_stop:
                sentence_end += 1
            sentence_end += 1
        if effect.scope == BEFORE:
            use.first, use.end = sentence_start, use.edges[0]
        elif effect.scope != CLAUSE:
            use.first = use.edges[patterns.starts[use.rule + 1] - patterns.starts[use.rule]]
            use.end = sentence_end if effect.scope == AFTER else use.end
        use.first = max(use.first, reached[use.rule])
        for at in range(use.first, use.end):
            unit, reached[use.rule] = units[at], use.end
            if unit.value and unit.value * effect.side >= 0:
                unit.value *= use.factor
            if unit.cue and unit.cue * effect.side >= 0:
                # A cue that a rule would reverse tells nothing.
                unit.cue *= max(use.factor, 0.0)
