from pathlib import Path

import click

from lexc.api import load
from lexc.cli import options
from lexc.cli.columns import Selection, blanked, listed, with_texts_that_fit
from lexc.cli.messages import say, showing_progress
from lexc.cli.tables import STANDARD_OUTPUT, check_table, write_rows
from lexc.cli.text_rows import TextRows
from lexc.cli.text_shown import score_shown
from lexc.runtime.files.reading.documents import corpus_files
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.lexicon.panel import MEASURES, Panel
from lexc.runtime.lexicon.rows import beside
from lexc.runtime.lexicon.tallies import grouped
from lexc.runtime.model.settings import Layout
from lexc.runtime.shards.workers import Workers, available_cores
from lexc.runtime.text.listing import counted

_FOR_FIGURES = (".xlsx", ".dta")


@click.command("score")
@click.argument("lexicon", type=options.PATH)
@click.argument("inputs", metavar="INPUT...", nargs=-1, type=options.PATH)
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    help="A .csv, .tsv, .xlsx, .jsonl or .dta file; by default, TSV on standard output.",
)
@click.option("--text", metavar="TEXT", help="Show this one text, with its matches explained.")
@options.no_cues
@options.text_column
@click.option("--group-by", metavar="NAME", multiple=True, help="Add the figures up by this column. Repeatable.")
@click.option("--file-names", metavar="PATTERN", help='Take columns from the names of the files: "{firm}_{year}*".')
@click.option("--add", metavar="MEASURE", multiple=True, help=f"For each category, also: {', '.join(MEASURES)}.")
@click.option("--columns", metavar="NAME", multiple=True, help="Write only these columns, in this order.")
@click.option("--drop", metavar="NAME", multiple=True, help="Leave these columns out.")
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
    file_names: str | None,
    add: tuple[str, ...],
    columns: tuple[str, ...],
    drop: tuple[str, ...],
    encoding: str | None,
    sheet: tuple[str, ...],
    header: bool | None,
    quoted: bool | None,
    workers: int | None,
    scheduler: str | None,
) -> None:
    """Add each text's score, tone and polarity, and the count of each category, to every row of INPUT.

    INPUT is a file, a folder, or - for standard input. An option that takes several names takes them with commas,
    and in --columns and --drop a * stands for anything.

    \b
    Examples:
      lexc score lexicon.json --text 房间不是很干净
      lexc score lexicon.json reviews.xlsx --text-column 评论 -o scored.xlsx
      lexc score lexicon.json reports --file-names "{firm}_{year}" -o panel.dta
    """
    if (text is None) == (not inputs) or (text is not None and output):
        raise click.UsageError("give INPUT, or --text for one text on the screen.")
    if text is not None:
        click.echo(score_shown(_load(lexicon, no_cues), text))
        return
    output = None if output == STANDARD_OUTPUT else output
    if output:
        check_table(output, [lexicon, *inputs, *corpus_files(inputs)])
    loaded = _load(lexicon, no_cues)
    layout = Layout(text_column, encoding=encoding, sheets=sheet, header=header, quoted=quoted)
    panel = Panel(loaded, listed(add), of_groups=bool(group_by))
    source = TextRows(inputs, layout, output, file_names)
    keys, at = source.keys(group_by), source.text_column
    own = [source.columns[key] for key in keys] if group_by else source.columns
    selection = Selection(columns, drop, known := beside(own, panel.columns()), panel.word_columns)
    keeps_texts = not group_by and at in selection.places(known)
    with showing_progress(enabled=bool(output)) as progress:
        tallied = panel.tallies(source.read(progress), at, Workers(workers or available_cores(), scheduler))
        all_fit = True
        if group_by:
            tallied = grouped(tallied, keys, loaded.program.tuned.neutral_band)
        elif not keeps_texts:
            tallied = ((blanked(cells, at), tally) for cells, tally in tallied)
        elif source.holds_documents and output and output.suffix.lower() in _FOR_FIGURES and not columns:
            tallied, all_fit = with_texts_that_fit(tallied, at)
        added, rows = panel.table(tallied, selection.kept)
        names = beside(own, added)
        places = [place for place in selection.places(names) if all_fit or place != at]
        if places != [*range(len(names))]:
            rows = ([row[place] for place in places] for row in rows)
        write_rows(output, [names[place] for place in places], rows)
    if not all_fit:
        say("The documents are too long for a table's cells, so the column text is left out.")
    if output:
        say(f"Scored {counted(source.count, 'row')}. Wrote {output}.")


def _load(path: Path, no_cues: bool) -> Lexicon:
    return load(path).without_cues() if no_cues else load(path)
