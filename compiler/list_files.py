"""The words of a file that a `list` or a `word` line takes alike."""

import re
from collections.abc import Iterable, Iterator

from lexc.compiler.diagnostics import Diagnostic, Source, Span, warning
from lexc.compiler.scored_words import first_few, too_long
from lexc.compiler.syntax import Item
from lexc.runtime.files.reading.scored import refuse_wildcard
from lexc.runtime.files.reading.word_lines import entry_lines
from lexc.runtime.model.program import LONGEST_WORD
from lexc.runtime.text.script import normalize_all

_NUMBER = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
# `word:0.8`, or a word and its number alone on a line.
_LISTED = re.compile(rf"([^\s,，、;；]+?)(?:[:：]({_NUMBER}))?(?![^\s,，、;；])")
_WEIGHTED_LINE = re.compile(rf"\s*([^\s,\d][^\s,]*)[\s,]+({_NUMBER})\s*")
# Where no more than one line in this many has several words, they may be one entry.
_RARELY = 10


def loose_items(source: Source, problems: list[Diagnostic]) -> Iterator[Item]:
    """From a file with any number of words on a line."""
    normal = normalize_all(source.lines)
    rows = [row for number, _ in entry_lines(normal) if (row := _line_items(normal[number - 1], source, number))]
    several = [row for row in rows if len(row) > 1]
    has_weights = any(item.weight is not None for row in rows for item in row)
    if several and len(several) * _RARELY <= len(rows) and not has_weights:
        message = f"most lines hold one word, but this one is read as {len(several[0])}"
        hint = "to keep each line whole, start the file with a line that says `word`; or give each word its own line"
        problems.append(warning("split-line", message, several[0][0].span, hint))
    for row in rows:
        for item in row:
            if item.weight is None:
                refuse_wildcard(item.text, source.path, item.span.line)
            yield item


def _line_items(line: str, source: Source, number: int) -> list[Item]:
    line = line.partition("#")[0]
    alone = _WEIGHTED_LINE.fullmatch(line)
    return [
        Item(found[1], float(found[2]) if found[2] else None, Span(source, number, found.start(1) + 1, len(found[1])))
        for found in ([alone] if alone else _LISTED.finditer(line))
    ]


def whole_entries(items: Iterable[Item], problems: list[Diagnostic]) -> Iterator[Item]:
    """A published list may hold a few sayings that are too long, and its user should not have to edit it."""
    left_out = []
    for item in items:
        if len(item.text) <= LONGEST_WORD:
            yield item
        else:
            left_out.append(too_long(item.span))
    if left_out:
        problems += first_few(left_out, left_out[-1].span)
