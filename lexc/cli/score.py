from pathlib import Path

import click

from lexc.api import load
from lexc.cli import options
from lexc.cli.messages import counted, say, showing_progress
from lexc.cli.opinions_shown import shown
from lexc.cli.tables import check_table, write_rows
from lexc.cli.text_rows import TextRows
from lexc.runtime.files.reading.documents import corpus_files
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.lexicon.rows import beside, grouped, map_rows, score_shard
from lexc.runtime.model.settings import Layout
from lexc.runtime.shards.workers import Workers, available_cores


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
    """Add score, positive, negative, tokens, tone, polarity and a count for each category to every row of INPUT.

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
    source = TextRows(inputs, layout, output)
    keys = source.keys(group_by)
    kept = [source.columns[key] for key in keys] or source.columns
    columns = beside(kept, ("texts", *loaded.columns) if keys else loaded.columns)
    with showing_progress(enabled=bool(output)) as progress:
        pool = Workers(workers or available_cores(), scheduler)
        scored = map_rows(score_shard, loaded, source.read(progress), source.text_column, pool)
        write_rows(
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
