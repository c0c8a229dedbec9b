"""The statements of a rule file, as the parser gives them."""

from typing import Literal, NamedTuple

from msgspec import Struct

from lexc.compiler.diagnostics import Span


class Name(NamedTuple):
    text: str
    span: Span


class Item(NamedTuple):
    """A word or morpheme."""

    text: str
    weight: float | None
    span: Span


class _Node(Struct, frozen=True, tag=True):
    """It is stored under the name of its class."""


class FileReference(_Node, frozen=True):
    path: str
    span: Span
    sheet: str | None = None


Items = list[Item | FileReference]


class Import(_Node, frozen=True):
    target: Name
    is_pack: bool


class ListChange(_Node, frozen=True):
    name: Name
    operator: str
    items: Items
    is_class: bool = False
    replaces: bool = False


class AspectChange(_Node, frozen=True):
    name: Name
    operator: str
    items: Items


class ChoiceChange(_Node, frozen=True):
    name: Name
    operator: str
    categories: list[Name]


class Context(NamedTuple):
    """`not after sim`, at the end of a `word` line."""

    comes_after: bool
    wanted: bool
    words: list[Name]


class WordLine(_Node, frozen=True):
    items: Items
    score: float
    decides: bool
    score_span: Span
    contexts: tuple[Context, ...] = ()
    text: str = ""
    """The line itself, where it has a context."""


class PairLine(_Node, frozen=True):
    """`word 大 -> +0.5 about 屏幕`. It takes its turn among the rules, under a name that no rule can have."""

    name: Name
    items: Items
    targets: Items
    score: float
    decides: bool
    text: str


class ScoredWords(_Node, frozen=True):
    """`word from "file" -> score`: each word takes its score from the file."""

    items: Items
    scale: tuple[float, float] | None
    """The file's most negative and most positive score."""
    decides: bool


class Step(_Node, frozen=True):
    """One element of a pattern. A quoted text keeps its quotes, and a variable its `$`."""

    names: list[Name]
    repeat: str


class RuleStatement(_Node, frozen=True):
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


class SentenceStep(_Node, frozen=True):
    kind: Literal["units", "absent", "gap"]
    names: list[Name]
    span: Span
    repeat: str = ""
    label: str = ""
    reach: int = 0
    over: tuple[Name, ...] = ()


class Outcome(_Node, frozen=True):
    """What follows the arrow of a sentence rule."""

    decides: bool
    factor: float
    operands: list[Name]
    span: Span
    becomes: Name | None = None
    scope: str = ""


class SentenceStatement(_Node, frozen=True, eq=False, weakref=True):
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


class CategoryStatement(_Node, frozen=True):
    name: Name
    operator: str = ""
    """Empty for a rule, a file and `includes`, which add to the category, and make it if need be."""
    items: Items = []
    rule: SentenceStatement | None = None
    includes: tuple[Name, ...] = ()
    clauses: dict[str, Items] = {}
    conditions: tuple[Condition, ...] = ()
    negated: bool = False
    skips_negated: bool = False
    replaces: bool = False


class CategoryFile(_Node, frozen=True):
    file: FileReference
    line: CategoryStatement
    """What holds for each of the file's categories."""


class Removal(_Node, frozen=True):
    names: list[Name]


class Setting(_Node, frozen=True):
    name: Name
    value: float


class Expectation(_Node, frozen=True):
    polarity: str
    items: Items


class Thesaurus(_Node, frozen=True):
    file: FileReference


class Types(_Node, frozen=True):
    file: FileReference


class BrokenList(_Node, frozen=True):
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
