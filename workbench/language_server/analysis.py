"""One compile of the open files, kept so that an editor can ask about it."""

import os
from collections.abc import Iterator, Mapping
from contextlib import chdir, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from lexc.compiler import syntax
from lexc.compiler.compilation import Linked
from lexc.compiler.diagnostics import Diagnostic, Source, Span
from lexc.compiler.sources import PACKS
from lexc.runtime.files.compiled import Compiled, Provenance
from lexc.runtime.files.reading.tables import WORKBOOKS
from lexc.runtime.files.reading.text import extension
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.settings import Settings
from lexc.workbench.language_server.mentions import Mention, mentions_in
from lexc.workbench.project import CONFIG, last_lexicon, project_settings


def real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def file_of(source: Source) -> Path:
    return PACKS / source.name if source.bundled else real(source.path)


class Project:
    """The nearest folder above a file that has a lexc.toml, or else the file's own. It raises if that is unreadable."""

    def __init__(self, file: Path) -> None:
        self.folder = next((folder for folder in file.parents if (folder / CONFIG).is_file()), file.parent)
        self.settings, self.decisions, self.lexicon = Settings(), None, None
        with suppress(OSError), chdir(self.folder):
            self.settings = project_settings()
            self.decisions, self.lexicon = (
                p and real(p) for p in (self.settings.decisions, last_lexicon(self.settings))
            )
        self.rules = self.settings.rules and real(self.folder / self.settings.rules)


class Analysis:
    def __init__(self, root: Path, project: Project, texts: Mapping[Path, str]) -> None:
        self.project = project
        self.linked = Linked(
            root, project.settings.encoding, check_packs=True, decisions=project.decisions, unsaved=texts
        )
        self.paths = frozenset(self.linked.sources.paths)
        self.rule_files = {file_of(source): source for source in self.linked.loader.files}
        self.problems = self.linked.diagnostics(run_examples=False)
        self.failures: tuple[Diagnostic, ...] | None = None if self.linked.examples else ()
        """None until the examples have been run."""

    def run_examples(self) -> None:
        others = {*map(id, self.problems)}
        self.failures = tuple(p for p in self.linked.diagnostics(run_examples=True) if id(p) not in others)

    @cached_property
    def lexicon(self) -> Lexicon:
        """Of the rules alone."""
        preset, program = self.project.settings.preset, self.linked.program
        return Lexicon(Compiled(preset=preset, provenance=Provenance(), entries=(), program=program))

    def statements(self) -> Iterator[syntax.Statement]:
        for statements in self.linked.loader.files.values():
            yield from statements

    def mention_at(self, path: Path, line: int, column: int) -> Mention | None:
        """A caret just after a word counts too."""
        found = mentions_in(self.linked.loader.files[self.rule_files[path]])
        near = [m for m in found if m.span.line == line and 0 <= column - m.span.column <= m.span.length]
        return max(near, key=lambda mention: mention.span.column, default=None)

    def located(self, file: Mention) -> Path | None:
        with suppress(InputError):
            return real(self.linked.loader.locate(syntax.FileReference(file.text, file.span)))
        return None

    def way_in(self, source: Source) -> Span | None:
        """Where the user's files name a table or a sheet of one; for a pack's file, their first import of a pack."""
        own = (s for file, statements in self.linked.loader.files.items() if not file.bundled for s in statements)
        for mention in mentions_in(own):
            is_table = mention.kind == "file" and f"{file_of(source)}[".startswith(f"{self.located(mention)}[")
            if is_table or (mention.kind == "pack" and source.bundled):
                return mention.span
        return None

    def in_a_rule_file(self, problem: Diagnostic, opened: Path) -> Diagnostic:
        """A problem in a table or a pack is shown at the statement that brings it in."""
        span, path = problem.span, file_of(problem.span.source)
        if path == opened or (path in self.rule_files and not span.source.bundled):
            return problem
        at = self.way_in(span.source) or Span(self.rule_files[opened], 1, 1, 0)
        related = tuple(filter(self.can_show, (span, *problem.related)))
        return replace(problem, message=f"{span.place}: {problem.message}", span=at, related=related, fixes=())

    def can_show(self, span: Span) -> bool:
        """An editor cannot open a spreadsheet."""
        path = file_of(span.source)
        return path in self.rule_files or (os.path.isfile(path) and extension(path) not in WORKBOOKS)  # noqa: PTH113
