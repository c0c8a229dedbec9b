"""Joins the compiler to the runtime: the build that the command line and the Python interface share."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from lexc.compiler.compilation import compile_rules
from lexc.compiler.diagnostics import Diagnostic
from lexc.runtime.atomic import refuse_overwriting
from lexc.runtime.build import Build
from lexc.runtime.cache import Cache
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.lexicon.outputs import check_outputs, write_outputs
from lexc.runtime.progress import Progress
from lexc.runtime.reading.documents import Document, corpus_files
from lexc.runtime.settings import Settings
from lexc.runtime.workers import Workers


class Environment(NamedTuple):
    """How a build runs, which never shows in its result."""

    cache: Cache
    workers: Workers
    progress: Progress
    allow_pickle: bool


def prepare(settings: Settings, environment: Environment, warn: Callable[[Diagnostic], None]) -> Build:
    """Compile the rules and check the outputs, so that mistakes show before the long work."""
    check_outputs(settings.output)
    environment.progress("Compiling the rules")
    compilation = compile_rules(settings.rule_source, settings.encoding).checked()
    for diagnostic in compilation.diagnostics:
        warn(diagnostic)
    inputs: list[Path] = [*settings.corpus, *corpus_files(settings.corpus), *compilation.paths]
    refuse_overwriting(settings.output, inputs + [path for _, path in settings.files()])
    return Build(settings, compilation.program, compilation.digests, compilation.own_seeds, *environment)


def run_and_write(
    job: Build, documents: Iterable[Document] | None = None, words: Sequence[str] | None = None
) -> Lexicon:
    lexicon = job.run(documents, words)
    job.progress("Writing")
    write_outputs(lexicon, job.settings.output)
    return lexicon
