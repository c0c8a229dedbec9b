"""From the text of a rule file to its statements and syntax errors."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput

from lexc.compiler import syntax
from lexc.compiler.diagnostics import Diagnostic, Source, Span
from lexc.compiler.syntax_errors import STATEMENTS, describe
from lexc.runtime.model.program import OPAQUE
from lexc.runtime.text.script import normalize, normalize_all

_STARTS_STATEMENT = re.compile(rf"\s*({'|'.join(STATEMENTS)})(?![^\s\"])")
_CONTINUES = re.compile(r"\s|$|#|(when|like|unlike|except)\b")
_LIST_NAME = re.compile(r"\s*list\s+(\w+)")
_BARE_ITEM = re.compile(r"([^ :]+)(?::(\S+))?")


def parse(source: Source) -> tuple[list[syntax.Statement], list[Diagnostic]]:
    statements: list[syntax.Statement] = []
    problems = []
    for first_line, text in _split_statements(source.lines):
        try:
            statements.append(_Statement(source, first_line, text).build(_parser().parse(text)))
        except UnexpectedInput as error:
            problems.append(describe(error, source, first_line, text))
            if name := _LIST_NAME.match(text):
                statements.append(syntax.BrokenList(name[1]))
    return statements, problems


@cache
def _parser() -> Lark:
    return Lark(files("lexc.grammar").joinpath("rules.lark").read_text("utf-8"), parser="lalr")


def _split_statements(lines: list[str]) -> Iterator[tuple[int, str]]:
    """A statement runs on over indented lines, up to the next keyword that starts one."""
    starts: list[int] = []
    for index, line in enumerate(lines):
        is_code = bool(line.strip()) and not line.lstrip().startswith("#")
        if is_code and (not starts or _STARTS_STATEMENT.match(line) or not _CONTINUES.match(line)):
            starts.append(index)
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        yield start + 1, "\n".join(lines[start:end])


class _Statement:
    """Turns one parse tree into a statement, with spans counted from the top of the file."""

    def __init__(self, source: Source, first_line: int, text: str) -> None:
        self._source, self._first_line, self._text = source, first_line, text

    def build(self, tree: Tree[Token]) -> syntax.Statement:
        children: list[Any] = tree.children
        match tree.data, children:
            case "import_", [target]:
                is_pack = target.type == "PACK"
                return syntax.Import(
                    syntax.Name(str(target) if is_pack else _unquote(target), self._span(target)), is_pack
                )
            case "list_", [name, operator, *items]:
                return syntax.ListChange(self._name(name), str(operator), self._items(items[0]) if items else [])
            case "opaque", [items]:
                keyword = Span(self._source, self._first_line, self._text.index(OPAQUE) + 1, len(OPAQUE))
                return syntax.ListChange(syntax.Name(OPAQUE, keyword), "+=", self._items(items))
            case "word", [items, arrow, sign, number]:
                score = float(f"{sign or ''}{number}")
                return syntax.WordLine(self._items(items), score, arrow == "->", self._span(number))
            case "scored_words", [items, arrow, *ends]:
                scale = [float(f"{end.children[0] or ''}{end.children[1]}") for end in ends]
                return syntax.ScoredWords(self._items(items), (scale[0], scale[1]) if scale else None, arrow == "->")
            case "expect", [polarity, items]:
                return syntax.Expectation(str(polarity), self._items(items))
            case "thesaurus", [file]:
                return syntax.Thesaurus(self._file(file))
            case "types", [file]:
                return syntax.Types(self._file(file))
            case _:
                return self._rule(*children)

    def _rule(
        self, kind: Token, name: Token, pattern: Any, arrow: Token, result: Any, *clauses: Any
    ) -> syntax.Statement:
        steps = []
        for element in pattern.children:
            subject, repeat = element.children
            choices: list[Any] = subject.children if isinstance(subject, Tree) else [subject]
            steps.append(syntax.Step([self._name(choice) for choice in choices], str(repeat or "")))
        sign, *operands = result.children
        factor = -1.0 if sign == "-" else 1.0
        for number in (operand for operand in operands if operand.type == "NUMBER"):
            factor *= float(number)
        by_keyword: dict[str, syntax.Items] = {}
        for clause in clauses:
            by_keyword.setdefault(str(clause.children[0]), []).extend(self._items(clause.children[1]))
        head = self._text[kind.start_pos : operands[-1].end_pos]
        return syntax.RuleStatement(
            "rule" if kind == "rule" else "shape",
            self._name(name),
            steps,
            arrow == "->",
            factor,
            [self._name(operand) for operand in operands if operand.type != "NUMBER"],
            self._span(operands[0]),
            by_keyword,
            " ".join(re.sub(r"#.*\n", "", head).split()),
        )

    def _items(self, tree: Any) -> syntax.Items:
        items: syntax.Items = []
        for child in tree.children:
            if isinstance(child, Token):
                items += self._bare_items(child)
            elif child.data == "file":
                items.append(self._file(child))
            else:
                text, weight = child.children
                items.append(
                    syntax.Item(normalize(_unquote(text)).strip(), weight and float(weight[1:]), self._span(text))
                )
        return items

    def _bare_items(self, run: Token) -> list[syntax.Item]:
        source, line, column, _ = self._span(run)
        found = list(_BARE_ITEM.finditer(run))
        return [
            syntax.Item(text, float(item[2]) if item[2] else None, Span(source, line, column + item.start(), len(text)))
            for item, text in zip(found, normalize_all([item[1] for item in found]), strict=True)
        ]

    def _file(self, tree: Any) -> syntax.FileReference:
        path, *sheet = tree.children
        return syntax.FileReference(_unquote(path), self._span(path), _unquote(sheet[0]) if sheet else None)

    def _name(self, token: Token) -> syntax.Name:
        text = f'"{normalize(_unquote(token))}"' if token.type == "STRING" else str(token)
        return syntax.Name(text, self._span(token))

    def _span(self, token: Token) -> Span:
        return Span(self._source, self._first_line + (token.line or 1) - 1, token.column or 1, len(token))


def _unquote(token: str) -> str:
    return token[1:-1].replace('""', '"')
