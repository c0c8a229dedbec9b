"""Writing a file so that it is either whole or untouched."""

import os
import secrets
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from lexc.runtime.files.reading.text import STANDARD_INPUT
from lexc.runtime.model.errors import LexcError

_ABANDONED_SECONDS = 24 * 3600
_BUFFER_BYTES = 1 << 18


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` once the block has ended without an error."""
    target = _real(path)
    partial = target.parent / f".lexc-{secrets.token_hex(6)}.part"
    try:
        # Renaming would put a file in the place of a device, and pay no heed to a file's being read-only.
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise LexcError(f"cannot write {path}: it is {'read-only' if target.is_file() else 'not a plain file'}.")
        target.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned(target.parent)
        with partial.open("xb", _BUFFER_BYTES) as file:
            with suppress(OSError):
                partial.chmod(target.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except PermissionError as error:
        raise LexcError(f"cannot write {path}: permission denied. If it is open in Excel, close it.") from error
    except OSError as error:
        raise LexcError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def refuse_overwriting(outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    """Stop before any work if an output is one of the inputs, under whatever name, or would become one."""
    folders = [source for source in inputs if source.is_dir()]
    for output in outputs:
        if _real(output).exists() and any(_is_same_file(_real(output), source) for source in inputs):
            raise LexcError(f"{output} is also an input, and would be overwritten. Choose another name.")
        if any(_real(output).is_relative_to(_real(folder)) for folder in folders):
            raise LexcError(
                f"{output} is inside an input folder, and would be read as text next time. Put it elsewhere."
            )


def _is_same_file(output: Path, source: Path) -> bool:
    try:
        # The shell may have opened the output as standard input.
        status = os.fstat(sys.stdin.fileno()) if source == STANDARD_INPUT else source.stat()
        return os.path.samestat(status, output.stat())
    except (OSError, ValueError):
        return False


def _real(path: Path) -> Path:
    """Unlike `Path.resolve`, this does not raise on a loop of links."""
    return Path(os.path.realpath(path))


def _remove_abandoned(folder: Path) -> None:
    """A killed run leaves its partial file behind."""
    for partial in folder.glob(f".lexc-{'[0-9a-f]' * 12}.part"):
        with suppress(OSError):
            if time.time() - partial.stat().st_mtime > _ABANDONED_SECONDS:
                partial.unlink()
