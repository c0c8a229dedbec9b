"""Which runs of tokens are worth putting to the rules: those that begin and end as some rule does."""

from lexc.runtime.model.program import LONGEST_WORD, Program, unanchored


class Frames:
    """Each pair of ends has a bit. A run may match if its first token opens a bit that its last token closes."""

    def __init__(self, program: Program) -> None:
        self._opening: dict[str, int] = {}
        self._closing: dict[str, int] = {}
        self.open_ended = 0
        """The bits of rules that end in a variable and score whatever it holds, as 过于X does."""
        bits: dict[object, int] = {}
        for rule in program.rules:
            needed = [step for step in rule.pattern if not step.optional]
            # A rule that asks for a type is about one word, not a run of them.
            if len(needed) < 2 or needed[0].kind != "lists" or rule.when:
                continue
            first, last = needed[0], needed[-1]
            if last.kind == "lists" or (last.repeats and not rule.result.variables):
                # A bit that several pairs share costs a little time, and keeps the masks within 64 bits.
                bit = bits.setdefault((first.names, last.names), 1 << len(bits) % 62)
                self.open_ended |= bit if last.kind == "variable" else 0
                for ends, step in ((self._opening, first), (self._closing, last)):
                    for text in (unanchored(member) for name in step.names for member in program.members(name)):
                        ends[text] = ends.get(text, 0) | bit

    def ends(self, token: str) -> tuple[int, int]:
        """The bits that the token opens, and those that it closes."""
        opens = closes = 0
        for size in range(1, min(len(token), LONGEST_WORD) + 1):
            opens |= self._opening.get(token[:size], 0)
            closes |= self._closing.get(token[-size:], 0)
        return opens, closes
