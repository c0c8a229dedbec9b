"""Keeps a copy of a file that lexc is about to replace, where somebody may have worked on it."""

from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from lexc.runtime.files.atomic import replacing
from lexc.workbench.notes import read_note, write_note

_Stamps = dict[str, list[int]]


def keep_copy(path: Path) -> Path:
    """As NAME-1, NAME-2 and so on. A copy that is there already serves again."""
    content = path.read_bytes()
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
    copy = next(name for name in names if not name.exists() or (name.is_file() and name.read_bytes() == content))
    if not copy.exists():
        with replacing(copy) as file:
            file.write(content)
    return copy


def remember_outputs(outputs: Iterable[Path]) -> None:
    """Notes that the project's own settings wrote these, so that building it again loses nothing."""
    write_note("outputs", None, _stamps(outputs))


def changed_outputs(outputs: Iterable[Path]) -> Iterator[Path]:
    """Those that are not as the project's last build left them: edited since, or built with other settings."""
    written = read_note("outputs", None, _Stamps) or {}
    return (Path(name) for name, stamp in _stamps(outputs).items() if written.get(name) != stamp)


def _stamps(paths: Iterable[Path]) -> _Stamps:
    statuses = ((path, path.stat()) for path in paths if path.is_file())
    return {str(path): [status.st_size, status.st_mtime_ns] for path, status in statuses}
