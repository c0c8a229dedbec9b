"""Reads a rule file and all that it imports, in the order that their statements take effect."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from msgspec import msgpack

from lexc.compiler import fixes, syntax
from lexc.compiler.diagnostics import Diagnostic, Source
from lexc.compiler.sources import (
    DEEPEST_IMPORT,
    ScoredRows,
    Sources,
    pack_names,
    pack_parts,
    pack_path,
    reading_hint,
    remembered,
)
from lexc.compiler.stored import Parsed, stored, stored_syntax
from lexc.runtime.files.reading.category_row import CategoryRow
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.program import LONGEST_WORD, SynonymGroup
from lexc.runtime.model.type_model import TypeModel, decode_model

LONGEST_EXAMPLE = 1000
_CORE = (
    "core.numbers",
    "core.weighing",
    "core.confidence",
    "core.corpus",
    "core.weights",
    "core.growing",
    "core.marks",
    "core.terms",
    "core.choices",
    "core.aspects",
    "core.targets",
)
_CORE_GRAMMAR = "core.grammar"


def _parsed(source: Source) -> Parsed[syntax.Statement]:
    # With the packs stored, a command may need no parser at all.
    from lexc.compiler.parser import parse

    return parse(source)


@remembered
def _parsed_pack(source: Source) -> Parsed[syntax.Statement]:
    return stored_syntax(source, _parsed)


def _thesaurus(path: Path, encoding: str | None) -> tuple[SynonymGroup, ...]:
    from lexc.runtime.files.reading.thesaurus import read_thesaurus

    return read_thesaurus(path, encoding)


@remembered
def _pack_thesaurus(source: Source, path: Path) -> tuple[SynonymGroup, ...]:
    restore = partial(msgpack.decode, type=tuple[SynonymGroup, ...])
    return stored(f"thesaurus {source.digest}", lambda: _thesaurus(path, "utf-8"), tuple, restore)


class Loader:
    def __init__(self, sources: Sources, problems: list[Diagnostic]) -> None:
        self._sources, self._problems = sources, problems
        self._paths: dict[Source, Path] = {}
        self._loaded: set[Path] = set()
        self.files: dict[Source, list[syntax.Statement]] = {}
        """The statements of each file. A file comes after those that it imports."""
        self.lost_import = False
        self.bundled = sources.bundled

    def load_root(self, path: Path) -> Source:
        """Every program stands on the core pack. Its grammar is tried last, unless a file imports it elsewhere."""
        for name in _CORE:
            self.load(pack_path(name))
        core = dict(self.files)
        root = self.load(path)
        if self._sources.real(grammar := pack_path(_CORE_GRAMMAR)) not in self._loaded:
            source = self.load(grammar)
            self.files = core | {source: self.files[source]} | self.files
        return root

    def load(self, path: Path, importers: tuple[Path, ...] = ()) -> Source:
        source = self._sources.read(path)
        self._paths[source] = path
        self._loaded.add(self._sources.real(path))
        statements, problems = _parsed_pack(source) if source.bundled else _parsed(source)
        self._problems += problems
        for statement in statements:
            if isinstance(statement, syntax.Import):
                self._import(statement, (*importers, path))
        self.files[source] = statements
        return source

    def words(self, items: syntax.Items, longest: int = LONGEST_WORD) -> list[syntax.Item]:
        """The items, with each file replaced by its words."""
        found = list(self._expand(items))
        if not (unfit := [item for item in found if not 0 < len(item.text) <= longest]):
            return found
        message = f"this must have from 1 to {longest:,} characters"
        self._problems += (
            Diagnostic("word-length", message, item.span, "separate words with spaces") for item in unfit
        )
        return [item for item in found if 0 < len(item.text) <= longest]

    def examples(self, items: syntax.Items) -> list[syntax.Item]:
        return self.words(items, LONGEST_EXAMPLE)

    def thesaurus(self, file: syntax.FileReference) -> tuple[SynonymGroup, ...]:
        try:
            path = self.locate(file)
            if (source := self._sources.read(path)).bundled:
                return _pack_thesaurus(source, path)
            return _thesaurus(path, self._sources.encoding_of(path))
        except InputError as error:
            self._unreadable(error, file)
            return ()

    def type_model(self, file: syntax.FileReference) -> TypeModel | None:
        try:
            source = self._sources.read(self.locate(file))
            return decode_model("\n".join(source.lines), source.path)
        except InputError as error:
            self._unreadable(error, file)
            self.lost_import = True
            return None

    def scored_words(self, file: syntax.FileReference) -> Iterable[ScoredRows]:
        """The rows of an existing lexicon, sheet by sheet. The file is read at once, and may be parsed later."""

        def parsed(tables: Iterable[ScoredRows]) -> Iterator[ScoredRows]:
            try:
                yield from tables
            except InputError as error:
                self._unreadable(error, file)

        try:
            return parsed(self._sources.read_scored(self.locate(file), file.sheet))
        except InputError as error:
            self._unreadable(error, file)
            return []

    def category_rows(self, file: syntax.FileReference) -> list[tuple[Source, list[CategoryRow]]]:
        try:
            return self._sources.read_categories(self.locate(file), file.sheet)
        except InputError as error:
            self._unreadable(error, file)
            self.lost_import = True
            return []

    def _expand(self, items: syntax.Items) -> Iterator[syntax.Item]:
        for item in items:
            if isinstance(item, syntax.Item):
                yield item
                continue
            try:
                yield from self._sources.read_listed(self.locate(item), item.sheet, self._problems)
            except InputError as error:
                self._unreadable(error, item)

    def _import(self, statement: syntax.Import, importers: tuple[Path, ...]) -> None:
        name, span = statement.target
        file = syntax.FileReference(name, span)
        try:
            path = pack_path(name) if statement.is_pack else self.locate(file)
            chain = [self._sources.real(importer) for importer in importers]
            real = self._sources.real(path)
            if statement.is_pack and not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on long names
                hint = f'the packs are {", ".join(pack_names())}; for a file, write import "{name}"'
                unknown = Diagnostic("unknown-pack", f"no pack is called `{name}`", span, hint)
                self._problems.append(fixes.with_guess(unknown, name, pack_parts() if "." in name else pack_names()))
                self.lost_import = True
            elif real in chain:
                cycle = " -> ".join(step.name for step in (*importers[chain.index(real) :], path))
                hint = "move what these files share into another file, and import that from each"
                self._problems.append(Diagnostic("import-cycle", f"the imports go round: {cycle}", span, hint))
            elif len(importers) > DEEPEST_IMPORT:
                message = f"imports are nested more than {DEEPEST_IMPORT} deep"
                self._problems.append(Diagnostic("import-depth", message, span, "import the files from one place"))
            elif real not in self._loaded:
                self.load(path, importers)
        except InputError as error:
            self._unreadable(error, file)
            self.lost_import = True

    def locate(self, file: syntax.FileReference) -> Path:
        if "\0" in file.path or file.path == "-":
            raise InputError("this is not a file name")
        return self._paths[file.span.source].parent / file.path.replace("\\", "/")

    def _unreadable(self, error: InputError, file: syntax.FileReference) -> None:
        self._problems.append(Diagnostic("unreadable-file", str(error), file.span, reading_hint(error, file)))
