"""Changes to the project's files, with undo. What was saved elsewhere meanwhile is merged in, or stops a change."""

import codecs
import threading
from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from lexc.runtime.files.atomic import replacing
from lexc.runtime.files.reading.text import read_lines
from lexc.workbench.browser.folder import Refusal, inside


class Version(NamedTuple):
    content: bytes | None
    """None where there is no file."""
    text: str


class _Change(NamedTuple):
    path: Path
    label: str
    before: Version
    after: Version


class Editor:
    def __init__(self, saved: Callable[[], object]) -> None:
        self._saved, self._history, self._lock = saved, list[_Change](), threading.Lock()

    @property
    def last_change(self) -> str | None:
        return next((change.label for change in reversed(self._history)), None)

    def change(self, path: Path, label: str, edit: Callable[[str], str], encoding: str | None = None) -> str:
        """`edit` is given the file's present text. Returns what the file then holds."""
        with self._lock:
            before = read_version(path, encoding)
            after = _styled(edit(before.text), before)
            if after.text != before.text:
                self._write(path, before, after)
                self._history.append(_Change(path, label, before, after))
            return after.text

    def undo(self) -> str:
        """Returns the label of the change. One that cannot be undone is dropped, so that earlier ones still can."""
        with self._lock:
            if not self._history:
                raise Refusal("nothing-to-undo")
            path, label, before, after = self._history[-1]
            now = read_version(path)
            try:
                wanted = before if now == after else _styled(merged(after.text, before.text, now.text, path), now)
            except Refusal:
                self._history.pop()
                raise
            self._write(path, now, wanted)
            self._history.pop()
            return label

    def _write(self, path: Path, expected: Version, new: Version) -> None:
        if new.content is None:
            inside(path).unlink()
        else:
            with replacing(inside(path)) as file:
                file.write(new.content)
                if _content(path) != expected.content:
                    raise Refusal("conflict", path)
        self._saved()


def read_version(path: Path, encoding: str | None = None) -> Version:
    content = _content(inside(path))
    return Version(content, "".join(read_lines(path, encoding)) if content else "")


def merged(base: str, ours: str, theirs: str, path: Path) -> str:
    """Both sets of changes to `base`, unless they touch the same line."""
    if theirs in (base, ours) or ours == base:
        return theirs if ours == base else ours
    lines, result, reached = _lines(base), [], 0
    for start, end, new in sorted(dict.fromkeys([*_hunks(lines, theirs), *_hunks(lines, ours)]), key=lambda h: h[:2]):
        if start < reached:
            raise Refusal("conflict", path)
        result += [*lines[reached:start], *new]
        reached = end
    return "\n".join([*result, *lines[reached:], ""])


def _hunks(base: list[str], text: str) -> list[tuple[int, int, tuple[str, ...]]]:
    lines = _lines(text)
    steps = SequenceMatcher(None, base, lines, autojunk=False).get_opcodes()
    return [(start, end, tuple(lines[first:last])) for tag, start, end, first, last in steps if tag != "equal"]


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _styled(text: str, like: Version) -> Version:
    """In UTF-8, with the line ends and the byte-order mark that the file had."""
    old = like.content or b""
    content = (text.replace("\n", "\r\n") if b"\r\n" in old else text).encode()
    return Version(codecs.BOM_UTF8 * old.startswith(codecs.BOM_UTF8) + content, text)
