"""Keeps the results of slow stages between builds, as arrays and JSON: nothing in it can run."""

import hashlib
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from lexc.runtime.atomic import replacing
from lexc.runtime.errors import LexcError
from lexc.runtime.version import code_stamp

Value = TypeVar("Value")

FOLDER = ".lexc-cache"
_KEPT_OF_A_KIND = 8
_ABANDONED_SECONDS = 3600
_CHECKSUM_BYTES = 32


@dataclass(frozen=True)
class Cache:
    folder: Path | None = None
    """None keeps nothing."""

    def get(self, kind: type[Value], key: object, make: Callable[[], Value]) -> Value:
        """The stored value for `key`, which is any plain data; `make` runs if there is none, or it is damaged."""
        if self.folder is None:
            return make()
        name = hashlib.sha256(msgspec.json.encode([code_stamp(), key])).hexdigest()[:32]
        path = self.folder / f"{kind.__name__.lower()}-{name}"
        with suppress(OSError, ValueError, TypeError, msgspec.DecodeError):
            stored = memoryview(path.read_bytes())
            if hashlib.sha256(stored[_CHECKSUM_BYTES:]).digest() == stored[:_CHECKSUM_BYTES]:
                value = msgspec.msgpack.decode(stored[_CHECKSUM_BYTES:], type=kind, dec_hook=_decode_array)
                with suppress(OSError):
                    path.touch()
                return value
        value = make()
        # A folder that is full or read-only makes the next build slow, not this one fail.
        with suppress(OSError, LexcError):
            _store(path, msgspec.msgpack.encode(value, enc_hook=_encode_array))
        return value


def _store(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(hashlib.sha256(content).digest())
        file.write(content)
    # The cache holds the corpus, so it must stay out of version control.
    path.with_name(".gitignore").write_text("*\n", "utf-8")
    same_kind = sorted(path.parent.glob(path.name.split("-")[0] + "-*"), key=os.path.getmtime, reverse=True)
    abandoned = [
        part for part in path.parent.glob(".*.part") if time.time() - part.stat().st_mtime > _ABANDONED_SECONDS
    ]
    for stale in same_kind[_KEPT_OF_A_KIND:] + abandoned:
        stale.unlink()


def _encode_array(array: Any) -> object:
    return array.dtype.str, array.shape, array.tobytes()


def _decode_array(kind: type, stored: Any) -> object:
    import numpy as np

    dtype, shape, content = stored
    return np.frombuffer(content, dtype).reshape(shape)
