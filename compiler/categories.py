"""Applies the `category` statements of all files, in order."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from lexc.compiler import syntax
from lexc.compiler.diagnostics import Diagnostic, Span, did_you_mean, warning
from lexc.compiler.lists import Lists
from lexc.compiler.loading import Loader
from lexc.compiler.sentence_rules import lower_sentence_rule
from lexc.runtime.engine.interpreter import Interpreter
from lexc.runtime.model.categories import HEAVIEST_TERM, NESTING, Category, Context, Members, ancestors

_DEEPEST = 8

_Conditions = tuple[tuple[Context, ...], bool]
"""A line's contexts, and whether it asks for negation."""


@dataclass
class _Draft:
    span: Span
    members: dict[tuple[str, _Conditions], tuple[float, str]] = field(default_factory=dict)
    """Each with its weight and its place."""
    rules: list[syntax.SentenceStatement] = field(default_factory=list)
    includes: list[syntax.Name] = field(default_factory=list)
    exceptions: dict[str, None] = field(default_factory=dict)
    skips_negated: bool = False
    removed: dict[str, None] = field(default_factory=dict)


@dataclass(frozen=True)
class CategoryExample:
    category: str
    item: syntax.Item
    counts: bool

    def failures(self, interpreter: Interpreter) -> Iterator[Diagnostic]:
        name, text, reader = self.category, self.item.text, interpreter.scorer.reader
        found = [match for match in interpreter.score(text).category_matches if match.category == name]
        if self.counts and not found:
            hint = f"its words are {' / '.join(reader.tokens(text))}"
            yield Diagnostic("failing-example", f"`{name}` counts nothing in {text}", self.item.span, hint)
        elif found and not self.counts:
            message = f"`{name}` counts {found[0].text} in {text}, and should not"
            yield Diagnostic("failing-example", message, self.item.span, "add an `except`, or a context with `when`")


class Categories:
    def __init__(self, loader: Loader, lists: Lists, problems: list[Diagnostic]) -> None:
        self._loader, self._lists, self._problems = loader, lists, problems
        self._drafts: dict[str, _Draft] = {}
        self.examples: list[CategoryExample] = []

    def apply(self, statement: syntax.CategoryStatement) -> None:
        name, span = statement.name
        if not all(map(str.strip, name.split(NESTING))) or name.count(NESTING) >= _DEEPEST:
            hint = f"a dot stands between two names, as in digital.ai, and a name has at most {_DEEPEST} parts"
            self._problems.append(Diagnostic("syntax", f"`{name}` is no name for a category", span, hint))
            return
        if statement.operator == "=":
            self._define(statement)
        elif statement.operator in ("+=", "-=") and not self._is_known(statement.name):
            return
        draft = self._draft(name, span)
        if statement.operator == "-=":
            self._remove(statement, draft)
        else:
            self._add(statement, draft)
        for keyword, counts in (("like", True), ("unlike", False)):
            items = self._loader.examples(statement.clauses.get(keyword, []))
            self.examples += [CategoryExample(name, item, counts) for item in items]
        if (statement.conditions or statement.negated) and statement.operator not in ("=", "+="):
            hint = "a pattern can look at its neighbours itself; or write `except when negated`"
            self._problems.append(Diagnostic("syntax", "only a line that adds terms takes `when`", span, hint))
        if "when" in statement.clauses:
            hint = (
                "write `when after`, `when before` or `when near`, with or without `not`; "
                "`when negated`; or `except when negated`"
            )
            self._problems.append(Diagnostic("syntax", "no such condition", statement.clauses["when"][0].span, hint))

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
        includes = list(inner[name])
        for other in includes:
            includes += [deeper for deeper in inner[other] if deeper not in includes]
        if name in includes and draft.includes:
            hint = "remove one of the `includes` lines"
            self._problems.append(Diagnostic("category-cycle", f"`{name}` includes itself", draft.span, hint))
        rules = (lower_sentence_rule(rule, self._lists, {}, self._loader, self._problems) for rule in draft.rules)
        return Category(
            tuple(_lines(draft)),
            tuple(source.rule for source in rules if source),
            tuple(other for other in dict.fromkeys(includes) if other != name),
            tuple({term: None for outer in outward for term in outer.exceptions}),
            any(outer.skips_negated for outer in outward),
            tuple(draft.removed),
        )

    def _draft(self, name: str, span: Span) -> _Draft:
        for needed in (*ancestors(name), name):
            self._drafts.setdefault(needed, _Draft(span))
        return self._drafts[name]

    def _is_known(self, name: syntax.Name) -> bool:
        if name.text not in self._drafts and name.text not in self._lists.broken and not self._loader.lost_import:
            hint = did_you_mean(name.text, self._drafts, f"define it first: category {name.text} = ...")
            self._problems.append(Diagnostic("unknown-name", f"no category is called `{name.text}`", name.span, hint))
        return name.text in self._drafts

    def _define(self, statement: syntax.CategoryStatement) -> None:
        name, span = statement.name
        if (statement.replaces and not self._is_known(statement.name)) or name not in self._drafts:
            return
        earlier = self._drafts[name]
        if statement.replaces:
            self._drafts[name] = _Draft(span)
        elif earlier.members:
            message = f"this replaces the {len(earlier.members):,} members that `{name}` had"
            hint = f"to add to them, write `category {name} += ...`; to replace them, start the line with `replace`"
            self._problems.append(warning("replaced-list", message, span, hint, earlier.span))
            self._drafts[name] = _Draft(span)

    def _add(self, statement: syntax.CategoryStatement, draft: _Draft) -> None:
        draft.skips_negated |= statement.skips_negated
        draft.exceptions.update(dict.fromkeys(self._texts(statement.clauses.get("except", []))))
        draft.includes += statement.includes
        draft.rules += [statement.rule] if statement.rule else []
        contexts = (Context(c.relation, c.wanted, self._texts(c.items)) for c in statement.conditions)
        conditions, line = (tuple(contexts), statement.negated), statement.name.span
        for term, weight, span in self._loader.words(statement.items):
            if weight is not None and abs(weight) > HEAVIEST_TERM:
                hint = f"a weight here is from -{HEAVIEST_TERM} to {HEAVIEST_TERM}"
                self._problems.append(Diagnostic("out-of-range", f"{weight:g} is too large", span, hint))
                continue
            place = span.place if span.source is line.source else span.source.name
            draft.members.pop((term, conditions), None)
            draft.members[term, conditions] = 1.0 if weight is None else weight, place
            draft.removed.pop(term, None)

    def _remove(self, statement: syntax.CategoryStatement, draft: _Draft) -> None:
        terms = dict.fromkeys(self._texts(statement.items))
        draft.skips_negated &= not statement.skips_negated
        for term in self._texts(statement.clauses.get("except", [])):
            draft.exceptions.pop(term, None)
        for name, held in self._drafts.items():
            if held is draft or statement.name.text in ancestors(name):
                held.members = {key: member for key, member in held.members.items() if key[0] not in terms}
                held.removed |= terms

    def _texts(self, items: syntax.Items) -> tuple[str, ...]:
        return tuple(item.text for item in self._loader.words(items))


def _lines(draft: _Draft) -> Iterator[Members]:
    for (conditions, place), group in groupby(draft.members.items(), lambda pair: (pair[0][1], pair[1][1])):
        yield Members({term: weight for (term, _), (weight, _) in group}, place, *conditions)
