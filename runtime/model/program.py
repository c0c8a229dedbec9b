"""A compiled rule file: plain data that travels inside every lexicon."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from lexc.runtime.model.aspect import Aspect
from lexc.runtime.model.categories import Category
from lexc.runtime.model.choices import Choice
from lexc.runtime.model.numbers import Numbers, checked_numbers
from lexc.runtime.model.sentence_rules import SentenceRule
from lexc.runtime.model.targets import TargetRule
from lexc.runtime.model.type_model import TypeModel

LONGEST_WORD = 32
LONGEST_PATTERN = 16
MOST_VARIABLES = 3
MOST_REPEATS = 3
"""In a shape that has variables."""

# Lists that the runtime reads by name.
POSITIVE, NEGATIVE = "positive", "negative"
POSITIVE_SEEDS, NEGATIVE_SEEDS = "positive_seeds", "negative_seeds"
OPAQUE = "opaque"
TILT, CHARGE, PRIVATIVE = "tilt", "charge", "privative"
NEGATOR, DEGREE, FUNCTION_WORDS = "negator", "degree", "function_words"
DOUBLE_NEGATOR, DEGREE_AFTER = "double_negator", "degree_after"
CONTRAST, CONCESSION, SUPPOSITION = "contrast", "concession", "supposition"
NEVER_OVERTURNED, MILD_SENTIMENT = "never_overturned", "mild_sentiment"
BUILT_IN_LISTS = frozenset(
    {POSITIVE, NEGATIVE, POSITIVE_SEEDS, NEGATIVE_SEEDS, OPAQUE, TILT, CHARGE, PRIVATIVE}
    | {NEGATOR, DEGREE, FUNCTION_WORDS, DOUBLE_NEGATOR, DEGREE_AFTER, CONTRAST, CONCESSION, SUPPOSITION}
    | {NEVER_OVERTURNED, MILD_SENTIMENT}
)
OPERATORS = (NEGATOR, DOUBLE_NEGATOR, DEGREE, DEGREE_AFTER, CONTRAST, CONCESSION, SUPPOSITION)
# The core pack defines these, and the scan reads them.
SCAN_LISTS = STOP_MARKS, INLINE_MARKS, NUMERALS = "stop_mark", "inline_mark", "numeral"
WORD_START, WORD_END = "^", "$"

# ACBiMA's derived words are whatever the shapes of these names match.
DERIVED_TYPES = ("dup", "pfx", "sfx", "neg", "ec")
# A second shape of each type can take the affixes that join only a closed set of characters.
DERIVING_SHAPES = {name + ending: name for name in DERIVED_TYPES for ending in ("", "_closed")}


Score = Annotated[float, Meta(ge=-1, le=1)]
HEAVIEST = 100
Weight = Annotated[float, Meta(ge=-HEAVIEST, le=HEAVIEST)]
Word = Annotated[str, Meta(min_length=1)]


class Element(Struct, frozen=True):
    """One step of a pattern: a choice of lists, or a variable. A quoted text compiles to a list of one."""

    kind: Literal["lists", "variable"]
    names: Annotated[tuple[str, ...], Meta(min_length=1)]
    repeat: str = ""

    @property
    def optional(self) -> bool:
        return self.repeat in ("?", "*")

    @property
    def repeats(self) -> bool:
        return self.repeat in ("+", "*")


class Result(Struct, frozen=True):
    """A product: `factor`, the weight matched from each of `lists`, and the score of what `variables` spell."""

    factor: Weight
    lists: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()


class Rule(Struct, frozen=True):
    name: str
    kind: Literal["rule", "shape"]
    pattern: Annotated[tuple[Element, ...], Meta(min_length=1, max_length=LONGEST_PATTERN)]
    result: Result
    decides: bool
    exceptions: tuple[str, ...]
    text: str
    place: str
    when: tuple[str, ...] = ()
    """The morphological types that it is limited to, if any."""
    one_word: bool = False
    """Whether it passes over a run of several words in a text."""

    def __post_init__(self) -> None:
        # The compiler never makes such a rule, but a damaged file could hold one.
        variables = {step.names[0] for step in self.pattern if step.kind == "variable" and self.kind == "shape"}
        too_many = len(variables) > MOST_VARIABLES or (
            variables and sum(step.repeats for step in self.pattern) > MOST_REPEATS
        )
        if too_many or not variables.issuperset(self.result.variables):
            raise ValueError(f"the variables of {self.name} do not fit its pattern")


class Listing(Struct, frozen=True, omit_defaults=True, dict=True):
    """One `word` line, or the rows of a table that have one score."""

    words: tuple[Word, ...]
    score: Score
    decides: bool
    place: str
    """A file and a line, or a table's file alone."""
    lines: tuple[int, ...] = ()
    """In a table, the line of each word."""

    @property
    def file(self) -> str:
        return self.place if self.lines else self.place.rpartition(":")[0]

    def place_of(self, word: str) -> str:
        line = self._line_by_word.get(word)
        return self.place if line is None else f"{self.place}:{line}"

    @cached_property
    def _line_by_word(self) -> dict[str, int]:
        return dict(zip(self.words, self.lines, strict=False))


class SynonymGroup(Struct, frozen=True, omit_defaults=True):
    words: tuple[str, ...]
    antonyms: tuple[str, ...] = ()


class Program(Struct, frozen=True, dict=True):
    lists: dict[str, dict[Word, Weight]]
    listings: tuple[Listing, ...]
    rules: tuple[Rule, ...]
    """In the order that they are tried."""
    thesaurus: tuple[SynonymGroup, ...]
    types: TypeModel | None = None
    sentence_rules: tuple[SentenceRule, ...] = ()
    """In the order that they are tried."""
    classes: tuple[str, ...] = ()
    """The lists whose members are kept whole when a text is read."""
    numbers: dict[str, float] = {}
    own_numbers: tuple[str, ...] = ()
    """Those that the user set, which no build changes."""
    aspects: tuple[Aspect, ...] = ()
    categories: dict[Word, Category] = {}
    """By name, in the order of their columns."""
    choices: dict[Word, Choice] = {}
    negation: "Program | None" = None
    """What reads negation for the categories, if this program has no negators of its own."""
    target_rules: tuple[TargetRule, ...] = ()
    """In the order that they are tried."""
    targets: dict[Word, int] = {}
    """Those that the build learned, each with how often it stood before an opinion."""

    def __post_init__(self) -> None:
        # The compiler never makes such a program, but a damaged file could hold one.
        groups = (*(c.includes for c in self.categories.values()), *(c.categories for c in self.choices.values()))
        if missing := {name for group in groups for name in group} - self.categories.keys():
            raise ValueError(f"it has no category called {min(missing)}")

    @cached_property
    def words(self) -> dict[str, Listing]:
        return {word: listing for listing in self.listings for word in listing.words}

    @cached_property
    def tuned(self) -> Numbers:
        return checked_numbers(self.numbers)

    def with_numbers(self, learned: Mapping[str, float]) -> "Program":
        """A number that the user set stays."""
        free = {name: number for name, number in learned.items() if name not in self.own_numbers}
        return replace(self, numbers=self.numbers | free) if free else self

    def members(self, name: str) -> dict[str, float]:
        return self.lists.get(name, {})

    def whole_morphemes(self) -> list[str]:
        """Those written with no weight and no anchor. Each is an entry itself."""
        members = (pair for name in (POSITIVE, NEGATIVE) for pair in self.members(name).items())
        return [text for text, weight in members if weight == 1 and text == unanchored(text)]


def named_in(rules: Iterable[Rule]) -> set[str]:
    return {name for rule in rules for step in rule.pattern for name in step.names}


def lists_seen(rule: Rule) -> frozenset[str]:
    """The lists whose members make up the sequence that a `rule` must match. No other rule has a say in it."""
    named, sides = named_in([rule]), {POSITIVE, NEGATIVE, PRIVATIVE}
    if named <= sides:
        return frozenset(sides)
    return frozenset(named | {NEGATOR, PRIVATIVE} | (sides if named & sides else set()))


def unanchored(morpheme: str) -> str:
    return morpheme.removeprefix(WORD_START).removesuffix(WORD_END) or morpheme
