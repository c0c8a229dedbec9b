"""The compiler's entry point."""

import os
from dataclasses import dataclass
from pathlib import Path

from lexc.compiler import checks
from lexc.compiler.diagnostics import Diagnostic, RuleError
from lexc.compiler.examples import Examples
from lexc.compiler.linking import Linker
from lexc.compiler.loading import Loader
from lexc.compiler.sources import Sources, pack_names, pack_path
from lexc.runtime.rules import program as names
from lexc.runtime.rules.program import Program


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


def compile_rules(rules: str | Path, encoding: str | None = None, *, check_packs: bool = False) -> Compilation:
    """Compile a rule file, or the pack of that name, and report every problem."""
    is_pack = str(rules) in pack_names() and not os.path.isfile(rules)  # noqa: PTH113
    root = pack_path(str(rules)) if is_pack else Path(rules)
    problems: list[Diagnostic] = []
    sources = Sources(root, encoding)
    loader = Loader(sources, problems)
    with_packs = loader.load(root).bundled and check_packs
    made = Linker(loader, problems).link()
    program = made.program()
    examples = Examples(made, with_packs)
    problems += checks.both_sides(made)
    problems += checks.unused_lists(made)
    problems += checks.shadowed_rules(made, program, with_packs)
    problems += examples.failures(program)
    shown = [p for p in problems if with_packs or p.severity == "error" or not p.span.source.bundled]
    seeds = (
        item for name in (names.POSITIVE_SEEDS, names.NEGATIVE_SEEDS) for item in made.lists.get(name, {}).values()
    )
    return Compilation(
        program,
        tuple(sorted(shown, key=lambda p: (p.span.source.path, p.span.line, p.span.column))),
        len(examples),
        tuple(sources.paths),
        sources.digests,
        frozenset(item.text for item in seeds if not item.span.source.bundled),
    )
