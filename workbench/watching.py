"""Waits for a build's inputs to be saved.

It asks the files rather than the system, which works alike for an editor's atomic save, a file that does not exist
yet, a network drive, and a save in the middle of a build.
"""

import threading
import time
from collections.abc import Iterable
from pathlib import Path

from lexc.runtime.files.reading.documents import corpus_files
from lexc.runtime.model.errors import InputError

Stamp = list[tuple[str, int, int, int]]
_SHORTEST_PAUSE = 0.05
_PAUSE_TO_WORK = 10
"""A corpus folder of many files is looked over less often."""


class Watched:
    def __init__(self) -> None:
        self._stamps: dict[Path, Stamp] = {}
        self._saved = threading.Event()

    def add(self, paths: Iterable[Path]) -> None:
        """Takes note of each new path as it is now."""
        self._stamps.update({path: stamp(path) for path in paths if path not in self._stamps})

    def wake(self) -> None:
        """From another thread, which has saved a file whole: `wait` need not look twice."""
        self._saved.set()

    def wait(self) -> None:
        """Returns once something has changed and then stood still, so that no file is read half saved."""
        last, pause = self._stamps, _SHORTEST_PAUSE
        while True:
            if is_woken := self._saved.wait(pause):
                self._saved.clear()
            started = time.monotonic()
            now = {path: stamp(path) for path in self._stamps}
            pause = max(_SHORTEST_PAUSE, _PAUSE_TO_WORK * (time.monotonic() - started))
            if is_woken or now == last != self._stamps:
                self._stamps = now
                return
            last = now


def stamp(path: Path) -> Stamp:
    """It changes when the file does, or any text in the folder."""
    try:
        stats = ((str(file), file.stat()) for file in corpus_files([path]))
        return [(name, stat.st_mtime_ns, stat.st_size, stat.st_ino) for name, stat in stats]
    except (OSError, InputError):
        return []
