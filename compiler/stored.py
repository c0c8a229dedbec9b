"""Keeps the parsed packs, their linked words and the parser's tables between processes, as plain data."""

import os
import sys
from collections import deque
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct, msgpack

from lexc.compiler import syntax
from lexc.compiler.diagnostics import Diagnostic, Source
from lexc.compiler.listed import PackWords
from lexc.runtime.building.cache import Cache

Value = TypeVar("Value")
Node = TypeVar("Node", bound=syntax.Statement | syntax.Item)
Parsed = tuple[list[Node], list[Diagnostic]]

_NODES: Any = list[syntax.Statement | syntax.Item]
_LIBRARIES = ("lark", "msgspec", "opencc")
_WORDS_HELD = 4


class _Packs(Struct):
    by_key: dict[str, bytes]


class _Store:
    def __init__(self) -> None:
        # The cache's own key covers lexc's code and packs.
        self._cache, self._key = Cache(_folder()), (sys.version, [*map(_installed, _LIBRARIES)])
        self.parts = (self._cache.find(_Packs, self._key) or _Packs({})).by_key
        self._kept = len(self.parts)
        self._words = deque[tuple[object, PackWords]](maxlen=_WORDS_HELD)
        self._new_words = self._words.copy()

    def words(self, key: object, link: Callable[[], PackWords | None]) -> PackWords | None:
        """Each set of packs has a file of its own, so that a compile reads only one."""
        key = self._key, key
        for known, held in self._words.copy():
            if known == key:
                return held
        words = self._cache.find(PackWords, key)
        if words is None and (words := link()):
            self._new_words.append((key, words))
        if words:
            self._words.append((key, words))
        return words

    def keep(self) -> None:
        if len(self.parts) > self._kept:
            self._kept = len(self.parts)
            self._cache.keep(self._key, _Packs(self.parts))
        while self._new_words:
            self._cache.keep(*self._new_words.popleft())


_store = cache(_Store)


def keep_packs() -> None:
    """Adds this process's work to the user's cache folder. Every compile reads it, and only this writes."""
    if _store.cache_info().currsize:
        _store().keep()


def stored(
    key: str, make: Callable[[], Value], plain: Callable[[Value], object], restore: Callable[[bytes], Value]
) -> Value:
    """`plain` gives the data to store, or None if the value should not be. `restore` takes that data as msgpack."""
    if key in (parts := _store().parts):
        return restore(parts[key])
    value = make()
    if (data := plain(value)) is not None:
        parts[key] = msgpack.encode(data, enc_hook=_encodable)
    return value


def stored_words(key: object, link: Callable[[], PackWords | None]) -> PackWords | None:
    """`key` is plain data. `link` gives None for words that should not be stored."""
    return _store().words(key, link)


def stored_syntax(source: Source, read: Callable[[Source], Parsed[Node]]) -> Parsed[Node]:
    """The statements of a pack's rule file, or the words of its list."""

    def plain(parsed: Parsed[Node]) -> object:
        return None if parsed[1] else parsed[0]

    def restore(content: bytes) -> Parsed[Node]:
        return msgpack.decode(content, type=_NODES, dec_hook=lambda _type, _none: source), []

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
