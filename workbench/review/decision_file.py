"""The rule file that keeps a reviewer's decisions. It is the user's to edit, so only the lines concerned change."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lexc.compiler import syntax
from lexc.compiler.diagnostics import Source, Span
from lexc.runtime.files.atomic import replacing
from lexc.runtime.files.reading.text import read_lines
from lexc.workbench.review import receipts
from lexc.workbench.review.decisions import Decision, FilledSheet
from lexc.workbench.review.spelling import comment

_HEAD = (
    "# Your review decisions. Every build in this folder reads them after all other rules.",
    "# `lexc review --read` adds to this file. Edit or delete any decision that you like.",
    "",
)


class _Statement(NamedTuple):
    rows: slice
    words: list[tuple[Decision, Span]]
    size: int
    """How many items it has, files among them."""


class DecisionFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines = [line.rstrip("\n") for line in read_lines(path)] if path.exists() else list(_HEAD)
        self._statements = _statements(path, tuple(self._lines))

    @property
    def fingerprint(self) -> str:
        return receipts.mark("\n".join(self._lines))

    def decisions(self) -> dict[str, Decision]:
        """Those on sentiment, by their words."""
        return {key: decision for key, decision in self.held().items() if not decision.category}

    def held(self) -> dict[str, Decision]:
        """All decisions, by their keys."""
        return {decision.key: decision for statement in self._statements for decision, _ in statement.words}

    def unread(self, sheet: FilledSheet) -> list[Decision]:
        """The lines that a reading would write: what has changed in the sheet since its last one, and is not here."""
        held, lines, found = self.held(), set(self._lines), []
        read = receipts.already_read(sheet, self._lines, held)
        for decision in sheet.decisions:
            old = new = held.get(decision.key, Decision(decision.word, None, category=decision.category))
            if decision.score is not None and receipts.score_mark(decision) not in read:
                new = decision._replace(note=old.note)
            note = comment(decision.note).removeprefix("# ")
            if note not in old.note and receipts.note_mark(decision) not in read:
                # A note takes the place of the sheet's earlier one, and stands beside one that was written here.
                is_own = old.note and receipts.note_mark(old) not in read and old.note not in note
                new = new._replace(note=f"{note}; {old.note}" if is_own else note)
            if new.line() != old.line() and not (new.score is None and new.line() in lines):
                found.append(new)
        return found

    def keep(self, sheet: FilledSheet) -> list[Decision]:
        """Writes what is unread, and returns it."""
        unread = self.unread(sheet)
        lines = self.amended({decision.key: [decision.line()] for decision in unread if decision.score is not None})
        notes = [decision.line() for decision in unread if decision.score is None]
        lines = receipts.with_receipt(sheet, [*lines, *notes])
        if lines != self._lines:
            with replacing(self._path) as file:
                file.write("\n".join([*lines, ""]).encode())
            self._lines, self._statements = lines, _statements(self._path, tuple(lines))
        return unread

    def amended(self, changes: Mapping[str, list[str]]) -> list[str]:
        """Its lines, with new ones in the place of the decisions that have these keys. No line withdraws one."""
        pending, lines = dict(changes), self._lines.copy()
        # From the bottom up, so that the rows above stay where the parser saw them.
        for statement in reversed(self._statements):
            if gone := [(decision.key, span) for decision, span in statement.words if decision.key in changes]:
                remains = self._without(statement, [span for _, span in gone])
                lines[statement.rows] = remains + [line for key, _ in gone for line in pending.pop(key, ())]
        return [*lines, *(line for added in pending.values() for line in added)]

    def _without(self, statement: _Statement, gone: Sequence[Span]) -> list[str]:
        """What is left of a statement's rows without the words at those places."""
        first, lines = statement.rows.start, self._lines[statement.rows]
        for span in reversed(gone):
            line, start = lines[span.line - 1 - first], span.column - 1
            lines[span.line - 1 - first] = line[:start] + line[start + span.length :].lstrip(" ")
        if len(gone) < statement.size:
            return lines
        # The last row's comment is the note, which the new line carries.
        return [line[line.index("#") :] for line in lines[:-1] if "#" in line]


# The workbench opens the file several times for each decision.
@lru_cache(maxsize=1)
def _statements(path: Path, lines: tuple[str, ...]) -> list[_Statement]:
    """A statement with a mistake in it is left as it is, for the build to point out."""
    if lines == _HEAD:
        return []
    from lexc.compiler.parser import parse

    found = []
    for line in parse(Source(str(path), path.name, list(lines)))[0]:
        if isinstance(line, syntax.WordLine):
            found.append(_statement(lines, "word", line.items, line.score_span, Decision("", line.score, line.decides)))
        elif isinstance(line, syntax.CategoryStatement) and _only_lists_words(line):
            made = Decision("", float(line.operator == "+="), category=line.name.text)
            found.append(_statement(lines, "category", line.items, line.items[-1].span, made))
    return found


def _only_lists_words(line: syntax.CategoryStatement) -> bool:
    """A line that the user has given a weight or a condition is theirs, and a later line overrules it."""
    is_bare = line == syntax.CategoryStatement(line.name, line.operator, line.items) and line.operator in ("+=", "-=")
    return is_bare and bool(line.items) and all(isinstance(i, syntax.Item) and i.weight is None for i in line.items)


def _statement(lines: Sequence[str], keyword: str, items: syntax.Items, last: Span, made: Decision) -> _Statement:
    first = items[0].span.line - 1
    while not lines[first].lstrip().startswith(keyword):
        first -= 1
    note = lines[last.line - 1][last.column - 1 + last.length :].partition("#")[2].strip()
    words = [(made._replace(word=item.text, note=note), item.span) for item in items if isinstance(item, syntax.Item)]
    return _Statement(slice(first, last.line), words, len(items))
