"""The edits that carry out a diagnostic's hint, for an editor to offer."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import replace

from lexc.compiler.diagnostics import Diagnostic, Fix, Span

_NEEDS_NO_QUOTES = re.compile(r'[\w.$]+|".*"').fullmatch
_KEYWORD_BEFORE = re.compile(r"\w+\s+$").search
_EQUALS = re.compile(r"\s*=")
_WITH_WEIGHT = re.compile(r"(:\S+)? ?")


def with_guess(problem: Diagnostic, name: str, known: Iterable[str]) -> Diagnostic:
    """The problem of an unknown name. If a known one is close to it, the hint suggests that instead."""
    if not (close := difflib.get_close_matches(name, sorted(known), n=1)):
        return problem
    written = close[0] if _NEEDS_NO_QUOTES(close[0]) else '"{}"'.format(close[0].replace('"', '""'))
    is_marked = problem.span.text.strip('"').lower() == name.strip('"').lower()
    return replace(problem, hint=f"did you mean `{close[0]}`?", fixes=writing(problem.span, written) * is_marked)


def undefined(kind: str, name: str, span: Span, known: Iterable[str]) -> Diagnostic:
    """For a category, a choice or an aspect that no `=` line has made."""
    hint = f"define it first: {kind} {name} = ..."
    return with_guess(Diagnostic("unknown-name", f"no {kind} is called `{name}`", span, hint), name, known)


def writing(span: Span, text: str) -> tuple[Fix, ...]:
    return (Fix(f"Change to `{text}`", ((span, text),)),)


def adding_or_replacing(name: Span) -> tuple[Fix, ...]:
    """For `list NAME = ...`, where the name is taken."""
    return adding(name) + replacing(name)


def adding(name: Span) -> tuple[Fix, ...]:
    if not (found := _EQUALS.match(name.whole_line, name.column - 1 + name.length)):
        return ()
    return (Fix("Add to it, with `+=`", ((name._replace(column=found.end(), length=1), "+="),)),)


def replacing(name: Span) -> tuple[Fix, ...]:
    if not (found := _KEYWORD_BEFORE(name.whole_line[: name.column - 1])):
        return ()
    return (Fix("Replace it, with `replace`", ((name._replace(column=found.start() + 1, length=0), "replace "),)),)


def removing(word: Span) -> tuple[Fix, ...]:
    found = _WITH_WEIGHT.match(word.whole_line, word.column - 1 + word.length)
    return (Fix(f"Remove {word.text}", ((word._replace(length=word.length + len(found[0] if found else "")), ""),)),)


def importing(pack: str, span: Span) -> tuple[Fix, ...]:
    return (Fix(f"Add `import {pack}`", ((Span(span.source, 1, 1, 0), f"import {pack}\n"),)),)
