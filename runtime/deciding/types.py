"""Gives entries their morphological type."""

from collections.abc import Iterable

from msgspec.structs import replace

from lexc.runtime.lexicon.entry import Entry
from lexc.runtime.rules.engine import Engine


def with_types(entries: Iterable[Entry], engine: Engine) -> list[Entry]:
    """The words must be normalized."""
    return [replace(entry, type=rule.name) if (rule := engine.derivation(entry.word)) else entry for entry in entries]
