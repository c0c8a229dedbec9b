import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import click

from lexc.api import load
from lexc.cli import options
from lexc.cli.columns import Selection
from lexc.cli.messages import say, showing_progress
from lexc.cli.summary_shown import summary_shown
from lexc.cli.tables import STANDARD_OUTPUT, check_table, write_rows
from lexc.cli.text_rows import TextRows
from lexc.cli.text_shown import opinions_shown
from lexc.runtime.files.atomic import replacing
from lexc.runtime.files.reading.documents import corpus_files
from lexc.runtime.files.writing import Cell, Sheet, write_workbook
from lexc.runtime.lexicon.opinion_rows import OPINION_COLUMNS, ReadRow, opinion_rows, opinions_shard
from lexc.runtime.lexicon.rows import beside, group_key, map_rows
from lexc.runtime.lexicon.summary import SUMMARY_COLUMNS, AspectTotals, Group, Summary, summary_rows
from lexc.runtime.model.settings import Layout
from lexc.runtime.shards.workers import Workers, available_cores
from lexc.runtime.text.listing import counted

_TABLE = "a .csv, .tsv, .xlsx, .jsonl or .dta file"
_USUAL_WIDTH = 13
_WIDTHS = {"clause": 44, "praise_wordings": 60, "blame_wordings": 60, "praise_example": 36, "blame_example": 36}


@click.command("opinions")
@click.argument("lexicon", type=options.PATH)
@click.argument("inputs", metavar="INPUT...", nargs=-1, type=options.PATH)
@click.option("-o", "--output", type=options.PATH, help=f"For the rows: {_TABLE}, or - for TSV on standard output.")
@click.option("--summary", type=options.PATH, metavar="FILE", help=f"For the summary alone: {_TABLE}, or -.")
@click.option("--text", metavar="TEXT", help="Show the opinions of this one text.")
@options.text_column
@click.option("--group-by", metavar="NAME", multiple=True, help="Sum up for each value of this column. Repeatable.")
@click.option("--file-names", metavar="PATTERN", help='Take columns from the names of the files: "{shop}_{year}*".')
@click.option("--columns", metavar="NAME", multiple=True, help="Give the rows only these columns, in this order.")
@click.option("--drop", metavar="NAME", multiple=True, help="Leave these columns out of the rows.")
@click.option("--top", type=click.IntRange(0), default=10, metavar="N", help="How many aspects to show in full (10).")
@options.encoding
@options.table_layout
@options.workers
@options.scheduler
def command(
    lexicon: Path,
    inputs: tuple[Path, ...],
    output: Path | None,
    summary: Path | None,
    text: str | None,
    text_column: str | None,
    group_by: tuple[str, ...],
    file_names: str | None,
    columns: tuple[str, ...],
    drop: tuple[str, ...],
    top: int,
    encoding: str | None,
    sheet: tuple[str, ...],
    header: bool | None,
    quoted: bool | None,
    workers: int | None,
    scheduler: str | None,
) -> None:
    """Write a row for each opinion in INPUT, and sum up the praise and the blame by aspect.

    INPUT is a file, a folder, or - for standard input. A workbook gets the summary too, on sheets of its own.
    With no file to write, a terminal shows the summary, and a pipe gets the rows.

    \b
    Examples:
      lexc opinions lexicon.json --text 前台很热情，就是早餐太差了
      lexc opinions lexicon.json reviews.xlsx --group-by 酒店 -o opinions.xlsx
    """
    if (text is None) == (not inputs) or (text is not None and (output or summary)):
        raise click.UsageError("give INPUT, or --text for one text on the screen.")
    if text is not None:
        click.echo(opinions_shown(load(lexicon), text))
        return
    if output and summary and os.path.realpath(output).lower() == os.path.realpath(summary).lower():
        raise click.UsageError("-o and --summary need different files.")
    if not (output or summary or sys.stdout.isatty()):
        output = STANDARD_OUTPUT
    files = [path for path in (output, summary) if path and path != STANDARD_OUTPUT]
    is_piped = STANDARD_OUTPUT in (output, summary)
    for path in files:
        check_table(path, [lexicon, *inputs, *corpus_files(inputs)])
    loaded = load(lexicon)
    layout = Layout(text_column, encoding=encoding, sheets=sheet, header=header, quoted=quoted)
    source = TextRows(inputs, layout, next(filter(_is_workbook, files), None), file_names)
    sums = _Sums(source.columns, source.keys(group_by))
    names = beside(source.columns, OPINION_COLUMNS)
    places = Selection(columns, drop, names, ()).places(names)
    with showing_progress(enabled=not is_piped) as progress:
        pool = Workers(workers or available_cores(), scheduler)
        read = sums.adding(map_rows(opinions_shard, loaded, source.read(progress), source.text_column, pool))
        if output:
            _write_opinions(output, names, places, opinion_rows(read, source.text_column), sums)
        else:
            deque(read, maxlen=0)
    if summary:
        _write_summary(summary, sums)
    if whole := sums.whole():
        click.echo(summary_shown(whole, sums.groups(), sums.names, top) + "\n", err=is_piped)
    if not loaded.program.aspects:
        say(f"{lexicon} has no aspects. Build it again with `import zh`, or with `aspect` lines of your own.")
    found = counted(sum(aspect.opinions for aspect in whole), "opinion")
    wrote = f" Wrote {', '.join(map(str, files))}." if files else "" if is_piped else " -o FILE writes them."
    say(f"Found {found} in {counted(source.count, 'row')}.{wrote}")


def _is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


class _Sums:
    """The summary of all rows, and that of each group."""

    def __init__(self, columns: Sequence[str], keys: Sequence[int]) -> None:
        self._keys, self.names = keys, [columns[key] for key in keys]
        self._whole, self._groups = Summary(), Summary()

    def adding(self, read: Iterable[ReadRow]) -> Iterator[ReadRow]:
        for cells, opinions in read:
            self._whole.add(opinions)
            if self._keys:
                self._groups.add(opinions, group_key(cells, self._keys))
            yield cells, opinions

    def whole(self) -> list[AspectTotals]:
        return self._whole.totals().get((), [])

    def groups(self) -> dict[Group, list[AspectTotals]]:
        return self._groups.totals()

    def sheets(self) -> Iterator[Sheet]:
        yield Sheet("summary", SUMMARY_COLUMNS, summary_rows(self._whole.totals()), _widths(SUMMARY_COLUMNS))
        if self._keys:
            header = beside(self.names, SUMMARY_COLUMNS)
            yield Sheet("groups", header, summary_rows(self.groups()), _widths(header))


def _widths(header: Sequence[str]) -> list[int]:
    return [_WIDTHS.get(name, _USUAL_WIDTH) for name in header]


def _write_opinions(
    output: Path, names: Sequence[str], places: Sequence[int], rows: Iterable[Sequence[Cell]], sums: _Sums
) -> None:
    header = [names[place] for place in places]
    if header != names:
        rows = ([row[place] for place in places] for row in rows)
    if not _is_workbook(output):
        write_rows(output, header, rows)
        return
    opinions = Sheet("opinions", header, rows, _widths(header))
    with replacing(output) as file:
        # The summary's sheets are made only once the rows have gone by.
        write_workbook(file, chain([opinions], sums.sheets()))


def _write_summary(output: Path, sums: _Sums) -> None:
    """A file that holds one table gets the groups, if there are any."""
    sheets = list(sums.sheets())
    if _is_workbook(output):
        with replacing(output) as file:
            write_workbook(file, sheets)
    else:
        write_rows(output, sheets[-1].header, sheets[-1].rows)
