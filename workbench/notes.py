"""What one command leaves in the cache folder for the next. Any note may be lost, and each reader allows for that."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from lexc.runtime.building.cache import FOLDER
from lexc.runtime.files.atomic import replacing
from lexc.runtime.model.errors import LexcError

Value = TypeVar("Value")


def write_note(kind: str, key: object, value: object) -> None:
    """Only a build makes the folder, so that `--no-cache` leaves none."""
    if Path(FOLDER).is_dir():
        with suppress(LexcError), replacing(_path(kind, key)) as file:
            file.write(json.dumps(value).encode())


def read_note(kind: str, key: object, form: type[Value]) -> Value | None:
    with suppress(OSError, ValueError, msgspec.ValidationError):
        return msgspec.convert(json.loads(_path(kind, key).read_bytes()), form)
    return None


def _path(kind: str, key: object) -> Path:
    return Path(FOLDER, f"{kind}-{hashlib.sha256(msgspec.json.encode(key)).hexdigest()[:32]}")
