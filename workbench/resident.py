"""A project that stays in memory between builds, for `--watch` and the workbench.

It keeps the corpus, the vectors and the last reading of the texts, and gives the same bytes as a cold build.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lexc.compiler.compilation import Compilation
from lexc.compiler.diagnostics import Diagnostic
from lexc.compiler.sources import PACKS
from lexc.runtime.building.build import Build
from lexc.runtime.files.reading.text import STANDARD_INPUT
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.progress import Progress
from lexc.runtime.model.settings import DECISIONS, Settings
from lexc.workbench.building import Environment, prepare, run_and_write
from lexc.workbench.built import remember_sources
from lexc.workbench.project import CONFIG, project_settings, remember_build
from lexc.workbench.watching import Watched


class StreamError(InputError):
    """An input can be read only once."""


class Resident:
    """The project in the working folder. Each input is watched from before it is read, so no save is missed."""

    def __init__(self, environment: Environment, flags: dict[str, Any], watches_packs: bool = True) -> None:
        self.environment = environment._replace(cache=replace(environment.cache, held={}))
        self._flags, self._watches_packs = flags, watches_packs
        self.watched = Watched()
        self.watched.add([CONFIG, DECISIONS])

    def settings(self) -> Settings:
        settings = project_settings(**self._flags)
        inputs = [*settings.corpus, *(path for _, path in settings.files()), *filter(None, [settings.rules])]
        if any(path == STANDARD_INPUT or path.is_fifo() for path in inputs):
            raise StreamError("building again and again needs files, since a stream can be read only once.")
        self.watched.add(inputs)
        return settings

    def prepare(
        self,
        settings: Settings,
        progress: Progress,
        warn: Callable[[Diagnostic], None] = lambda diagnostic: None,
        compiled: Callable[[Compilation], None] = lambda compilation: None,
    ) -> Build:
        """Compiles the rules. `compiled` hears of them even if they have errors."""

        def watch(compilation: Compilation) -> None:
            self.watched.add(p for p in compilation.paths if self._watches_packs or not p.is_relative_to(PACKS))
            compiled(compilation)

        return prepare(settings, self.environment._replace(progress=progress), warn, watch)


def finish(job: Build, flags: dict[str, Any], tell: Callable[[str], None]) -> Lexicon:
    """Builds, writes the outputs, and leaves the notes by which later commands find them."""
    lexicon = run_and_write(job, tell=tell)
    if job.cache.folder:
        remember_build(job.settings, flags)
        remember_sources(lexicon, job.settings)
    return lexicon
