"""What can be typed at the caret. The statement there is seldom whole, so this reads its text and not its parse."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Literal, NamedTuple

from lexc.compiler import syntax
from lexc.compiler.diagnostics import Source, Span
from lexc.compiler.parser import split_statements
from lexc.compiler.sources import pack_parts
from lexc.compiler.syntax_errors import STATEMENTS
from lexc.runtime.model.program import DERIVED_TYPES
from lexc.runtime.model.sentence_rules import BUILT_IN_ELEMENTS
from lexc.runtime.model.type_model import COMPOUND_TYPES
from lexc.runtime.text.script import normalize
from lexc.workbench.language_server.analysis import Analysis, file_of
from lexc.workbench.language_server.definitions import declared

Kind = Literal["keyword", "pack", "file", "list", "rule", "category", "aspect", "number", "word"]

_MOST_WORDS = 50
_QUOTATION_OR_COMMENT = re.compile(r'"[^"\n]*"|#[^\n]*\n')
_OPEN_PATH = re.compile(r'\b(?:import|from)\s*"((?:[^"]*[/\\])?)([^"/\\]*)$')
_TYPED = re.compile(r"(?:[^\W\d][\w.]*|\d\w*)?$")
_RULES = "rule|shape|split|phrase|clause|target"
_EXAMPLES = ("like", "unlike")
# What stands before the word that is being typed, and what may follow it. The first that fits counts.
_CONTEXTS = (
    (r"", STATEMENTS),
    (r"import ", "packs"),
    (r"set ", "numbers"),
    (r"replace ", ("list", "class", "category", *_RULES.split("|"))),
    (r"expect ", ("positive:", "negative:", "neutral:")),
    (r"(thesaurus|types) ", ("from",)),
    (rf"replace ({_RULES}) ", "rules"),
    (r"remove .*", "rules categories"),
    (r"(replace )?(list|class) ", "lists"),
    (r"aspect ", "aspects"),
    (r"(replace )?(rule|shape) .* when (\S+ )*", ("word", *DERIVED_TYPES, *COMPOUND_TYPES)),
    (r".* when (not )?", ("after", "before", "near", "negated", "not")),
    (r".* (like|unlike|except|when) .*", "words"),
    (r"(replace )?category |category \S+ includes .*|choice .*=.*", "categories"),
    (r"(replace )?clause .*[-~]>.* in ", ("clause", "rest", "before", "after", "next")),
    (r"(replace )?(phrase|clause) .*[-~]>.*", "lists elements numbers"),
    (r"(replace )?(rule|shape) [^:]+:.*", "lists"),
    (rf"(replace )?({_RULES}|category) [^:=]+:.*", "lists elements"),
    (r"(list|class) (?P<list>\S+?) ?-=.*", "members"),
    (r"(word|opaque|expect) .*|.*=.*", "words"),
)


class Completion(NamedTuple):
    text: str
    kind: Kind
    detail: str = ""


def completions(source: Source, line: int, column: int, analysis: Analysis) -> tuple[Span, list[Completion]]:
    """With the span that any of them would take the place of."""
    before = source.lines[line - 1][: column - 1]
    unquoted = _QUOTATION_OR_COMMENT.sub("Q", before)
    typed = match[0] if (match := _TYPED.search(before)) else ""
    if "#" in unquoted.partition('"')[0]:
        found = []
    elif '"' in unquoted and (path := _OPEN_PATH.search(before)):
        typed, found = path[2], _files(source, path[1], ".rules" if path[0].startswith("import") else "")
    elif '"' in unquoted:
        found = _words(typed, analysis.linked.program.words, analysis)
    else:
        found = _following([*source.lines[: line - 1], before.removesuffix(typed)], typed, source, analysis)
    return Span(source, line, column - len(typed), len(typed)), found


def _following(lines: list[str], typed: str, source: Source, analysis: Analysis) -> list[Completion]:
    # The mark stands for the word, so that a line at the margin starts a statement.
    *_, (_, statement) = split_statements([*lines[:-1], lines[-1] + "?"])
    before = re.sub(r"\s+", " ", _QUOTATION_OR_COMMENT.sub(" Q ", statement[:-1])).lstrip()
    found = []
    if not lines[-1].strip() and re.match(rf"(replace )?({_RULES}|category) ", before):
        limits = ("when", "except") if re.match(r"(replace )?(rule|shape|category) ", before) else ()
        found += _named("keyword", (*_EXAMPLES, *limits))
    for pattern, wanted in _CONTEXTS:
        if not (match := re.fullmatch(pattern, before)):
            continue
        if isinstance(wanted, tuple):
            return found + _named("keyword", wanted)
        name = match.groupdict().get("list", "")
        return found + [item for group in wanted.split() for item in _group(group, typed, name, source, analysis)]
    return found


def _group(group: str, typed: str, list_name: str, source: Source, analysis: Analysis) -> list[Completion]:
    program, lists = analysis.linked.program, analysis.linked.made.lists

    def members(name: str) -> Mapping[str, float]:
        return program.members(lists.find(syntax.Name(name, Span(source, 1, 1, 0))) or "")

    match group:
        case "packs":
            return _named("pack", pack_parts())
        case "numbers":
            return [Completion(name, "number", f"{value:g}") for name, value in program.numbers.items()]
        case "rules":
            return _named("rule", (name for name, _ in declared("rule", analysis)))
        case "categories":
            return _named("category", program.categories)
        case "aspects":
            return _named("aspect", (aspect.name for aspect in program.aspects))
        case "elements":
            return _named("keyword", BUILT_IN_ELEMENTS)
        case "lists":
            names = sorted(lists.names_for(source) | lists.broken)
            return [Completion(name, "list", " ".join(islice(members(name), 5))) for name in names]
        case "members":
            return _words(typed, members(list_name), analysis)
    return _words(typed, program.words, analysis) if typed else []


def _named(kind: Kind, names: Iterable[str]) -> list[Completion]:
    needs_quotes = re.compile(r"[^\w.:-]").search
    return [Completion(f'"{name}"' if needs_quotes(name) else name, kind) for name in dict.fromkeys(names)]


def _words(typed: str, among: Iterable[str], analysis: Analysis) -> list[Completion]:
    """What has been typed keeps its script."""
    start, listed = normalize(typed), analysis.linked.program.words
    found = sorted((word for word in among if word.startswith(start) and word.isalnum()), key=len)[:_MOST_WORDS]
    return [
        Completion(typed + word[len(typed) :], "word", f"{listed[word].score:+.2f}" if word in listed else "")
        for word in found
    ]


def _files(source: Source, folder: str, suffix: str) -> list[Completion]:
    with suppress(OSError, ValueError):
        paths = sorted((file_of(source).parent / folder.replace("\\", "/")).iterdir())
        wanted = (path for path in paths if path.is_dir() or (path.name.endswith(suffix) and path != file_of(source)))
        return [Completion(path.name + "/" * path.is_dir(), "file") for path in wanted if path.name[0] != "."]
    return []
