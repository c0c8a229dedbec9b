"""Finds and reads the files that a rule file refers to, within limits."""

import hashlib
import os
import re
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from lexc.compiler.diagnostics import Source, Span
from lexc.compiler.syntax import Item
from lexc.runtime.files.reading.text import read_lines, unless_unicode
from lexc.runtime.model.errors import InputError
from lexc.runtime.text.script import normalize_all

PACKS = Path(str(files("lexc.lexicons"))).resolve()
LARGEST_FILE = 20_000_000
DEEPEST_IMPORT = 32

_NUMBER = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
# `word:0.8`, or a word and its number alone on a line.
_LISTED = re.compile(rf"([^\s,，、;；]+?)(?:[:：]({_NUMBER}))?(?![^\s,，、;；])")
_WEIGHTED_LINE = re.compile(rf"\s*([^\s,\d][^\s,]*)[\s,]+({_NUMBER})\s*")


def pack_names() -> list[str]:
    return sorted(path.parent.name for path in PACKS.glob("*/*.rules") if path.stem == path.parent.name)


def pack_path(name: str) -> Path:
    """`zh` is zh/zh.rules, and `zh.derived` is zh/derived.rules."""
    pack, *inside = name.split(".")
    return PACKS.joinpath(pack, *inside[:-1], f"{inside[-1] if inside else pack}.rules")


class Sources:
    """Reads files on behalf of one root rule file, and keeps a record of them."""

    def __init__(self, root: Path, encoding: str | None) -> None:
        self._folder = Path(os.path.realpath(root)).parent
        self._encoding = encoding
        self.paths: list[Path] = []
        """Every file asked for, whether or not it could be read."""
        self.digests: dict[str, str] = {}

    def read(self, path: Path) -> Source:
        real = Path(os.path.realpath(path))
        self.paths.append(real)
        bundled = real.is_relative_to(PACKS)
        lines, size = [], 0
        for line in read_lines(path, self.encoding_of(real)):
            if (size := size + len(line)) > LARGEST_FILE:
                raise InputError(f"{path} has over {LARGEST_FILE:,} characters. Split it into several files.")
            lines.append(line.rstrip("\n"))
        name = self._name(real, bundled)
        # A hash of the text, not the bytes: saving the file again on Windows changes nothing.
        self.digests[name] = hashlib.sha256("\n".join(lines).encode()).hexdigest()
        return Source(name if bundled else str(path), name, lines or [""], bundled)

    def read_scored(self, path: Path) -> list[Item]:
        from lexc.runtime.files.reading.scored import read_scored_words

        real = Path(os.path.realpath(path))
        self.paths.append(real)
        rows = read_scored_words(path, self.encoding_of(real))
        # A spreadsheet has no lines to quote in a diagnostic, so each row is shown as a word and its score.
        lines = [""] * max(row.line for row in rows)
        items = []
        source = Source(str(path), self._name(real, real.is_relative_to(PACKS)), lines)
        for row in rows:
            column = len(lines[row.line - 1]) + 1
            items.append(Item(row.word, row.score, Span(source, row.line, column, len(row.word))))
            lines[row.line - 1] += f"{row.word} {row.score:g}  "
        self.digests[source.name] = hashlib.sha256(repr([row[:2] for row in rows]).encode()).hexdigest()
        return items

    def encoding_of(self, path: Path) -> str | None:
        return "utf-8" if path.is_relative_to(PACKS) else unless_unicode(self._encoding)

    def _name(self, path: Path, bundled: bool) -> str:
        base = PACKS if bundled else self._folder
        # Folders outside the project would tell a lexicon's readers about the author's disk.
        return path.relative_to(base).as_posix() if path.is_relative_to(base) else f".../{path.name}"


def listed_items(source: Source) -> Iterator[Item]:
    """The words of a list file."""
    for number, line in enumerate(normalize_all(source.lines), 1):
        line = line.partition("#")[0]
        alone = _WEIGHTED_LINE.fullmatch(line)
        for found in [alone] if alone else _LISTED.finditer(line):
            weight = float(found[2]) if found[2] else None
            yield Item(found[1], weight, Span(source, number, found.start(1) + 1, len(found[1])))
