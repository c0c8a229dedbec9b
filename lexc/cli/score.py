import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import click

from lexc.api import load
from lexc.cli import options
from lexc.cli.messages import counted, say, showing_progress
from lexc.cli.opinions_shown import shown
from lexc.cli.tables import check_table, write_rows
from lexc.runtime.files.reading.documents import corpus_files, text_tables
from lexc.runtime.files.reading.tables import Table
from lexc.runtime.files.writing import Cell
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.lexicon.rows import GROUP_COLUMNS, beside, grouped, score_rows
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.opinion import COLUMNS
from lexc.runtime.model.progress import Progress
from lexc.runtime.model.settings import Layout
from lexc.runtime.shards.workers import Workers, available_cores
from lexc.runtime.text.terminal import printable

_ROWS_BETWEEN_REPORTS = 10_000


@click.command("score")
@click.argument("lexicon", type=options.PATH)
@click.argument("inputs", metavar="INPUT...", nargs=-1, type=options.PATH)
@click.option(
    "-o", "--output", type=options.PATH, help="A .csv, .tsv, .xlsx or .jsonl file; by default, TSV on standard output."
)
@click.option("--text", metavar="TEXT", help="Show this one text, with its matches explained.")
@options.no_cues
@options.text_column
@click.option("--group-by", metavar="NAME", multiple=True, help="Add the figures up by this column. Repeatable.")
@options.encoding
@options.table_layout
@options.workers
@options.scheduler
def command(
    lexicon: Path,
    inputs: tuple[Path, ...],
    output: Path | None,
    text: str | None,
    no_cues: bool,
    text_column: str | None,
    group_by: tuple[str, ...],
    encoding: str | None,
    sheet: tuple[str, ...],
    header: bool | None,
    quoted: bool | None,
    workers: int | None,
    scheduler: str | None,
) -> None:
    """Add score, positive, negative, tokens, tone and polarity to every row of INPUT.

    INPUT is a file, a folder, or - for standard input.
    """
    if (text is None) == (not inputs) or (text is not None and output):
        raise click.UsageError("give INPUT, or --text for one text on the screen.")
    if text is not None:
        click.echo(shown(_load(lexicon, no_cues), text))
        return
    output = None if str(output) == "-" else output
    if output:
        check_table(output, [lexicon, *inputs, *corpus_files(inputs)])
    loaded = _load(lexicon, no_cues)
    layout = Layout(text_column, encoding=encoding, sheets=sheet, header=header, quoted=quoted)
    tables = text_tables(inputs, layout, "formats" if output and output.suffix.lower() == ".xlsx" else "types")
    first = next(tables, None)
    if first is None:
        raise InputError(f"{inputs[0]} is empty.")
    column = first.main_column("text", text_column)
    names = [name for given in group_by for name in ([given] if given in first.columns else given.split(","))]
    keys = [first.column(name, "--group-by") for name in names]
    columns = beside([first.columns[key] for key in keys], GROUP_COLUMNS) if keys else beside(first.columns, COLUMNS)
    with showing_progress(enabled=bool(output)) as progress:
        source = _Rows(first, tables, progress)
        scored = score_rows(loaded, source, column, Workers(workers or available_cores(), scheduler))
        _write(
            output,
            columns,
            grouped(scored, keys, loaded.program.tuned.neutral_band)
            if keys
            else ([*row, *figures] for row, figures in scored),
        )
    if output:
        say(f"Scored {counted(source.count, 'row')}. Wrote {output}.")


def _load(path: Path, no_cues: bool) -> Lexicon:
    return load(path).without_cues() if no_cues else load(path)


class _Rows:
    """The rows of several tables that have the same columns."""

    def __init__(self, first: Table, rest: Iterator[Table], progress: Progress) -> None:
        self._first, self._rest, self._progress = first, rest, progress
        self.count = 0

    def __iter__(self) -> Iterator[list[str]]:
        first = self._first
        for table in chain([first], self._rest):
            if table.columns != first.columns:
                raise InputError(f"{table.name} has other columns than {first.name}. Score them one at a time.")
            for _, cells in table.rows:
                self.count += 1
                if not self.count % _ROWS_BETWEEN_REPORTS:
                    self._progress(f"Scoring: {self.count:,} rows")
                yield cells


def _write(output: Path | None, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    if output is None and sys.stdout.isatty():
        header = [printable(name) for name in header]
        rows = ([printable(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    write_rows(output, header, rows)
