"""Opens the files of Excel and Word, most of which are zip archives."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexc.runtime.files.reading.text import open_bytes, shown
from lexc.runtime.model.errors import InputError

LARGEST_UNPACKED = 2 << 30


@contextmanager
def office_file(path: Path, kind: str, advice: str) -> Iterator[io.BytesIO]:
    """The file's bytes. Whatever a library raises inside the block is put down to the file."""
    with open_bytes(path) as file:
        content = io.BytesIO(file.read())
    try:
        members = zipfile.ZipFile(content).infolist() if zipfile.is_zipfile(content) else []
        if sum(member.file_size for member in members) > LARGEST_UNPACKED:
            raise InputError(f"{shown(path)} unpacks to over {LARGEST_UNPACKED >> 30} GB. Save it as CSV or text.")
        content.seek(0)
        yield content
    except (InputError, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # A damaged archive can raise anything, and a panic in calamine is no Exception.
        raise InputError(f"{shown(path)} is damaged, locked or not {kind} ({error}). {advice}") from error
