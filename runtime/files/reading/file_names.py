"""Takes columns, such as the firm and the year, from the names of files."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from lexc.runtime.files.cells import typed
from lexc.runtime.files.reading.headers import heading_key
from lexc.runtime.files.reading.tables import Table
from lexc.runtime.files.reading.text import STANDARD_INPUT
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.knowledge import knowledge

_PIECE = re.compile(r"\{\s*(?P<name>[^{}:]*[^{}:\s])\s*(?::\s*(?P<size>[1-9]\d?)\s*)?\}|(?P<any>\*)+|[^{}*]+")
_YEAR = r"(?:19|20)\d\d"
_BETWEEN_RUNS = r"(?!(?<=\d)\d|(?<=[a-z])[a-z]|(?<=[\u3400-\u9fff])[\u3400-\u9fff])"
_FULL_WIDTH = str.maketrans("｛｝＊：\\", "{}*:/")
_MOST_PIECES = 16


class NamePattern:
    """`{firm}_{year}*` fits 000001_2019年报.pdf. A `{name}` is a column, and `*` is anything that is not wanted."""

    def __init__(self, pattern: str) -> None:
        self._pattern, plain = pattern, pattern.translate(_FULL_WIDTH)
        pieces = list(_PIECE.finditer(plain))
        self.columns = tuple(piece["name"] for piece in pieces if piece["name"])
        if not self.columns or "".join(piece[0] for piece in pieces) != plain or len(pieces) > _MOST_PIECES:
            raise InputError(f"cannot read the pattern {pattern}. Write it like {{firm}}_{{year}}*.")
        if len(set(self.columns)) < len(self.columns):
            raise InputError(f"the pattern {pattern} names a column twice. Write * for a part that is not wanted.")
        self._depth = plain.count("/") + 1
        parts = (_expression(piece, following) for piece, following in pairwise([*pieces, None]) if piece)
        self._fits = re.compile("".join(parts), re.IGNORECASE).fullmatch

    def cells(self, file: Path) -> list[str]:
        """A year is a number. All else is text, so that a code keeps its zeros."""
        name = "/".join(file.absolute().parts[-self._depth :])
        found = self._fits(name.removesuffix(file.suffix)) or self._fits(name)
        if not found:
            raise InputError(
                f"the name {name} does not fit the pattern {self._pattern}. "
                "Write * for any part that is not wanted, as in {firm}_{year}*."
            )
        cells = zip(self.columns, found.groups(), strict=True)
        return [typed(cell, int(cell)) if _is_year(name) and cell.isdecimal() else cell.strip() for name, cell in cells]

    def check(self, files: Iterable[Path]) -> None:
        """So that a run does not fail at the last of a thousand reports."""
        for file in files:
            if file == STANDARD_INPUT:
                raise InputError("standard input has no file name to take columns from.")
            self.cells(file)

    def added_to(self, table: Table) -> Table:
        """With these columns first."""
        if taken := [name for name in self.columns if name in table.columns]:
            raise InputError(f"{table.name} has a column called {taken[0]} already. Use another name in the pattern.")
        of_all = None if table.path.is_dir() else self.cells(table.path)
        rows = ((line, [*(of_all or self.cells(table.path / cells[0])), *cells]) for line, cells in table.rows)
        return replace(table, columns=(*self.columns, *table.columns), sample=[], rows=rows)


def _is_year(name: str) -> bool:
    return heading_key(name) in knowledge("headings")["fields"]["year"]


def _expression(piece: re.Match[str], following: re.Match[str] | None) -> str:
    if _is_literal(piece):
        return re.escape(piece[0])
    if piece["size"]:
        return f"([^/]{{{piece['size']}}})"
    # With nothing written between two parts, they meet where digits, letters or Chinese give way to another kind.
    edge = _BETWEEN_RUNS if following and not (_is_literal(following) or following["size"]) else ""
    if piece["any"]:
        return f"[^/]*?{edge}"
    if _is_year(piece["name"]):
        return f"({_YEAR}){edge}"
    separator = following[0][0] if following and _is_literal(following) and not following[0][0].isalnum() else ""
    return f"([^/{re.escape(separator)}]+?){edge}"


def _is_literal(piece: re.Match[str]) -> bool:
    return not (piece["name"] or piece["any"])
