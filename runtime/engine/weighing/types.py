"""Gives entries their morphological type."""

from collections.abc import Iterable

from msgspec.structs import replace

from lexc.runtime.engine.words.engine import Engine
from lexc.runtime.model.entry import Entry


def with_types(entries: Iterable[Entry], engine: Engine) -> list[Entry]:
    """The words must be normalized."""
    entries = list(entries)
    found = engine.analyser.analyse([entry.word for entry in entries])
    return [replace(entry, type=found[entry.word].type) if entry.word in found else entry for entry in entries]
