"""The INPUT of the commands that read texts row by row."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from lexc.runtime.files.reading.documents import text_tables
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.progress import Progress
from lexc.runtime.model.settings import Layout

_ROWS_BETWEEN_REPORTS = 10_000


class TextRows:
    """The rows of several tables that have the same columns. They can be read once."""

    def __init__(self, inputs: Sequence[Path], layout: Layout, output: Path | None) -> None:
        self._tables = text_tables(
            inputs, layout, "formats" if output and output.suffix.lower() == ".xlsx" else "types"
        )
        first = next(self._tables, None)
        if first is None:
            raise InputError(f"{inputs[0]} is empty.")
        self._first, self.columns = first, first.columns
        self.text_column = first.main_column("text", layout.text_column)
        self.count = 0

    def keys(self, group_by: Sequence[str]) -> list[int]:
        """The columns that `--group-by` names, one at a time or with commas."""
        names = [name for given in group_by for name in ([given] if given in self.columns else given.split(","))]
        return [self._first.column(name, "--group-by") for name in names]

    def read(self, progress: Progress) -> Iterator[list[str]]:
        first = self._first
        for table in chain([first], self._tables):
            if table.columns != first.columns:
                raise InputError(f"{table.name} has other columns than {first.name}. Score them one at a time.")
            for _, cells in table.rows:
                self.count += 1
                if not self.count % _ROWS_BETWEEN_REPORTS:
                    progress(f"Scoring: {self.count:,} rows")
                yield cells
