"""Rules over the words of a sentence, as plain data."""

from math import prod
from typing import Annotated, Literal

from msgspec import Meta, Struct

LONGEST_GAP = 24
MOST_REPEATED = 4
"""How often `+` and `*` repeat."""
MOST_READINGS = 20_000
"""The ways in which one pattern can be laid over one place in a text. This keeps matching linear."""

# What every unit is, whatever lists hold it. No list can have such a name.
OPINION, PRAISE, BLAME = "<opinion>", "<praise>", "<blame>"
PLEASANT, UNPLEASANT = "<pleasant>", "<unpleasant>"
NUMBER, ANY, LONG, PHRASE = "<number>", "<any>", "<long>", "<phrase>"
START, END = "<start>", "<end>"
OPINIONS = (OPINION, PRAISE, BLAME)
BUILT_IN_ELEMENTS = {
    name[1:-1]: name for name in (*OPINIONS, PLEASANT, UNPLEASANT, NUMBER, ANY, LONG, PHRASE, START, END)
}

Scope = Literal["", "clause", "rest", "before", "after", "next"]


class Step(Struct, frozen=True, omit_defaults=True):
    """One element of a pattern."""

    kind: Literal["units", "absent", "gap"]
    names: tuple[str, ...] = ()
    """The lists to choose from; for a gap, its barriers."""
    least: Annotated[int, Meta(ge=0, le=1)] = 1
    most: Annotated[int, Meta(ge=1, le=LONGEST_GAP)] = 1
    over: tuple[str, ...] = ()
    """Which of the usual barriers, opinions and negators, a gap may pass."""


class SentenceRule(Struct, frozen=True, omit_defaults=True):
    name: str
    kind: Literal["split", "phrase", "clause", "target"]
    pattern: Annotated[tuple[Step, ...], Meta(min_length=1, max_length=16)]
    focus: tuple[int, int]
    """The steps that become one phrase, as a slice. The others are its context."""
    text: str
    place: str
    decides: bool = False
    factor: Annotated[float, Meta(ge=-100, le=100)] = 1.0
    source: int | None = None
    """The step whose opinion the factor multiplies. With none, the factor is the value."""
    weights: tuple[int, ...] = ()
    """The steps whose weights multiply it too."""
    target: int | None = None
    becomes: str = ""
    """A list that the phrase then belongs to."""
    scope: Scope = ""
    scaled: str = ""
    """Which opinions in its scope a clause rule multiplies."""

    def __post_init__(self) -> None:
        # The compiler never makes such a rule, but a damaged file could hold one.
        steps = [step for step in (self.source, self.target, *self.weights) if step is not None]
        size, (first, end) = len(self.pattern), self.focus
        if not (
            0 <= first < end <= size
            and all(0 <= step < size and self.pattern[step].kind == "units" for step in steps)
            and all(step.least <= step.most and (step.names or step.kind == "gap") for step in self.pattern)
            and any(map(takes_a_word, self.pattern[first:end]))
            and all(name for step in self.pattern for name in step.names)
            and (self.kind == "clause") == bool(self.scope)
            and (self.scope != "next" or self.becomes)
            and readings(self.pattern) <= MOST_READINGS
        ):
            raise ValueError(f"the parts of {self.name} do not fit its pattern")


def takes_a_word(step: Step) -> bool:
    return step.kind == "units" and step.least > 0 and START not in step.names and END not in step.names


def readings(pattern: tuple[Step, ...]) -> int:
    return prod(step.most - step.least + 1 for step in pattern)
