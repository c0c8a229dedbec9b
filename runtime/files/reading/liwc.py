"""LIWC's .dic: numbered categories, a line with % alone, and then each term with the numbers of its categories."""

import re
from collections.abc import Iterator, Sequence

from lexc.runtime.files.reading.category_row import CategoryRow
from lexc.runtime.model.errors import InputError

Entries = Sequence[tuple[int, str]]
"""The lines that hold anything, stripped, with their numbers."""

_CATEGORY = re.compile(r"(\d+)\s+(\S.*)")
_DESCRIPTION = re.compile(r"\s+\(.*\)$|\t.*")
_ENTRY = re.compile(r"(.+?)((?: +\d+)+)")
# LIWC 2007 picks some categories by a neighbouring word, as in `(02 134)125/464`. The one after the slash is the usual.
_BY_NEIGHBOUR = re.compile(r"(\([\d ]*\)|<\w+>)\d+/?")


def is_liwc(entries: Entries) -> bool:
    rest = (text for _, text in entries[entries[0][1] == "%" :])
    return (
        bool(_CATEGORY.match(next(rest, ""))) and next((text for text in rest if not _CATEGORY.match(text)), "") == "%"
    )


def liwc_rows(entries: Entries, lines: Sequence[str], name: str) -> Iterator[CategoryRow]:
    """First a row for each category. One that is indented lies inside the one above it."""
    end = next(at for at, (_, text) in enumerate(entries) if at and text == "%")
    names: dict[int, str] = {}
    outer: list[tuple[int, str]] = []
    for line, text in entries[:end]:
        if found := _CATEGORY.match(text):
            if int(found[1]) in names:
                raise InputError(f"{name}, line {line}: two categories have the number {found[1]}.")
            category = names[int(found[1])] = _DESCRIPTION.sub("", found[2])
            indent = lines[line - 1].partition(found[1])[0].count("\t")
            outer = [pair for pair in outer if pair[0] < indent]
            yield CategoryRow(category, "", line, parent=outer[-1][1] if outer else "")
            outer.append((indent, category))
    for line, text in entries[end + 1 :]:
        term, _, rest = text.partition("\t")
        if not rest and (spaced := _ENTRY.fullmatch(text[:1000])):
            term, rest = spaced.groups()
        numbers = _BY_NEIGHBOUR.sub(" ", rest).split()
        if not rest or not all(number.isdecimal() and len(number) < 10 and int(number) in names for number in numbers):
            raise InputError(f"{name}, line {line}: expected a word and then the numbers of its categories.")
        yield from (CategoryRow(names[int(number)], term.strip(), line) for number in numbers)
