from pathlib import Path

import click

from lexc.api import load
from lexc.cli import options
from lexc.cli.messages import say
from lexc.cli.tables import STANDARD_OUTPUT, check_table, write_rows
from lexc.runtime.text.listing import counted
from lexc.workbench.review.changes import COLUMNS, compare
from lexc.workbench.review.changes_shown import described


@click.command("diff")
@click.argument("old", type=options.PATH)
@click.argument("new", type=options.PATH)
@click.option("--all", "everything", is_flag=True, help="List every change.")
@click.option("-o", "--output", type=options.PATH, metavar="TABLE", help="Write every change to a table.")
def command(old: Path, new: Path, everything: bool, output: Path | None) -> None:
    """Show which words appeared, left or flipped between the .json lexicons OLD and NEW, and what did it.

    \b
    Example:
      lexc diff old.json lexicon.json -o changes.xlsx
    """
    if output:
        check_table(output, [old, new])
    comparison = compare(load(old), load(new))
    if output is None:
        click.echo(described(comparison, everything))
        return
    rows = [change.row() for change in comparison.categories] + [change.row() for change in comparison.changes]
    write_rows(output, COLUMNS, rows)
    if output != STANDARD_OUTPUT:
        say(f"Wrote {counted(len(rows), 'change')} to {output}.")
