"""Writing a file so that it is either whole or untouched."""

import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lexc.runtime.errors import LexcError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` once the block has ended without an error."""
    target = path.resolve()
    partial = target.with_name(f".lexc-{secrets.token_hex(6)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            partial.chmod(target.stat().st_mode)
        partial.replace(target)
    except PermissionError as error:
        raise LexcError(f"cannot write {path}: permission denied. If it is open in Excel, close it.") from error
    except OSError as error:
        raise LexcError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        if partial.exists():
            partial.unlink()


def refuse_overwriting(outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    """Stop before any work if an output is one of the inputs, under whatever name, or would become one."""
    folders = [source for source in inputs if source.is_dir()]
    for output in outputs:
        if output.exists() and any(source.exists() and output.samefile(source) for source in inputs):
            raise LexcError(f"{output} is also an input, and would be overwritten. Choose another name.")
        if any(output.resolve().is_relative_to(folder.resolve()) for folder in folders):
            raise LexcError(
                f"{output} is inside an input folder, and would be read as text next time. Put it elsewhere."
            )
