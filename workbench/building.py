"""Joins the compiler to the runtime: the build that the command line and the Python interface share."""

import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from lexc.compiler.compilation import Compilation, compile_for
from lexc.compiler.diagnostics import Diagnostic
from lexc.runtime.building.build import Build
from lexc.runtime.building.cache import Cache
from lexc.runtime.files.atomic import refuse_overwriting, replacing
from lexc.runtime.files.reading.documents import Document, corpus_files
from lexc.runtime.files.review_sheets import refuse_sheet
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.lexicon.outputs import check_outputs, write_outputs
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.progress import Progress
from lexc.runtime.model.settings import REPORTS, Settings
from lexc.runtime.shards.workers import Workers
from lexc.workbench.aspect_file import aspect_file, is_aspect_file, refuse_edited

_LOG = logging.getLogger("lexc")


class Environment(NamedTuple):
    """How a build runs, which never shows in its result."""

    cache: Cache
    workers: Workers
    progress: Progress
    allow_pickle: bool


def prepare(
    settings: Settings,
    environment: Environment,
    warn: Callable[[Diagnostic], None],
    compiled: Callable[[Compilation], None] = lambda compilation: None,
) -> Build:
    """Compile the rules and check the outputs, so that mistakes show before the long work."""
    check_outputs(_lexicon_files(settings))
    for path in settings.output:
        if path.is_dir():
            raise InputError(f"{path} is a folder.")
    refuse_sheet(settings.output)
    refuse_edited(settings.output)
    environment.progress("Compiling the rules")
    compilation = compile_for(settings)
    compiled(compilation)
    for diagnostic in compilation.checked().diagnostics:
        warn(diagnostic)
    inputs: list[Path] = [*settings.corpus, *corpus_files(settings.corpus), *compilation.paths]
    refuse_overwriting(settings.output, inputs + [path for _, path in settings.files()])
    return Build(settings, compilation.program, compilation.digests, compilation.own_seeds, *environment)


def run_and_write(
    job: Build,
    documents: Iterable[Document] | None = None,
    words: Sequence[str] | None = None,
    tell: Callable[[str], None] = _LOG.warning,
) -> Lexicon:
    """`tell` hears what a format could not hold. No file is replaced until all of them have been written."""
    lexicon = job.run(documents, words)
    job.progress("Writing")
    with ExitStack() as stack:
        if reports := [path for path in job.settings.output if path.suffix.lower() in REPORTS]:
            from lexc.workbench.report.page import render_report
            from lexc.workbench.review.survey import Survey

            page = render_report(lexicon, Survey(lexicon, job.corpus) if job.corpus else None, job.vectors)
            for path in reports:
                file = stack.enter_context(replacing(path))
                file.write(page)
                file.flush()
        for path in filter(is_aspect_file, job.settings.output):
            stack.enter_context(replacing(path)).write(aspect_file(lexicon))
        messages = write_outputs(lexicon, _lexicon_files(job.settings))
    for message in messages:
        tell(message)
    return lexicon


def _lexicon_files(settings: Settings) -> list[Path]:
    return [path for path in settings.output if path.suffix.lower() not in REPORTS and not is_aspect_file(path)]
