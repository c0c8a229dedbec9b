"""Finds and reads the files that a rule file refers to, within limits."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING

from lexc.compiler.diagnostics import Diagnostic, Source, Span
from lexc.compiler.stored import Parsed, stored_syntax
from lexc.compiler.syntax import FileReference, Item
from lexc.runtime.files.reading.text import extension, open_bytes, read_lines, unless_unicode
from lexc.runtime.model.errors import InputError

if TYPE_CHECKING:
    from lexc.runtime.files.reading.category_row import CategoryRow
    from lexc.runtime.files.reading.scored_word import Sheet

PACKS = Path(str(files("lexc.lexicons"))).resolve()
LARGEST_FILE = 20_000_000
DEEPEST_IMPORT = 32
BYTE_ORDER_MARK = "\ufeff"
_LINE_END = re.compile(r"\r\n?|\n")

remembered = lru_cache(maxsize=512)
"""For what a pack's file gives. The keys lead back to the file's bytes, and nothing may change the results."""


def lines_of(text: str) -> list[str]:
    """As an editor counts them."""
    return _LINE_END.split(text)


def pack_names() -> list[str]:
    return sorted(path.parent.name for path in PACKS.glob("*/*.rules") if path.stem == path.parent.name)


def pack_parts() -> list[str]:
    """All that `import` can name, such as `zh` and `zh.derived`."""
    parts = (path.relative_to(PACKS).with_suffix("").parts for path in PACKS.glob("*/**/*.rules"))
    return sorted(pack if inside == [pack] else ".".join((pack, *inside)) for pack, *inside in parts)


def pack_path(name: str) -> Path:
    """`zh` is zh/zh.rules, and `zh.derived` is zh/derived.rules."""
    pack, *inside = name.split(".")
    return PACKS.joinpath(pack, *inside[:-1], f"{inside[-1] if inside else pack}.rules")


@dataclass(frozen=True, eq=False)
class ScoredRows:
    """A file or a sheet of an existing lexicon."""

    source: Source
    words: Sequence[str]
    scores: Sequence[float]
    lines: Sequence[int]

    def spans(self) -> Iterator[Span]:
        fields = zip(repeat(self.source), self.lines, repeat(1), map(len, self.words))
        # Span's own constructor is Python code, and takes three times as long.
        return map(tuple.__new__, repeat(Span), fields)


@remembered
def _pack_file(name: str, content: bytes) -> Source:
    return Source(name, name, content.decode(errors="replace").splitlines() or [""], True)


@remembered
def _pack_table(source: Source) -> ScoredRows:
    """Comments, a header, and rows that are spelled as lexc matches them. Every command reads some 50,000."""
    header = next((number for number, line in enumerate(source.lines, 1) if line and line[0] != "#"), 0)
    rows = source.lines[header:]
    numbers: Sequence[int] = range(header + 1, len(source.lines) + 1)
    if "\t#" in (joined := "\t".join(["", *rows])) or "" in rows:
        numbers = [number for number, line in zip(numbers, rows, strict=True) if line and line[0] != "#"]
        joined = "\t".join(["", *(source.lines[number - 1] for number in numbers)])
    cells = joined.split("\t")[1:]
    try:
        return ScoredRows(source, cells[::2], list(map(float, cells[1::2])), numbers)
    except ValueError as error:
        raise InputError(f"{source.path}: each row is a word, a tab and a number ({error}).") from error


@remembered
def _pack_items(table: ScoredRows) -> tuple[Item, ...]:
    return tuple(map(tuple.__new__, repeat(Item), zip(table.words, table.scores, table.spans(), strict=False)))


@remembered
def _pack_list(source: Source) -> Parsed[Item]:
    return stored_syntax(source, _loose_list)


def _loose_list(source: Source) -> Parsed[Item]:
    from lexc.compiler.list_files import loose_items

    problems: list[Diagnostic] = []
    return [*loose_items(source, problems)], problems


def _content(path: Path) -> bytes:
    with open_bytes(path) as file:
        return file.read()


class Sources:
    """Reads files on behalf of one root rule file, and keeps a record of them.

    `unsaved` gives the text that stands in for a file, by its real path.
    """

    def __init__(self, root: Path, encoding: str | None, unsaved: Mapping[Path, str] | None = None) -> None:
        self._encoding, self._unsaved = encoding, unsaved or {}
        self._real_paths: dict[Path, Path] = {}
        self._folder = self.real(root).parent
        self.paths: list[Path] = []
        """Every file asked for, whether or not it could be read."""
        self.digests: dict[str, str] = {}
        self.bundled: dict[str, Source] = {}
        """The packs' files, by name."""

    def real(self, path: Path) -> Path:
        if path not in self._real_paths:
            self._real_paths[path] = Path(os.path.realpath(path))
        return self._real_paths[path]

    def read(self, path: Path) -> Source:
        real = self._asked_for(path)
        bundled = real.is_relative_to(PACKS)
        name, text = self._name(real, bundled), self._unsaved.get(real)
        if bundled:
            content = _content(path) if text is None else text.encode(errors="replace")
            source = self.bundled[name] = _pack_file(name, content)
        elif text is None:
            source = Source(str(path), name, self._lines(path, real) or [""])
        else:
            source = Source(str(path), name, [line.lstrip(BYTE_ORDER_MARK) for line in lines_of(text)])
        self.digests[name] = source.digest
        return source

    def _lines(self, path: Path, real: Path) -> list[str]:
        lines, size = [], 0
        for line in read_lines(path, self.encoding_of(real)):
            if (size := size + len(line)) > LARGEST_FILE:
                raise InputError(f"{path} has over {LARGEST_FILE:,} characters. Split it into several files.")
            lines.append(line.rstrip("\n"))
        return lines

    def read_listed(self, path: Path, sheet: str | None, problems: list[Diagnostic]) -> Iterator[Item]:
        """The words of a list, with their weights where it has any."""
        if self._is_pack_table(path):
            return iter(_pack_items(_pack_table(self.read(path))))
        if path.suffix == ".txt" and self.real(path).is_relative_to(PACKS):
            items, unfit = _pack_list(self.read(path))
            problems += unfit
            return iter(items)
        from lexc.compiler.list_files import loose_items, whole_entries
        from lexc.runtime.files.reading.scored import STRUCTURED, read_list
        from lexc.runtime.files.reading.word_lines import shows_its_layout

        if sheet is None and extension(path) not in STRUCTURED:
            source = self.read(path)
            if not shows_its_layout(source.lines, extension(path)):
                return loose_items(source, problems)
        found = read_list(path, self.encoding_of(self._asked_for(path)), () if sheet is None else (sheet,))
        table = self._recorded(path, found, found.scored)
        weights = table.scores if found.scored else repeat(None)
        return whole_entries(map(Item, table.words, weights, table.spans()), problems)

    def _is_pack_table(self, path: Path) -> bool:
        return path.suffix == ".tsv" and self.real(path).is_relative_to(PACKS)

    def read_scored(self, path: Path, sheet: str | None) -> Iterable[ScoredRows]:
        if self._is_pack_table(path):
            # Only its digest is needed if its words are stored.
            return map(_pack_table, [self.read(path)])
        from lexc.runtime.files.reading.scored import read_scored_sheets

        sheets = read_scored_sheets(path, self.encoding_of(self._asked_for(path)), () if sheet is None else (sheet,))
        return [self._recorded(path, found, with_scores=True) for found in sheets]

    def read_categories(self, path: Path, sheet: str | None) -> "list[tuple[Source, list[CategoryRow]]]":
        from lexc.runtime.files.reading.categories import read_categories
        from lexc.runtime.files.reading.scored_word import ScoredWord, Sheet

        found = []
        for tab, rows in read_categories(path, self.encoding_of(self._asked_for(path)), sheet).items():
            shown = [ScoredWord(f"{row.term} ({row.category})", row.weight, line=row.line) for row in rows]
            found.append((self._recorded(path, Sheet(tab, shown, tab=tab), with_scores=False).source, rows))
        return found

    def _recorded(self, path: Path, sheet: "Sheet", with_scores: bool) -> ScoredRows:
        # A spreadsheet has no lines to quote in a diagnostic, so each row is shown as a word and its score.
        lines = [""] * max((row.line for row in sheet.words), default=1)
        for row in sheet.words:
            lines[row.line - 1] += f"{row.word} {row.score:g}  " if with_scores else f"{row.word}  "
        tab = f"[{sheet.tab}]" if sheet.tab else ""
        bundled = (real := self.real(path)).is_relative_to(PACKS)
        name = self._name(real, bundled) + tab
        words, scores, _, numbers = zip(*sheet.words, strict=True) if sheet.words else ((), (), (), ())
        if words:
            record = repr((self.digests.get(name), words, scores))
            self.digests[name] = hashlib.sha256(record.encode()).hexdigest()
        source = Source(f"{path}{tab}", name, lines, bundled)
        if bundled:
            self.bundled[name] = source
        return ScoredRows(source, words, scores, numbers)

    def _asked_for(self, path: Path) -> Path:
        self.paths.append(real := self.real(path))
        return real

    def encoding_of(self, path: Path) -> str | None:
        return "utf-8" if path.is_relative_to(PACKS) else unless_unicode(self._encoding)

    def _name(self, path: Path, bundled: bool) -> str:
        base = PACKS if bundled else self._folder
        # Folders outside the project would tell a lexicon's readers about the author's disk.
        return path.relative_to(base).as_posix() if path.is_relative_to(base) else f".../{path.name}"


def reading_hint(error: InputError, file: FileReference) -> str:
    from lexc.runtime.files.reading.sheet_choice import ScoresNeededError, SheetNeededError

    written = f'from "{file.path}"'
    if isinstance(error, SheetNeededError):
        return f'name the one that you want: {written} sheet "{error.example}"'
    if isinstance(error, ScoresNeededError):
        written += f' sheet "{file.sheet}"' if file.sheet else ""
        return f"give all its words one score: word {written} -> +0.6"
    if isinstance(error.__cause__, OSError):
        return "a path starts from the folder of the rule file that holds it"
    return "mend the file, or name another"
