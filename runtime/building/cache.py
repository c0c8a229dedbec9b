"""Keeps the results of slow stages between builds, as arrays and JSON: nothing in it can run."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec

from lexc.runtime.files.atomic import replacing
from lexc.runtime.model.errors import LexcError
from lexc.runtime.model.version import code_stamp

Value = TypeVar("Value")

FOLDER = ".lexc-cache"
_KEPT_OF_A_KIND = 8
_NAME_DIGITS = 32
_CHECKSUM_BYTES = 32


@dataclass(frozen=True)
class Cache:
    folder: Path | None = None
    """None keeps nothing on disk."""
    held: dict[type, tuple[str, Any]] | None = None
    """A process that builds again and again keeps the last value of each kind here."""

    def get(self, kind: type[Value], key: object, make: Callable[[], Value]) -> Value:
        """The stored value for `key`, which is any plain data; `make` runs if there is none, or it is damaged."""
        if (value := self.find(kind, key)) is None:
            self.keep(key, value := make())
        return value

    def find(self, kind: type[Value], key: object) -> Value | None:
        if self.folder is None and self.held is None:
            return None
        name = _name(kind, key)
        if self.held and kind in self.held and self.held[kind][0] == name:
            return cast(Value, self.held[kind][1])
        value = _read(kind, self.folder / name) if self.folder else None
        if value is not None and self.held is not None:
            self.held[kind] = name, value
        return value

    def keep(self, key: object, value: object) -> None:
        if self.folder is None and self.held is None:
            return
        name = _name(type(value), key)
        if self.held is not None:
            self.held[type(value)] = name, value
        if self.folder:
            # A folder that is full or read-only makes the next build slow, not this one fail.
            with suppress(OSError, LexcError):
                _store(self.folder / name, msgspec.msgpack.encode(value, enc_hook=_encode_array))


def _name(kind: type, key: object) -> str:
    digits = hashlib.sha256(msgspec.json.encode([code_stamp(), key])).hexdigest()[:_NAME_DIGITS]
    return f"{kind.__name__.lower()}-{digits}"


def _read(kind: type[Value], path: Path) -> Value | None:
    with suppress(OSError, ValueError, TypeError, msgspec.DecodeError):
        stored = memoryview(path.read_bytes())
        if hashlib.sha256(stored[_CHECKSUM_BYTES:]).digest() == stored[:_CHECKSUM_BYTES]:
            value = msgspec.msgpack.decode(stored[_CHECKSUM_BYTES:], type=kind, dec_hook=_decode_array)
            with suppress(OSError):
                os.utime(path)
            return value
    return None


def make_folder(folder: Path) -> None:
    # The cache holds the corpus, so it must stay out of version control. A folder of the user's own is left as it is.
    if not folder.exists():
        with replacing(folder / ".gitignore") as file:
            file.write(b"*\n")


def _store(path: Path, content: bytes) -> None:
    make_folder(path.parent)
    with replacing(path) as file:
        file.write(hashlib.sha256(content).digest())
        file.write(content)
    same_kind = path.parent.glob(path.name[:-_NAME_DIGITS] + "[0-9a-f]" * _NAME_DIGITS)
    for stale in sorted(same_kind, key=os.path.getmtime, reverse=True)[_KEPT_OF_A_KIND:]:
        stale.unlink()


def _encode_array(array: Any) -> object:
    return array.dtype.str, array.shape, array.tobytes()


def _decode_array(kind: type, stored: Any) -> object:
    import numpy as np

    dtype, shape, content = stored
    return np.frombuffer(content, dtype).reshape(shape)
