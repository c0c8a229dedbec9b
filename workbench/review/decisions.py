"""The rule file that keeps a reviewer's decisions. It is the user's to edit, so only the lines concerned change."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from lexc.runtime.files.atomic import replacing
from lexc.runtime.files.reading.text import read_lines
from lexc.runtime.text.script import normalize
from lexc.workbench.review.spelling import comment, number, spelled, unspelled

_HEAD = (
    "# Your review decisions. Every build in this folder reads them after all other rules.",
    "# `lexc review --read` adds to this file. Edit or delete any line that you like.",
    "",
)
_ITEM = r'"(?:[^"]|"")*+"|(?:(?![-~]>)[^\s"#])++'
_WORD_LINE = re.compile(rf"\s*word((?:\s+(?:{_ITEM}))+)\s*([-~]>)\s*([+-]?[0-9]*\.?[0-9]+)\s*(#.*)?")


class Decision(NamedTuple):
    word: str
    """Normalized."""
    score: float | None
    """None where the reviewer left only a note."""
    decides: bool = True
    note: str = ""

    def line(self) -> str:
        if self.score is None:
            return comment(f"{self.word}: {self.note}")
        rule = f"word {spelled(self.word)} {'->' if self.decides else '~>'} {number(self.score)}"
        return f"{rule}  {comment(self.note)}" if self.note else rule


class DecisionFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines = [line.rstrip("\n") for line in read_lines(path)] if path.exists() else list(_HEAD)

    def decisions(self) -> dict[str, Decision]:
        return {
            word: Decision(word, float(found[3]), found[2] == "->", (found[4] or "#")[1:].strip())
            for found in map(_WORD_LINE.fullmatch, self._lines)
            if found
            for word in _items(found)
        }

    def lacks(self, decisions: Iterable[Decision]) -> list[Decision]:
        held, lines = self.decisions(), set(self._lines)

        def is_held(new: Decision) -> bool:
            old = held.get(new.word)
            return new.line() in lines or bool(old and new._replace(note=new.note or old.note).line() == old.line())

        return [decision for decision in decisions if not is_held(decision)]

    def unread(self, sheet: Path, decisions: Sequence[Decision]) -> list[Decision]:
        """A sheet that has been read stays so, even when its lines here are edited afterwards."""
        return [] if _receipt(sheet, decisions) in self._lines else self.lacks(decisions)

    def keep(self, sheet: Path, decisions: Sequence[Decision]) -> None:
        held = self.decisions()
        new = [
            d._replace(note=held[d.word].note) if d.word in held and not d.note else d for d in self.lacks(decisions)
        ]
        pending = {decision.word: decision.line() for decision in new if decision.score is not None}
        superseded, receipt, lines = set(pending), _receipt(sheet, decisions), []
        for line in self._lines:
            found = _WORD_LINE.fullmatch(line)
            if found and not superseded.isdisjoint(items := _items(found)):
                if others := [text for word, text in items.items() if word not in superseded]:
                    lines.append(f"word {' '.join(others)}{line[found.end(1) :]}")
                lines += [pending.pop(word) for word in items if word in pending]
            elif line.rpartition(" ")[0] != receipt.rpartition(" ")[0]:
                lines.append(line)
        self._lines = [*lines, *pending.values(), *(d.line() for d in new if d.score is None), receipt]
        with replacing(self._path) as file:
            file.write("\n".join([*self._lines, ""]).encode())


def _items(line: re.Match[str]) -> dict[str, str]:
    """Each word of a `word` line, with the way that it is written there."""
    return {normalize(unspelled(text)).strip(): text for text in re.findall(_ITEM, line[1])}


def _receipt(sheet: Path, decisions: Sequence[Decision]) -> str:
    content = "\n".join(sorted(decision.line() for decision in decisions))
    return comment(f"Last read from {sheet.name}: {hashlib.sha256(content.encode()).hexdigest()[:12]}")
