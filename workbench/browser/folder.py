"""The project's folder, which is the working one. The page writes nowhere else."""

import filecmp
import os
import re
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from lexc.runtime.model.errors import LexcError
from lexc.runtime.text.terminal import printable

UPLOADS = Path("uploads")
_NOT_IN_NAMES = re.compile(r'[\\/:*?"<>|]')
_MOST_LISTED, _DEEPEST = 500, 2
_NAME_BYTES = 200


class Refusal(LexcError):
    """The page has its own words for each `code`, in both languages."""

    def __init__(self, code: str, subject: object = "") -> None:
        super().__init__(str(subject))
        self.code = code


def is_inside(path: Path) -> bool:
    """Wherever its links lead."""
    return "\0" not in str(path) and Path(os.path.realpath(path)).is_relative_to(os.path.realpath(Path()))


def inside(path: Path) -> Path:
    if not is_inside(path):
        raise Refusal("outside", path)
    return path


def contents() -> list[Path]:
    """The visible files and folders, the outermost first."""
    found = (path for depth in range(_DEEPEST) for path in sorted(Path().glob("*/" * depth + "*")))
    visible = (path for path in found if not any(part.startswith((".", "~$")) for part in path.parts))
    return [*islice((p for p in visible if printable(str(p)) == str(p) and is_inside(p)), _MOST_LISTED)]


def numbered(path: Path) -> Iterator[Path]:
    """The path, and then the names that could stand in for it. `a.csv.gz` keeps both extensions."""
    extension = "".join(path.suffixes[-2:]) if path.suffix in (".gz", ".bz2") else path.suffix
    yield path
    yield from (path.with_name(f"{path.name.removesuffix(extension)}-{number}{extension}") for number in count(2))


def new_folder(name: str) -> Path:
    path = next(path for path in numbered(inside(UPLOADS) / _harmless(name)) if not os.path.lexists(path))
    path.mkdir(parents=True)
    return path


def place_upload(received: Path, name: str, folder: Path) -> Path:
    """No file is replaced. One that was sent before is used again."""
    if not Path(os.path.realpath(inside(folder))).is_relative_to(os.path.realpath(UPLOADS)):
        raise Refusal("outside", folder)
    folder.mkdir(exist_ok=True)

    def is_fit(path: Path) -> bool:
        is_copy = folder == UPLOADS and path.is_file() and filecmp.cmp(path, received, shallow=False)
        return is_copy or not os.path.lexists(path)

    path = next(filter(is_fit, numbered(folder / _harmless(name))))
    return path if path.exists() else received.rename(path)


def _harmless(name: str) -> str:
    tidy = _NOT_IN_NAMES.sub("_", printable(name)).encode()[-_NAME_BYTES:].decode(errors="ignore")
    return tidy.strip(" .") or "texts"
