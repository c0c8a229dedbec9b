"""The INPUT of the commands that read texts row by row."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from lexc.cli.columns import listed
from lexc.runtime.files.reading.documents import DOCUMENT_COLUMNS, corpus_files, text_tables
from lexc.runtime.files.reading.file_names import NamePattern
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.progress import Progress
from lexc.runtime.model.settings import Layout

_ROWS_BETWEEN_REPORTS = 10_000


class TextRows:
    """The rows of several tables that have the same columns. They can be read once."""

    def __init__(
        self, inputs: Sequence[Path], layout: Layout, output: Path | None, file_names: str | None = None
    ) -> None:
        pattern = None if file_names is None else NamePattern(file_names)
        if pattern:
            pattern.check(corpus_files(inputs))
        self._tables = text_tables(
            inputs, layout, "formats" if output and output.suffix.lower() == ".xlsx" else "types"
        )
        first = next(self._tables, None)
        if first is None:
            raise InputError(f"{inputs[0]} is empty.")
        self.holds_documents = first.columns == DOCUMENT_COLUMNS
        self.text_column = first.main_column("text", layout.text_column)
        if pattern:
            first, self._tables = pattern.added_to(first), map(pattern.added_to, self._tables)
            self.text_column += len(pattern.columns)
        self._first, self.columns = first, first.columns
        self.count = 0

    def keys(self, group_by: Sequence[str]) -> list[int]:
        """The columns that `--group-by` names, one at a time or with commas."""
        return [self._first.column(name, "--group-by") for name in listed(group_by, self.columns)]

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
