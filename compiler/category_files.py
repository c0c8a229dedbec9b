"""The terms of a `category` line, and the lines that `category from` stands for."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from lexc.compiler import scored_words, syntax
from lexc.compiler.diagnostics import Diagnostic, Span
from lexc.compiler.loading import Loader
from lexc.runtime.model.categories import ancestors
from lexc.runtime.model.program import LONGEST_WORD
from lexc.runtime.text.listing import first_few
from lexc.runtime.text.script import normalize

LONGEST_TERM = 4 * LONGEST_WORD
"""English phrases and the names of firms run longer than words."""


class Term(NamedTuple):
    text: str
    spelling: str
    """As the author wrote it, which is how an export does."""
    weight: float
    span: Span


def terms_of(items: syntax.Items, loader: Loader, problems: list[Diagnostic]) -> Iterator[Term]:
    for item in items:
        if isinstance(item, syntax.Item) or item.span.source.bundled:
            yield from map(_written, loader.words([item], LONGEST_TERM))
            continue
        by_name, _ = _read(item, loader, problems)
        outermost = [*dict.fromkeys(next(ancestors(name), name) for name in by_name)]
        if len(outermost) > 1 and item.sheet is None:
            message = f"{item.path} holds several categories: {first_few(outermost)}"
            hint = f'take one with from "{item.path}" sheet "{outermost[0]}", or all with category from "{item.path}"'
            problems.append(Diagnostic("unreadable-file", message, item.span, hint))
        else:
            yield from (term for terms in by_name.values() for term in terms)


def lines_of(
    statement: syntax.CategoryFile, loader: Loader, problems: list[Diagnostic]
) -> Iterator[tuple[syntax.CategoryStatement, list[Term]]]:
    """A line for each category of the file, with the statement's own conditions."""
    by_name, includes = _read(statement.file, loader, problems)
    # A file gives a category the terms of those inside it again, since other tools do not nest.
    inherited = {
        (outer, term.text, term.weight)
        for name, terms in by_name.items()
        for outer in (*ancestors(name), *(parent for parent, inner in includes.items() if name in inner))
        for term in terms
    }
    span = statement.file.span
    for name, terms in by_name.items():
        inner = tuple(syntax.Name(other, span) for other in includes.get(name, ()))
        own = [term for term in terms if (name, term.text, term.weight) not in inherited]
        yield replace(statement.line, name=syntax.Name(name, span), includes=inner), own


def _read(
    file: syntax.FileReference, loader: Loader, problems: list[Diagnostic]
) -> tuple[dict[str, list[Term]], dict[str, list[str]]]:
    """The terms of each category, and the categories that each includes."""
    by_name: dict[str, list[Term]] = {}
    includes: dict[str, list[str]] = {}
    left_out = []
    for source, rows in loader.category_rows(file):
        for name, spelling, line, weight, parent in rows:
            terms, span = by_name.setdefault(name, []), Span(source, line, 1, len(spelling))
            if parent:
                includes.setdefault(parent, []).append(name)
            if len(spelling) > LONGEST_TERM:
                left_out.append(scored_words.too_long(span, LONGEST_TERM))
            elif text := normalize(spelling).strip():
                terms.append(Term(text, spelling, weight, span))
    if left_out:
        problems += scored_words.first_few(left_out, left_out[-1].span)
    return by_name, includes


def _written(item: syntax.Item) -> Term:
    text, weight, span = item
    spelling = span.source.lines[span.line - 1][span.column - 1 : span.column - 1 + span.length]
    spelling = spelling[1:-1].strip() if spelling.startswith('"') else spelling
    return Term(text, spelling if normalize(spelling) == text else text, 1.0 if weight is None else weight, span)
