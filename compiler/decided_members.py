"""The `category` lines of the review decisions, which every rule file in the folder is compiled with."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from lexc.compiler import syntax
from lexc.compiler.diagnostics import Diagnostic, Source, warning
from lexc.compiler.loading import Loader
from lexc.runtime.model.categories import Category


def pardoned(problems: list[Diagnostic], loader: Loader, decisions: Source) -> list[Diagnostic]:
    """A category that these rules lack may be another rule file's, so its decisions are passed over with a warning."""
    names = {line.name.span: line.name.text for line in _lines(loader, decisions)}
    others: list[Diagnostic] = []
    first: dict[str, Diagnostic] = {}
    for problem in problems:
        if problem.code == "unknown-name" and problem.span in names:
            message = f"{problem.message}, so the decisions on it are passed over"
            first.setdefault(names[problem.span], replace(problem, severity="warning", message=message))
        else:
            others.append(problem)
    return [*others, *first.values()]


def overruled_members(loader: Loader, decisions: Source, categories: Mapping[str, Category]) -> Iterator[Diagnostic]:
    """Otherwise a user who adds a word that they once rejected would see nothing happen."""
    rejected = {
        (line.name.text, item.text): item.span
        for line in _lines(loader, decisions)
        for item in _words(line)
        if line.operator == "-="
    }
    for source in loader.files:
        for line in () if source.bundled or source is decisions else _lines(loader, source):
            for item in () if line.operator == "-=" or line.name.text not in categories else _words(line):
                span = rejected.get((line.name.text, item.text))
                if span and item.text in categories[line.name.text].removed:
                    message = f"a review decision takes {item.text} out of `{line.name.text}`"
                    yield warning("overruled-by-review", message, item.span, "remove one of the two", span)


def _words(line: syntax.CategoryStatement) -> list[syntax.Item]:
    return [item for item in line.items if isinstance(item, syntax.Item)]


def _lines(loader: Loader, source: Source) -> list[syntax.CategoryStatement]:
    return [line for line in loader.files[source] if isinstance(line, syntax.CategoryStatement)]
