"""Keeps the parsed packs and the parser's tables between processes, as plain data."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

from msgspec import Raw, Struct, msgpack

from lexc.compiler import syntax
from lexc.compiler.diagnostics import Diagnostic, Source
from lexc.runtime.building.cache import Cache

Value = TypeVar("Value")
Node = TypeVar("Node", bound=syntax.Statement | syntax.Item)
Parsed = tuple[list[Node], list[Diagnostic]]

_LIBRARIES = ("lark", "msgspec", "opencc")


class _Packs(Struct):
    by_key: dict[str, bytes]


_parts: ContextVar[dict[str, bytes] | None] = ContextVar("parts", default=None)


@contextmanager
def stored_packs() -> Iterator[None]:
    """Compiles inside the block use the user's cache folder, and add what it lacks. Any other touches no cache."""
    # The cache's own key covers lexc's code and packs.
    store, key = Cache(_folder()), (sys.version, [*map(_installed, _LIBRARIES)])
    found = store.find(_Packs, key) or _Packs({})
    before, outer = len(found.by_key), _parts.set(found.by_key)
    try:
        yield
    finally:
        _parts.reset(outer)
        if len(found.by_key) > before:
            store.keep(key, found)


def stored(
    key: str, make: Callable[[], Value], plain: Callable[[Value], object], restore: Callable[[bytes], Value]
) -> Value:
    """`plain` gives the data to store, or None if the value should not be. `restore` takes that data as msgpack."""
    if (parts := _parts.get()) is not None and key in parts:
        return restore(parts[key])
    value = make()
    if parts is not None and (data := plain(value)) is not None:
        parts[key] = msgpack.encode(data, enc_hook=_encodable)
    return value


def stored_syntax(source: Source, read: Callable[[Source], Parsed[Node]]) -> Parsed[Node]:
    """The statements of a pack's rule file, or the words of its list."""

    def plain(parsed: Parsed[Node]) -> object:
        return None if parsed[1] else [(type(node).__name__, node) for node in parsed[0]]

    def restore(content: bytes) -> Parsed[Node]:
        return [
            msgpack.decode(fields, type=getattr(syntax, kind), dec_hook=lambda _type, _none: source)
            for kind, fields in msgpack.decode(content, type=list[tuple[str, Raw]])
        ], []

    return stored(f"{source.name} {source.digest}", lambda: read(source), plain, restore)


def _folder() -> Path | None:
    """The packs are the same for every project, and a quick command must leave nothing in the working folder."""
    named = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    folder = Path(named or os.path.expanduser("~/.cache"), "lexc")  # noqa: PTH111 - Path raises if there is no home
    return folder if folder.is_absolute() else None


def _encodable(value: object) -> object:
    """A span's file is known to whoever reads it back, and lark's tokens are strings."""
    if isinstance(value, Source):
        return None
    if isinstance(value, str):
        return str(value)
    raise NotImplementedError


def _installed(library: str) -> tuple[str, int, int] | None:
    """It changes with each installation. Asking for the version would cost a tenth of what the cache saves."""
    if not ((spec := find_spec(library)) and spec.origin and Path(spec.origin).is_file()):
        return None
    status = Path(spec.origin).stat()
    return spec.origin, status.st_mtime_ns, status.st_size
