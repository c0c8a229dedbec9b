"""The compiler's entry point."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from lexc.compiler import checks, syntax
from lexc.compiler.decided_members import overruled_members, pardoned
from lexc.compiler.diagnostics import Diagnostic, RuleError, Source, Span, warning
from lexc.compiler.examples import Examples
from lexc.compiler.linking import Definitions, Linker
from lexc.compiler.loading import Loader
from lexc.compiler.sources import Sources, pack_names, pack_parts, pack_path
from lexc.runtime.model import program as names
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.program import Program
from lexc.runtime.model.settings import Settings


@dataclass(frozen=True)
class Compilation:
    program: Program
    diagnostics: tuple[Diagnostic, ...]
    examples: int
    paths: tuple[Path, ...]
    """Every file that went into it."""
    digests: dict[str, str]
    own_seeds: frozenset[str]
    """The seeds that the user chose, as against a pack's."""

    @property
    def errors(self) -> int:
        return sum(diagnostic.severity == "error" for diagnostic in self.diagnostics)

    def checked(self) -> "Compilation":
        if self.errors:
            raise RuleError(self.diagnostics)
        return self


class _SourcesWithDecisions(Sources):
    """The decisions are lexc's own file in the working folder, wherever the rules lie and however they are encoded."""

    def __init__(self, root: Path, encoding: str | None, unsaved: Mapping[Path, str] | None, decisions: Path) -> None:
        super().__init__(root, encoding, unsaved)
        self._decisions = decisions.resolve()

    def encoding_of(self, path: Path) -> str | None:
        return None if path == self._decisions else super().encoding_of(path)

    def _name(self, path: Path, bundled: bool) -> str:
        return path.name if path == self._decisions else super()._name(path, bundled)


def _root(rules: str | Path) -> Path:
    name = str(rules)
    if os.path.isfile(name) or name not in pack_parts():  # noqa: PTH113
        return Path(rules)
    if name not in pack_names():
        raise InputError(f"{name} is a part of a pack. Write `import {name}` in a rule file, and name that file.")
    return pack_path(name)


class Linked:
    """A rule file, or the pack of that name, with all checked but its examples, which take longest.

    `decisions` is read last, and so wins, unless the rules import it themselves.
    `unsaved` gives the text that stands in for a file, by its real path.
    """

    def __init__(
        self,
        rules: str | Path,
        encoding: str | None = None,
        *,
        check_packs: bool = False,
        decisions: Path | None = None,
        unsaved: Mapping[Path, str] | None = None,
    ) -> None:
        root = _root(rules)
        problems: list[Diagnostic] = []
        self.sources = sources = (
            _SourcesWithDecisions(root, encoding, unsaved, decisions) if decisions else Sources(root, encoding, unsaved)
        )
        self.loader = loader = Loader(sources, problems)
        with_packs = loader.load_root(root).bundled and check_packs and not decisions
        last = loader.load(decisions) if decisions and decisions.resolve() not in sources.paths else None
        self.made = made = Linker(loader, problems).link()
        if last:
            problems += _overruled(loader, made, last)
        self.program = program = _with_negation(made.program())
        if last:
            problems[:] = [*pardoned(problems, loader, last), *overruled_members(loader, last, program.categories)]
        self.examples = Examples(made, program, with_packs)
        problems += checks.both_sides(made.lists)
        problems += checks.unused_lists(made.lists)
        problems += checks.shadowed_rules(made, program, with_packs)
        self._problems, self._with_packs = problems, with_packs

    def diagnostics(self, *, run_examples: bool) -> tuple[Diagnostic, ...]:
        problems = [*self._problems, *(self.examples.failures() if run_examples else ())]
        shown = [p for p in problems if self._with_packs or p.severity == "error" or not p.span.source.bundled]
        return tuple(sorted(shown, key=lambda p: (p.span.source.path, p.span.line, p.span.column)))

    def compilation(self) -> Compilation:
        seeds = (
            item
            for name in (names.POSITIVE_SEEDS, names.NEGATIVE_SEEDS)
            for item in self.made.lists.members.get(name, {}).values()
        )
        return Compilation(
            self.program,
            self.diagnostics(run_examples=True),
            len(self.examples),
            tuple(self.sources.paths),
            self.sources.digests,
            frozenset(item.text for item in seeds if not item.span.source.bundled),
        )


def compile_rules(
    rules: str | Path,
    encoding: str | None = None,
    *,
    check_packs: bool = False,
    decisions: Path | None = None,
    unsaved: Mapping[Path, str] | None = None,
) -> Compilation:
    """Link the rules, run their examples, and report every problem."""
    return Linked(rules, encoding, check_packs=check_packs, decisions=decisions, unsaved=unsaved).compilation()


def compile_for(settings: Settings) -> Compilation:
    """The rules that a build with these settings runs."""
    compilation = compile_rules(settings.rule_source, settings.encoding, decisions=settings.decisions)
    packs = {name for name in pack_names() if pack_path(name) in compilation.paths}
    if settings.method.weighs or packs != {"zh"} or not (settings.rules and settings.rules.is_file()):
        return compilation
    # The default pack only leans, so CSWP would run with none of its eight rules.
    source = Sources(settings.rules, settings.encoding).read(settings.rules)
    line = next((number for number, text in enumerate(source.lines, 1) if text.lstrip().startswith("import")), 1)
    message = "the cswp preset cannot use rules that build on zh, and runs the paper's own in their place"
    passed_over = warning("other-pack", message, Span(source, line, 1, 6), "to extend the paper's rules, import cswp")
    paper = compile_rules(pack_path(settings.method.pack), decisions=settings.decisions)
    return replace(paper, diagnostics=(passed_over, *paper.diagnostics), paths=paper.paths + compilation.paths)


def _with_negation(program: Program) -> Program:
    """Categories may ask for negation in a file that has no negators. The file's own scores must not gain them."""
    if program.members(names.NEGATOR) or not any(category.reads_negation for category in program.categories.values()):
        return program
    return structs.replace(program, negation=compile_rules(pack_path("zh")).program)


def _overruled(loader: Loader, made: Definitions, decisions: Source) -> Iterator[Diagnostic]:
    """Otherwise a user who edits such a line would see nothing happen, and not know why."""
    for source, statements in loader.files.items():
        for line in () if source.bundled or source is decisions else statements:
            if isinstance(line, syntax.WordLine) and line.decides and not line.contexts:
                for item in line.items:
                    if isinstance(item, syntax.Item) and item.text in made.words:
                        listing, span = made.words[item.text]
                        if span.source is decisions and listing.score != line.score:
                            message = f"a review decision overrules this score for {item.text}"
                            yield warning("overruled-by-review", message, item.span, "remove one of the two", span)
