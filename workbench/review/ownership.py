"""Tells the user's rule files from the bundled packs, by the names that a lexicon records."""

from functools import cache
from importlib.resources import files


def is_own(place: str) -> bool:
    """`place` is a file's name, with or without a line."""
    folder, slash, _ = place.partition("/")
    return not (slash and folder in _packs())


@cache
def _packs() -> frozenset[str]:
    return frozenset(item.name for item in files("lexc.lexicons").iterdir() if item.is_dir())
