"""Which lexc this is."""

from functools import cache
from pathlib import Path

VERSION = "0.3.0"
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
    files = (
        file for folder in ("compiler", "grammar", "lexicons", "runtime") for file in root.glob(f"{folder}/**/*.*")
    )
    stats = ((file.name, file.stat()) for file in files if file.suffix != ".pyc")
    return sorted((name, stat.st_size, stat.st_mtime_ns) for name, stat in stats)
