"""From the text of a rule file to its statements and syntax errors."""

import math
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput
from lark.grammar import Rule
from lark.lexer import TerminalDef
from msgspec import msgpack

from lexc.compiler import syntax
from lexc.compiler.diagnostics import Source, Span
from lexc.compiler.stored import Parsed, stored
from lexc.compiler.syntax_errors import STATEMENTS, describe
from lexc.runtime.model.program import OPAQUE
from lexc.runtime.text.script import normalize, normalize_all

# On an indented line, any other keyword may be a word of the list above, unless a name and `:` or `=` follow it.
_STARTS_STATEMENT = re.compile(
    r'\s*((import|list|opaque|word|rule|shape|expect|thesaurus|types)(?![^\s"])'
    rf"|(replace +)?({'|'.join(STATEMENTS)}) +[\w.]+ *(:\s|[+-]?=))"
)
_COMMENT = re.compile(r'("[^"\n]*")|#.*')
_CONTINUES = re.compile(r"\s|$|#|(when|like|unlike|except)\b")
_LIST_NAME = re.compile(r"\s*(?:replace\s+)?(?:list|class|category)\s+([\w.]+)")
_CHINESE = re.compile("[\u4e00-\u9fa5]")
_BARE_ITEM = re.compile(r"([^ :]+)(?::(\S+))?")


def parse(source: Source) -> Parsed[syntax.Statement]:
    statements: list[syntax.Statement] = []
    problems = []
    # To the grammar all Chinese characters are alike, so thousands of `word` lines have only a few forms to parse.
    forms: dict[str, Tree[Token]] = {}
    for first_line, text in split_statements(source.lines):
        try:
            if (form := _CHINESE.sub("字", text)) in forms:
                tree = _respelled(forms[form], text)
            else:
                tree = forms[form] = _parser().parse(text)
            statements.append(_Statement(source, first_line, text).build(tree))
        except UnexpectedInput as error:
            problems.append(describe(error, source, first_line, text))
            if name := _LIST_NAME.match(text):
                statements.append(syntax.BrokenList(name[1]))
    return statements, problems


def _respelled(node: Any, text: str) -> Any:
    """The tree of one statement, with the words of another that has its form."""
    if isinstance(node, Tree):
        return Tree(node.data, [_respelled(child, text) for child in node.children])
    if node is None or node.isascii():
        return node
    return Token(node.type, text[node.start_pos : node.end_pos], node.start_pos, node.line, node.column)


@cache
def _parser() -> Lark:
    return stored(
        "parser",
        lambda: Lark(files("lexc.grammar").joinpath("rules.lark").read_text("utf-8"), parser="lalr"),
        _tables,
        lambda content: Lark.load(msgpack.decode(content)),
    )


def _tables(parser: Lark) -> dict[str, Any]:
    """What lark's own cache would pickle."""
    data, memo = parser.memo_serialize([TerminalDef, Rule])
    for pattern in (part["pattern"] for part in memo.values() if "pattern" in part):
        # `re` gives an unbounded pattern a width that is too large for msgpack.
        if widths := pattern.get("_width"):
            pattern["_width"] = [min(width, sys.maxsize) for width in widths]
    return {"data": data, "memo": memo}


def split_statements(lines: list[str]) -> Iterator[tuple[int, str]]:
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
            case "list_", [replace, kind, name, operator, *items]:
                members = self._items(items[0]) if items else []
                return syntax.ListChange(self._name(name), str(operator), members, kind == "class", bool(replace))
            case "aspect", [name, operator, *items]:
                return syntax.AspectChange(self._title(name), str(operator), self._items(items[0]) if items else [])
            case "category" | "category_rule" | "category_file" | "category_union", _:
                return self._category(children)
            case "choice_", [name, operator, *names]:
                return syntax.ChoiceChange(self._title(name), str(operator), [*map(self._title, names)])
            case "opaque", [items]:
                keyword = Span(self._source, self._first_line, self._text.index(OPAQUE) + 1, len(OPAQUE))
                return syntax.ListChange(syntax.Name(OPAQUE, keyword), "+=", self._items(items))
            case "word", [items, arrow, sign, number, *contexts]:
                score, limits = _signed(sign, number), tuple(map(self._context, contexts))
                text = self._head(0, ()) if limits else ""
                return syntax.WordLine(self._items(items), score, arrow == "->", self._span(number), limits, text)
            case "pair", [items, arrow, sign, number, targets]:
                name, words = syntax.Name("", self._span(number)), (self._items(items), self._items(targets))
                return syntax.PairLine(name, *words, _signed(sign, number), arrow == "->", self._head(0, ()))
            case "scored_words", [items, arrow, *ends]:
                scale = [_signed(*end.children) for end in ends]
                return syntax.ScoredWords(self._items(items), (scale[0], scale[1]) if scale else None, arrow == "->")
            case "expect", [polarity, items]:
                return syntax.Expectation(str(polarity), self._items(items))
            case "thesaurus", [file]:
                return syntax.Thesaurus(self._file(file))
            case "types", [file]:
                return syntax.Types(self._file(file))
            case "remove", names:
                return syntax.Removal([self._name(name) for name in names])
            case "set", [name, value]:
                return syntax.Setting(self._name(name), _signed(*value.children))
            case "sentence_rule", _:
                return self._sentence_rule(*children)
            case _:
                return self._rule(*children)

    def _rule(
        self, replace: Token | None, kind: Token, name: Token, pattern: Any, arrow: Token, result: Any, *clauses: Any
    ) -> syntax.Statement:
        steps = []
        for element in pattern.children:
            subject, repeat = element.children
            choices: list[Any] = subject.children if isinstance(subject, Tree) else [subject]
            steps.append(syntax.Step([self._name(choice) for choice in choices], str(repeat or "")))
        return syntax.RuleStatement(
            "rule" if kind == "rule" else "shape",
            self._name(name),
            steps,
            arrow == "->",
            *self._result(result),
            self._clauses(clauses),
            self._head(kind.start_pos, clauses),
            bool(replace),
        )

    def _sentence_rule(
        self, replace: Token | None, kind: Any, name: Token, pattern: Any, outcome: Any, *clauses: Any
    ) -> syntax.Statement:
        return syntax.SentenceStatement(
            kind.value,
            self._name(name),
            *self._steps(pattern),
            outcome and self._outcome(*outcome.children),
            self._clauses(clauses),
            self._head(kind.start_pos, clauses),
            bool(replace),
        )

    def _category(self, children: list[Any]) -> syntax.Statement:
        """The forms of the statement differ only in which of these parts they have."""
        parts: dict[str, list[Any]] = defaultdict(list)
        for child in filter(None, children):
            parts[child.type if isinstance(child, Token) else child.data].append(child)
        files = [*map(self._file, parts["file"])]
        names = [self._title(tree.children[0]) for tree in parts["category_name"]]
        name, *includes = names or [syntax.Name("", files[0].span)]
        conditions = [
            syntax.Condition(keywords.split()[-1], "not" not in keywords, self._items(items))
            for keywords, items in (tree.children for tree in parts["condition"])
        ]
        rule = None
        for pattern in parts["steps"]:
            outcome = syntax.Outcome(True, 1.0, [], name.span)
            text = self._head(0, parts["clause"])
            rule = syntax.SentenceStatement("phrase", name, *self._steps(pattern), outcome, {}, text)
        line = syntax.CategoryStatement(
            name,
            "".join(parts["ASSIGN"]),
            [item for tree in parts["items"] for item in self._items(tree)],
            rule,
            tuple(includes),
            self._clauses(parts["clause"]),
            tuple(conditions),
            *(bool(parts[token]) for token in ("IF_NEGATED", "UNLESS_NEGATED", "REPLACE")),
        )
        return syntax.CategoryFile(files[0], line) if files else line

    def _title(self, token: Token) -> syntax.Name:
        """A name that is shown to people, and so keeps its spelling."""
        return syntax.Name(_unquote(token).strip() if token.type == "STRING" else str(token), self._span(token))

    def _steps(self, pattern: Any) -> tuple[list[syntax.SentenceStep], list[tuple[int, int]]]:
        steps: list[syntax.SentenceStep] = []
        focuses = []
        for child in pattern.children:
            if child.data == "focus":
                focuses.append((len(steps), len(steps) + len(child.children) - 1))
            steps += map(self._step, child.children[1:] if child.data == "focus" else [child])
        return steps, focuses

    def _step(self, tree: Any) -> syntax.SentenceStep:
        if tree.data == "gap":
            gap, *barriers = tree.children
            stops, over = (
                [self._name(name) for b in barriers if b.children[0] == kind for name in b.children[1:]]
                for kind in ("stop", "over")
            )
            return syntax.SentenceStep("gap", stops, self._span(gap), reach=int(gap[2:]), over=tuple(over))
        label, members, repeat = tree.children if tree.data == "step" else (None, tree.children[0], None)
        names = [self._name(member) for member in members.children]
        kind: Any = "units" if tree.data == "step" else "absent"
        return syntax.SentenceStep(kind, names, names[0].span, str(repeat or ""), (label or "")[:-1])

    def _outcome(self, arrow: Token, result: Any, becomes: Token | None, scope: Token | None) -> syntax.Outcome:
        # With nothing after the arrow, the factor is no number.
        nothing: tuple[float, list[syntax.Name], Span] = (1.0 if becomes else math.nan, [], self._span(arrow))
        product = self._result(result) if result else nothing
        return syntax.Outcome(arrow == "->", *product, self._name(becomes) if becomes else None, str(scope or ""))

    def _result(self, tree: Any) -> tuple[float, list[syntax.Name], Span]:
        sign, *operands = tree.children
        factor = math.prod(float(operand) for operand in operands if operand.type == "NUMBER")
        names = [self._name(operand) for operand in operands if operand.type != "NUMBER"]
        return factor * (-1.0 if sign == "-" else 1.0), names, self._span(operands[0])

    def _clauses(self, clauses: Sequence[Any]) -> dict[str, syntax.Items]:
        by_keyword: dict[str, syntax.Items] = {}
        for clause in clauses:
            by_keyword.setdefault(str(clause.children[0]), []).extend(self._items(clause.children[1]))
        return by_keyword

    def _head(self, start: int | None, clauses: Sequence[Any]) -> str:
        """The rule on one line, without its comments and clauses."""
        head = self._text[start : clauses[0].children[0].start_pos if clauses else None]
        return " ".join(_COMMENT.sub(lambda found: found[1] or "", head).split())

    def _context(self, tree: Any) -> syntax.Context:
        keyword, *words = tree.children
        names = [syntax.Name(f'"{normalize(_unquote(w) if w.type == "STRING" else w)}"', self._span(w)) for w in words]
        return syntax.Context(keyword.endswith("after"), not keyword.startswith("not"), names)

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


def _signed(sign: str | None, number: str) -> float:
    return float(f"{sign or ''}{number}")


def _unquote(token: str) -> str:
    return token[1:-1].replace('""', '"')
