"""The rule file that keeps a reviewer's decisions. It is the user's to edit, so only the lines concerned change."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from lexc.compiler import syntax
from lexc.compiler.diagnostics import Source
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


class DecisionFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines = [line.rstrip("\n") for line in read_lines(path)] if path.exists() else list(_HEAD)
        self._statements = _word_lines(path, self._lines)

    @property
    def fingerprint(self) -> str:
        return receipts.mark("\n".join(self._lines))

    def decisions(self) -> dict[str, Decision]:
        return {
            item.text: Decision(item.text, statement.score, statement.decides, self._note(statement))
            for statement in self._statements
            for item in _words(statement)
        }

    def unread(self, sheet: FilledSheet) -> list[Decision]:
        """The lines that a reading would write: what has changed in the sheet since its last one, and is not here."""
        held, lines, found = self.decisions(), set(self._lines), []
        read = receipts.already_read(sheet, self._lines, held)
        for decision in sheet.decisions:
            old = new = held.get(decision.word, Decision(decision.word, None))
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
        pending = {decision.word: decision.line() for decision in unread if decision.score is not None}
        superseded, lines = set(pending), self._lines.copy()
        # From the bottom up, so that the rows above stay where the parser saw them.
        for statement in reversed(self._statements):
            if gone := [item for item in _words(statement) if item.text in superseded]:
                rows, remains = self._without(statement, gone)
                lines[rows] = remains + [pending.pop(item.text) for item in gone if item.text in pending]
        notes = [decision.line() for decision in unread if decision.score is None]
        lines = receipts.with_receipt(sheet, [*lines, *pending.values(), *notes])
        if lines != self._lines:
            with replacing(self._path) as file:
                file.write("\n".join([*lines, ""]).encode())
            self._lines, self._statements = lines, _word_lines(self._path, lines)
        return unread

    def _note(self, statement: syntax.WordLine) -> str:
        score = statement.score_span
        return self._lines[score.line - 1][score.column - 1 :].partition("#")[2].strip()

    def _without(self, statement: syntax.WordLine, gone: Sequence[syntax.Item]) -> tuple[slice, list[str]]:
        """A statement's rows, and what is left of them without those words."""
        first = statement.items[0].span.line - 1
        while not self._lines[first].lstrip().startswith("word"):
            first -= 1
        rows = slice(first, statement.score_span.line)
        lines = self._lines[rows]
        for span in (item.span for item in reversed(gone)):
            line, start = lines[span.line - 1 - first], span.column - 1
            lines[span.line - 1 - first] = line[:start] + line[start + span.length :].lstrip(" ")
        if len(gone) < len(statement.items):
            return rows, lines
        # The last row's comment is the note, which the new line carries.
        return rows, [line[line.index("#") :] for line in lines[:-1] if "#" in line]


def _word_lines(path: Path, lines: Sequence[str]) -> list[syntax.WordLine]:
    """A statement with a mistake in it is left as it is, for the build to point out."""
    if tuple(lines) == _HEAD:
        return []
    from lexc.compiler.parser import parse

    statements, _ = parse(Source(str(path), path.name, list(lines)))
    return [statement for statement in statements if isinstance(statement, syntax.WordLine)]


def _words(statement: syntax.WordLine) -> Iterable[syntax.Item]:
    return (item for item in statement.items if isinstance(item, syntax.Item))
