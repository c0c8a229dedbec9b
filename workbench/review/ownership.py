"""Tells the user's rule files from the bundled packs, by the names that a lexicon records."""

from functools import cache
from importlib.resources import files

from lexc.runtime.model.pairs import LEARNED


def is_own(place: str) -> bool:
    """`place` is a file's name, with or without a line. A pair that the build learned is not the user's."""
    folder, slash, _ = place.partition("/")
    return not (slash and folder in _packs()) and not place.startswith(LEARNED)


@cache
def _packs() -> frozenset[str]:
    return frozenset(item.name for item in files("lexc.lexicons").iterdir() if item.is_dir())
