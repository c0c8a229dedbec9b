"""Which lexc this is."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

VERSION = "0.4.0"
_LIBRARIES = ("gensim", "numpy", "opencc", "rjieba", "scipy")


@cache
def library_versions() -> dict[str, str]:
    """Of the libraries that can change a build's result."""
    from importlib.metadata import distributions

    return {name: found.version for name in _LIBRARIES for found in list(distributions(name=name))[:1]}


@cache
def code_stamp() -> list[tuple[str, int, int]]:
    """Changes whenever lexc or its packs do, even between two commits of one version, and so retires the cache."""
    root = Path(__file__).resolve().parents[2]
    files = (file for folder in ("compiler", "grammar", "lexicons", "runtime") for file in _files(root / folder))
    return sorted((file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files)


def _files(folder: Path | os.DirEntry[str]) -> Iterator[os.DirEntry[str]]:
    """Three times as quick as `Path.glob`."""
    for entry in os.scandir(folder):
        if entry.is_file():
            yield entry
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _files(entry)
