"""Applies the `category` statements of all files, in order."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from lexc.compiler import fixes, syntax
from lexc.compiler.category_files import Term, lines_of, terms_of
from lexc.compiler.diagnostics import Diagnostic, Span, warning
from lexc.compiler.lists import Lists
from lexc.compiler.loading import Loader
from lexc.compiler.sentence_rules import lower_sentence_rule
from lexc.runtime.engine.interpreter import Interpreter
from lexc.runtime.model.categories import HEAVIEST_TERM, NESTING, NOT_IN_NAMES, Category, Context, Members, ancestors

_DEEPEST = 8

_Conditions = tuple[tuple[Context, ...], bool]
"""A line's contexts, and whether it asks for negation."""


class _Member(NamedTuple):
    term: str
    conditions: _Conditions
    place: str
    weight: float
    spellings: tuple[str, ...]


@dataclass
class _Draft:
    span: Span
    members: dict[tuple[str, _Conditions], _Member] = field(default_factory=dict)
    rules: list[syntax.SentenceStatement] = field(default_factory=list)
    includes: list[syntax.Name] = field(default_factory=list)
    exceptions: dict[str, None] = field(default_factory=dict)
    skips_negated: bool = False
    removed: dict[str, None] = field(default_factory=dict)


@dataclass(frozen=True)
class CategoryExample:
    category: str
    """Empty for any, as after `category from`."""
    item: syntax.Item
    counts: bool

    def failures(self, interpreter: Interpreter) -> Iterator[Diagnostic]:
        name, text, reader = self.category, self.item.text, interpreter.scorer.reader
        found = [
            match for match in interpreter.categorizer.score(text).category_matches if name in (match.category, "")
        ]
        if self.counts and not found:
            message = f"`{name}` counts nothing in {text}" if name else f"no category counts anything in {text}"
            hint = f"its words are {' / '.join(reader.tokens(text))}"
            yield Diagnostic("failing-example", message, self.item.span, hint)
        elif found and not self.counts:
            message = f"`{found[0].category}` counts {found[0].text} in {text}, and should not"
            yield Diagnostic("failing-example", message, self.item.span, "add an `except`, or a context with `when`")


class Categories:
    def __init__(self, loader: Loader, lists: Lists, problems: list[Diagnostic]) -> None:
        self._loader, self._lists, self._problems = loader, lists, problems
        self._drafts: dict[str, _Draft] = {}
        self.examples: list[CategoryExample] = []
        self.dropped: set[str] = set()

    def apply(self, statement: syntax.CategoryStatement | syntax.CategoryFile) -> None:
        if isinstance(statement, syntax.CategoryFile):
            for line, terms in lines_of(statement, self._loader, self._problems):
                self._change(line, terms)
            statement = statement.line
        else:
            self._change(statement, list(terms_of(statement.items, self._loader, self._problems)))
        for keyword, counts in (("like", True), ("unlike", False)):
            items = self._loader.examples(statement.clauses.get(keyword, []))
            self.examples += [CategoryExample(statement.name.text, item, counts) for item in items]
        if (statement.conditions or statement.negated) and (
            statement.rule or statement.includes or statement.operator == "-="
        ):
            hint = "a pattern can look at its neighbours itself; or write `except when negated`"
            self._error("syntax", "only a line that adds terms takes `when`", statement.name.span, hint)
        if "when" in statement.clauses:
            hint = (
                "write `except when negated`, `when negated`, "
                "or `when after`, `when before` or `when near`, with or without `not`"
            )
            self._error("syntax", "no such condition", statement.clauses["when"][0].span, hint)

    def drop(self, name: syntax.Name) -> bool:
        """For `remove`, which takes those inside it too. False if there is no such category."""
        dropped = {other for other in self._drafts if name.text in (other, *ancestors(other))}
        self._drafts = {other: draft for other, draft in self._drafts.items() if other not in dropped}
        self.examples = [example for example in self.examples if example.category not in dropped]
        for draft in self._drafts.values():
            draft.includes = [other for other in draft.includes if other.text not in dropped]
        self.dropped |= dropped
        return bool(dropped)

    def finished(self) -> dict[str, Category]:
        """A category comes just before those that lie inside it."""
        turn = {name: number for number, name in enumerate(self._drafts)}
        names = sorted(self._drafts, key=lambda name: [turn[outer] for outer in (*ancestors(name), name)])
        inner: dict[str, list[str]] = {name: [] for name in names}
        for name in names:
            inner[name] += [other.text for other in self._drafts[name].includes if self._is_known(other)]
            if NESTING in name:
                inner[name.rpartition(NESTING)[0]].append(name)
        return {name: self._category(name, inner) for name in names}

    def _category(self, name: str, inner: Mapping[str, list[str]]) -> Category:
        draft, outward = self._drafts[name], [self._drafts[outer] for outer in (*ancestors(name), name)]
        includes, seen = list(inner[name]), set(inner[name])
        for other in includes:
            includes += [deeper for deeper in inner[other] if deeper not in seen]
            seen.update(inner[other])
        if name in seen and draft.includes:
            hint = "remove one of the `includes` lines"
            self._error("category-cycle", f"`{name}` includes itself", draft.includes[0].span, hint)
        rules = (lower_sentence_rule(rule, self._lists, {}, self._loader, self._problems) for rule in draft.rules)
        return Category(
            tuple(_lines(draft.members.values())),
            tuple(source.rule for source in rules if source),
            tuple(other for other in dict.fromkeys(includes) if other != name),
            tuple({term: None for outer in outward for term in outer.exceptions}),
            any(outer.skips_negated for outer in outward),
            tuple(draft.removed),
        )

    def _change(self, line: syntax.CategoryStatement, terms: list[Term]) -> None:
        name, span = line.name
        if not all(map(str.strip, name.split(NESTING))) or name.count(NESTING) >= _DEEPEST or NOT_IN_NAMES.search(name):
            hint = f"a name has no comma or the like, and up to {_DEEPEST} parts with dots between, as in digital.ai"
            self._error("syntax", f"`{name}` is no name for a category", span, hint)
            return
        if (line.replaces or line.operator in ("+=", "-=")) and not self._is_known(line.name):
            return
        if line.operator == "=" and name in self._drafts:
            self._empty(line)
        for needed in (*ancestors(name), name):
            self._drafts.setdefault(needed, _Draft(span))
        (self._remove if line.operator == "-=" else self._add)(line, terms)

    def _is_known(self, name: syntax.Name) -> bool:
        if name.text not in self._drafts and name.text not in self._lists.broken and not self._loader.lost_import:
            self._problems.append(fixes.undefined("category", name.text, name.span, self._drafts))
        return name.text in self._drafts

    def _empty(self, line: syntax.CategoryStatement) -> None:
        (name, span), earlier = line.name, self._drafts[line.name.text]
        if earlier.members and not line.replaces:
            message = f"this replaces the {len(earlier.members):,} members that `{name}` had"
            hint = f"to add to them, write `category {name} += ...`; to replace them, start the line with `replace`"
            ways = fixes.adding_or_replacing(span)
            self._problems.append(warning("replaced-list", message, span, hint, earlier.span, fixes=ways))
        if earlier.members or line.replaces:
            self._drafts[name] = _Draft(span)

    def _add(self, line: syntax.CategoryStatement, terms: list[Term]) -> None:
        draft = self._drafts[line.name.text]
        draft.skips_negated |= line.skips_negated
        draft.exceptions.update(dict.fromkeys(self._texts(line.clauses.get("except", []))))
        draft.includes += line.includes
        draft.rules += [line.rule] if line.rule else []
        conditions = tuple(Context(c.relation, c.wanted, self._texts(c.items)) for c in line.conditions), line.negated
        for text, spelling, weight, span in terms:
            if abs(weight) > HEAVIEST_TERM:
                hint = f"a weight here is from -{HEAVIEST_TERM} to {HEAVIEST_TERM}"
                self._error("out-of-range", f"{weight:g} is too large", span, hint)
            elif not text.strip("*? ") and "*" in text and span.source is line.name.span.source:
                self._error("syntax", "a wildcard needs some text", span, "join it to a word, as in 担心*")
            else:
                place = span.place if span.source is line.name.span.source else span.source.name
                earlier = draft.members.pop((text, conditions), None)
                spellings = tuple(dict.fromkeys((*earlier.spellings, spelling))) if earlier else (spelling,)
                draft.members[text, conditions] = _Member(text, conditions, place, weight, spellings)
                draft.removed.pop(text, None)

    def _remove(self, line: syntax.CategoryStatement, terms: list[Term]) -> None:
        texts, exceptions = {term.text: None for term in terms}, self._texts(line.clauses.get("except", []))
        for name, draft in self._drafts.items():
            if line.name.text in (name, *ancestors(name)):
                draft.members = {key: member for key, member in draft.members.items() if member.term not in texts}
                draft.removed |= texts
                draft.exceptions = {term: None for term in draft.exceptions if term not in exceptions}
                draft.skips_negated &= not line.skips_negated

    def _texts(self, items: syntax.Items) -> tuple[str, ...]:
        return tuple(term.text for term in terms_of(items, self._loader, self._problems))

    def _error(self, code: str, message: str, span: Span, hint: str) -> None:
        self._problems.append(Diagnostic(code, message, span, hint))


def _lines(members: Iterable[_Member]) -> Iterator[Members]:
    for ((contexts, negated), place), group in groupby(members, lambda member: (member.conditions, member.place)):
        line = list(group)
        spellings = {member.term: member.spellings for member in line if member.spellings != (member.term,)}
        yield Members({member.term: member.weight for member in line}, place, contexts, negated, spellings)
