"""Keeps a project built while its files change. Nobody waits on it: the page asks how far it has got.

One thread watches and compiles, so that diagnostics do not queue behind a build. Another builds the newest rules
that compiled, and so passes over the saves that came meanwhile.
"""

import gc
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from lexc.compiler.compilation import Compilation
from lexc.compiler.diagnostics import Diagnostic, RuleError
from lexc.runtime.building.build import Build
from lexc.runtime.files.compiled import read_compiled
from lexc.runtime.model.errors import LexcError
from lexc.runtime.model.program import Program
from lexc.runtime.model.progress import silent
from lexc.runtime.model.settings import Settings
from lexc.workbench.browser.folder import Refusal, inside
from lexc.workbench.browser.result import Result
from lexc.workbench.building import Environment
from lexc.workbench.project import CONFIG, built_lexicon
from lexc.workbench.resident import Resident, finish
from lexc.workbench.watching import stamp

_LOG = logging.getLogger("lexc")
_IDLE_SECONDS = 0.5
"""Windows delivers Ctrl+C only between waits."""


@dataclass(frozen=True)
class Status:
    """Saves are numbered as they are noticed."""

    revision: int = 0
    saved: int = 1
    compiled: int = 0
    settled: int = 0
    """The last save that has a result or a problem."""
    succeeded: int = 0
    step: str = ""
    problem: Exception | None = None
    diagnostics: tuple[Diagnostic, ...] = ()
    rule_files: tuple[Path, ...] = ()
    program: Program | None = None
    """Of the last compilation, if it had no errors. It may not have been built yet."""
    result: Result | None = None
    """The last good one."""

    @property
    def is_busy(self) -> bool:
        return self.settled < self.saved


class _Superseded(Exception):
    pass


class LiveProject:
    def __init__(self, environment: Environment) -> None:
        self.resident = Resident(environment, {}, watches_packs=False)
        self.status = Status()
        self.is_asked_to_build = False
        self._built_from: object = None
        self._changed = threading.Condition()
        self._waiting: tuple[int, Build] | None = None
        self._is_closed = False

    def saved(self) -> int:
        """Hears of a save that need not be looked for, and returns its number."""
        save = self._count_save()
        self.resident.watched.wake()
        return save

    def status_after(self, revision: int, seconds: float) -> Status:
        with self._changed:
            self._changed.wait_for(lambda: self.status.revision != revision or self._is_closed, seconds)
            return self.status

    def settled(self) -> Status:
        with self._changed:
            self._changed.wait_for(lambda: not self.status.is_busy or self._is_closed)
            return self.status

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
        self.resident.watched.wake()

    def run(self) -> None:
        """Builds in the calling thread, where Ctrl+C can reach it, until it is closed."""
        watcher = threading.Thread(target=self._watch, daemon=True)
        watcher.start()
        has_garbage = False
        while not self._is_closed:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._is_closed, _IDLE_SECONDS)
                waiting, self._waiting = self._waiting, None
            if waiting:
                self._build(*waiting)
            elif has_garbage:
                # A replaced lexicon is full of cycles, which the command line seldom looks for.
                gc.collect()
                if result := self.status.result:
                    with suppress(LexcError, OSError):
                        result.next_baseline.as_last_build()
            has_garbage = bool(waiting)
        watcher.join()

    def _watch(self) -> None:
        while not self._is_closed:
            with self._reporting(save := self._count_save()):
                self._compile(save)
            self.resident.watched.wait()

    def _count_save(self) -> int:
        with self._changed:
            self._set(saved=self.status.saved + 1)
            return self.status.saved

    def _compile(self, save: int) -> None:
        def show(compilation: Compilation) -> None:
            program = None if compilation.errors else compilation.program
            self._set(compiled=save, diagnostics=compilation.diagnostics, rule_files=compilation.paths, program=program)

        settings = self.resident.settings()
        for path in settings.output:
            inside(path)
        job = self.resident.prepare(settings, silent, compiled=show)
        may_build = self._may_build(settings)
        # Beside the build, the first look would have only half of the interpreter's time.
        if (result := self.status.result) and result.settings == settings:
            with suppress(LexcError, OSError):
                result.first_look(job.program)
        with self._changed:
            if may_build:
                self._waiting = save, job
                self._set(problem=None)
            else:
                self._set(settled=save, problem=None, result=None)

    def _may_build(self, settings: Settings) -> bool:
        """Opening the page must not replace a lexicon that was built from texts with one that has none."""
        if not CONFIG.exists():
            return False
        if self.is_asked_to_build or settings.corpus or settings.words:
            return True
        path = built_lexicon(settings)
        inputs = read_compiled(path).provenance.inputs if path else None
        return inputs is not None and not any(source.role in ("corpus", "words") for source in inputs)

    def _build(self, save: int, job: Build) -> None:
        def progress(step: str) -> None:
            # Someone who chose the wrong file should not have to wait for it.
            if self._is_closed or self._wants_other_than(job.settings):
                raise _Superseded
            self._set(step=step)

        job.progress = progress
        with self._reporting(save):
            inputs = [*job.settings.corpus, *(path for _, path in job.settings.files())]
            sources, result = (job.settings, job.rule_digests, [*map(stamp, inputs)]), self.status.result
            # A save may change nothing, or have been read already by the compilation before its own.
            if not result or (sources, [*map(stamp, job.settings.output)]) != self._built_from:
                messages: list[str] = []
                result = Result(save, job, finish(job, {}, messages.append), messages, result)
                self._built_from = sources, [*map(stamp, job.settings.output)]
            with self._changed:
                self._set(result=result, succeeded=save)
                if save > self.status.settled:
                    self._set(settled=save, problem=None)
        self._set(step="")

    def _wants_other_than(self, settings: Settings) -> bool:
        waiting = self._waiting
        return waiting is not None and waiting[1].settings != settings

    @contextmanager
    def _reporting(self, save: int) -> Iterator[None]:
        try:
            yield
        except _Superseded:
            pass
        except Exception as error:
            if not isinstance(error, LexcError | OSError):
                _LOG.exception("The build failed")
            with self._changed:
                # A later save may have mended it.
                if save >= max(self.status.compiled, self.status.settled):
                    self._set(settled=save, problem=Refusal("rules") if isinstance(error, RuleError) else error)

    def _set(self, **changes: object) -> None:
        with self._changed:
            self.status = replace(self.status, revision=self.status.revision + 1, **changes)  # type: ignore[arg-type]
            self._changed.notify_all()
