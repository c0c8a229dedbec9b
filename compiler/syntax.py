"""The statements of a rule file, as the parser gives them."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lexc.compiler.diagnostics import Span


class Name(NamedTuple):
    text: str
    span: Span


class Item(NamedTuple):
    """A word or morpheme."""

    text: str
    weight: float | None
    span: Span


@dataclass(frozen=True)
class FileReference:
    path: str
    span: Span
    sheet: str | None = None


Items = list[Item | FileReference]


@dataclass(frozen=True)
class Import:
    target: Name
    is_pack: bool


@dataclass(frozen=True)
class ListChange:
    name: Name
    operator: str
    items: Items
    is_class: bool = False
    replaces: bool = False


@dataclass(frozen=True)
class AspectChange:
    name: Name
    operator: str
    items: Items


@dataclass(frozen=True)
class ChoiceChange:
    name: Name
    operator: str
    categories: list[Name]


class Context(NamedTuple):
    """`not after sim`, at the end of a `word` line."""

    comes_after: bool
    wanted: bool
    words: list[Name]


@dataclass(frozen=True)
class WordLine:
    items: Items
    score: float
    decides: bool
    score_span: Span
    contexts: tuple[Context, ...] = ()
    text: str = ""
    """The line itself, where it has a context."""


@dataclass(frozen=True)
class PairLine:
    """`word 大 -> +0.5 about 屏幕`. It takes its turn among the rules, under a name that no rule can have."""

    name: Name
    items: Items
    targets: Items
    score: float
    decides: bool
    text: str


@dataclass(frozen=True)
class ScoredWords:
    """`word from "file" -> score`: each word takes its score from the file."""

    items: Items
    scale: tuple[float, float] | None
    """The file's most negative and most positive score."""
    decides: bool


@dataclass(frozen=True)
class Step:
    """One element of a pattern. A quoted text keeps its quotes, and a variable its `$`."""

    names: list[Name]
    repeat: str


@dataclass(frozen=True)
class RuleStatement:
    kind: Literal["rule", "shape"]
    name: Name
    steps: list[Step]
    decides: bool
    factor: float
    operands: list[Name]
    result_span: Span
    clauses: dict[str, Items]
    text: str
    replaces: bool


@dataclass(frozen=True)
class SentenceStep:
    kind: Literal["units", "absent", "gap"]
    names: list[Name]
    span: Span
    repeat: str = ""
    label: str = ""
    reach: int = 0
    over: tuple[Name, ...] = ()


@dataclass(frozen=True)
class Outcome:
    """What follows the arrow of a sentence rule."""

    decides: bool
    factor: float
    operands: list[Name]
    span: Span
    becomes: Name | None = None
    scope: str = ""


@dataclass(frozen=True, eq=False)
class SentenceStatement:
    kind: Literal["split", "phrase", "clause", "target"]
    name: Name
    steps: list[SentenceStep]
    focuses: list[tuple[int, int]]
    outcome: Outcome | None
    clauses: dict[str, Items]
    text: str
    replaces: bool = False

    @property
    def decides(self) -> bool:
        return bool(self.outcome and self.outcome.decides)


class Condition(NamedTuple):
    """`when not before 投资`."""

    relation: Literal["after", "before", "near"]
    wanted: bool
    items: Items


@dataclass(frozen=True)
class CategoryStatement:
    name: Name
    operator: str = ""
    """Empty for a rule, a file and `includes`, which add to the category, and make it if need be."""
    items: Items = field(default_factory=list)
    rule: SentenceStatement | None = None
    includes: tuple[Name, ...] = ()
    clauses: dict[str, Items] = field(default_factory=dict)
    conditions: tuple[Condition, ...] = ()
    negated: bool = False
    skips_negated: bool = False
    replaces: bool = False


@dataclass(frozen=True)
class CategoryFile:
    file: FileReference
    line: CategoryStatement
    """What holds for each of the file's categories."""


@dataclass(frozen=True)
class Removal:
    names: list[Name]


@dataclass(frozen=True)
class Setting:
    name: Name
    value: float


@dataclass(frozen=True)
class Expectation:
    polarity: str
    items: Items


@dataclass(frozen=True)
class Thesaurus:
    file: FileReference


@dataclass(frozen=True)
class Types:
    file: FileReference


@dataclass(frozen=True)
class BrokenList:
    """A list statement that did not parse. Its name is still known, which spares the user follow-on errors."""

    name: str


AnyRule = RuleStatement | SentenceStatement | PairLine
Statement = (
    Import
    | ListChange
    | AspectChange
    | CategoryStatement
    | ChoiceChange
    | CategoryFile
    | WordLine
    | ScoredWords
    | AnyRule
    | Removal
    | Setting
    | Expectation
    | Thesaurus
    | Types
    | BrokenList
)
