"""Finds rules that can never fire, because earlier ones take every word that they match."""

from collections.abc import Sequence

from lexc.runtime.engine.words.patterns import advance, start_states
from lexc.runtime.model.program import Program, Rule, lists_seen, named_in

# Deciding this can take exponential time. Past the limit, the rule gets the benefit of the doubt.
_MOST_STATES = 500


class Shadows:
    def __init__(self, program: Program) -> None:
        self._program = program

    def over(self, rule: Rule, earlier: Sequence[Rule]) -> list[Rule]:
        """The earlier rules that between them hide `rule`; none if it can fire."""
        rivals = [other for other in earlier if other.kind == rule.kind and not other.exceptions]
        rivals = [other for other in rivals if rule.one_word or not other.one_word]
        rivals = [other for other in rivals if not other.when or (rule.when and set(rule.when) <= set(other.when))]
        if rule.kind == "shape":
            return [other for other in rivals if self._shape_covers(other, rule)][:1]
        # A rival that sees other lists may meet a morpheme that this rule skips.
        return self._sequence_cover(rule, [other for other in rivals if lists_seen(other) == lists_seen(rule)])

    def _shape_covers(self, earlier: Rule, later: Rule) -> bool:
        # A shape whose part has no known score lets the next one try.
        if earlier.result.variables not in ((), later.result.variables) or len(earlier.pattern) != len(later.pattern):
            return False
        return all(
            wide == narrow
            or (
                wide.kind == narrow.kind == "lists"
                and wide.repeat in (narrow.repeat, "*")
                and self._texts(wide.names) >= self._texts(narrow.names)
            )
            for wide, narrow in zip(earlier.pattern, later.pattern, strict=True)
        )

    def _texts(self, names: tuple[str, ...]) -> set[str]:
        return {text for name in names for text in self._program.members(name)}

    def _sequence_cover(self, rule: Rule, rivals: list[Rule]) -> list[Rule]:
        """Runs the rule and its rivals side by side over every sequence, looking for one that only it accepts."""
        if not rivals:
            return []
        seen_lists = lists_seen(rule)
        letters = {
            frozenset(name for name in seen_lists if text in self._program.members(name))
            for text in self._texts(tuple(named_in([rule])))
        }
        start = start_states(rule.pattern), tuple((i, start_states(other.pattern)) for i, other in enumerate(rivals))
        pending = [start]
        seen: set[object] = set()
        hiding: set[int] = set()
        while pending and len(seen) < _MOST_STATES:
            own, others = pending.pop()
            for lists in letters:
                if not (moved := advance(rule.pattern, own, lists)):
                    continue
                alive = tuple(
                    (i, after) for i, states in others if (after := advance(rivals[i].pattern, states, lists))
                )
                if len(rule.pattern) in moved:
                    first = next((i for i, states in alive if len(rivals[i].pattern) in states), None)
                    if first is None:
                        return []
                    hiding.add(first)
                if (moved, alive) not in seen:
                    seen.add((moved, alive))
                    pending.append((moved, alive))
        return [] if pending else [rivals[i] for i in sorted(hiding)]
