"""The statements of a rule file, as the parser gives them."""

from dataclasses import dataclass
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


class FileReference(NamedTuple):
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


@dataclass(frozen=True)
class WordLine:
    items: Items
    score: float
    decides: bool
    score_span: Span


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


Statement = Import | ListChange | WordLine | ScoredWords | RuleStatement | Expectation | Thesaurus | Types | BrokenList
