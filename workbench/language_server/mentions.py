"""The words, names and files that statements mention, each with the kind of thing that it stands for."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from lexc.compiler import syntax
from lexc.compiler.diagnostics import Span

Kind = Literal["word", "list", "element", "operand", "rule", "removed", "category", "choice", "aspect", "number"]
"""An element is a list or a built-in such as `opinion`. An operand is an element or a number."""

# By the field that holds a name, or where that is `name`, by the statement.
_KINDS: dict[str | type, Kind] = {
    syntax.ListChange: "list",
    syntax.RuleStatement: "rule",
    syntax.SentenceStatement: "rule",
    syntax.CategoryStatement: "category",
    syntax.ChoiceChange: "choice",
    syntax.AspectChange: "aspect",
    syntax.Setting: "number",
    "includes": "category",
    "categories": "category",
    "operands": "operand",
}


class Mention(NamedTuple):
    kind: Kind | Literal["file", "pack"]
    text: str
    span: Span
    statement: syntax.Statement


def mentions_in(statements: Iterable[syntax.Statement]) -> Iterator[Mention]:
    for statement in statements:
        if isinstance(statement, syntax.Import):
            yield Mention("pack" if statement.is_pack else "file", *statement.target, statement)
        else:
            yield from _inside(statement, "removed" if isinstance(statement, syntax.Removal) else "element", statement)


def _inside(node: object, kind: Kind, statement: syntax.Statement) -> Iterator[Mention]:
    match node:
        case syntax.Item(text, _, span):
            yield Mention("word", text, span, statement)
        case syntax.FileReference(path, span):
            yield Mention("file", path, span, statement)
        case syntax.Name(text, span) if text.startswith('"'):
            yield Mention("word", text[1:-1], span, statement)
        case syntax.Name(text, span) if text:
            yield Mention(kind, text, span, statement)
        case syntax.Name() | Span():
            pass
        case dict():
            # `when` takes types, and no words.
            yield from _inside([items for clause, items in node.items() if clause != "when"], kind, statement)
        case list() | tuple():
            for child in node:
                yield from _inside(child, kind, statement)
        case Struct():
            for field, child in asdict(node).items():
                yield from _inside(child, _KINDS.get(type(statement) if field == "name" else field, kind), statement)
