"""Which runs of tokens are worth putting to the rules: those that begin and end as some rule does."""

from functools import reduce
from operator import or_

from lexc.runtime.rules.engine import Engine


class Frames:
    """Each distinct pair of ends has a bit. A run may match a rule if its first token opens a bit that its last closes."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._opening: dict[str, int] = {}
        self._closing: dict[str, int] = {}
        self.open_ended = 0
        """The bits of rules that end in a variable and score whatever it holds, as 过于X does."""
        bits: dict[object, int] = {}
        for rule in engine.program.rules:
            needed = [step for step in rule.pattern if not step.optional]
            if len(needed) < 2 or needed[0].kind != "lists":
                continue
            first, last = needed[0], needed[-1]
            if last.kind == "lists" or (last.repeats and not rule.result.variables):
                # A bit that several pairs share costs a little time, and keeps the masks within 64 bits.
                bit = bits.setdefault((first.names, last.names), 1 << len(bits) % 62)
                self.open_ended |= bit if last.kind == "variable" else 0
                for ends, step in ((self._opening, first), (self._closing, last)):
                    ends.update({name: ends.get(name, 0) | bit for name in step.names})
        self._members = {text for name in (*self._opening, *self._closing) for text in engine.program.members(name)}
        self._characters = set("".join(self._members))

    def ends(self, token: str) -> tuple[int, int]:
        """The bits that the token opens, and those that it closes."""
        if self._characters.isdisjoint(token):
            return 0, 0
        morphemes = self._engine.scan(token).morphemes
        opens = (self._opening.get(name, 0) for m in morphemes if m.start == 0 for name in m.weights)
        closes = (self._closing.get(name, 0) for m in morphemes if m.end == len(token) for name in m.weights)
        return reduce(or_, opens, 0), reduce(or_, closes, 0)
