"""Keeps other outputs off the sheets of `lexc review` and `lexc grow`, which may hold unread decisions."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from lexc.runtime.model.errors import InputError
from lexc.runtime.model.settings import SHEETS

_VERSION_HEADING = re.compile(rb"lexc (review|grow) format \d")
_PARTS_WITH_HEADINGS = re.compile(r"xl/(sharedStrings|worksheets/sheet\d+)\.xml")
_PROPOSAL_HEADINGS = re.compile(rb"\W*category\W+word\W+decision\W+score\W+frequency\W+new\W+nearest")
_BYTES_READ = 1 << 22
"""Of each part. A table's headings come first, and a large one takes long to read whole."""


def refuse_sheet(outputs: Iterable[Path]) -> None:
    for path in outputs:
        for sheet in SHEETS:
            if os.path.realpath(path).lower() == os.path.realpath(sheet).lower():
                writer = f"`lexc {sheet.stem}`"
                raise InputError(f"{path} is the name of the review sheet, which {writer} writes. Choose another.")
        refuse_saved_sheet(path)


def refuse_saved_sheet(path: Path) -> None:
    """By what the file holds, whatever its name."""
    if path.is_file() and (command := _command_that_wrote(path)):
        raise InputError(f"{path} is a sheet of `lexc {command}`, and may hold decisions. Choose another name.")


def _command_that_wrote(path: Path) -> str | None:
    if path.suffix.lower() in (".csv", ".tsv"):
        with suppress(OSError), path.open("rb") as file:
            headings = file.readline(_BYTES_READ)
            return "grow" if _PROPOSAL_HEADINGS.match(headings) else _command_named(headings)
    return _command_in_workbook(path) if path.suffix.lower() == ".xlsx" else None


def _command_in_workbook(path: Path) -> str | None:
    import zipfile
    import zlib

    with suppress(OSError, zipfile.BadZipFile, zlib.error), zipfile.ZipFile(path) as workbook:
        for name in filter(_PARTS_WITH_HEADINGS.fullmatch, workbook.namelist()):
            with workbook.open(name) as part:
                if command := _command_named(part.read(_BYTES_READ)):
                    return command
    return None


def _command_named(content: bytes) -> str | None:
    return heading[1].decode() if (heading := _VERSION_HEADING.search(content)) else None
