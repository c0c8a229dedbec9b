from pathlib import Path

import click

from lexc.api import load
from lexc.cli import options
from lexc.cli.messages import counted, say
from lexc.runtime.atomic import refuse_overwriting, replacing
from lexc.runtime.errors import InputError
from lexc.runtime.review.changes import COLUMNS, compare, described
from lexc.runtime.settings import refuse_sheet
from lexc.runtime.writing import TABLE_FORMATS, write_table


@click.command("diff")
@click.argument("old", type=options.PATH)
@click.argument("new", type=options.PATH)
@click.option("--all", "everything", is_flag=True, help="List every change.")
@click.option("-o", "--output", type=options.PATH, metavar="TABLE", help="Write every change to a table.")
def command(old: Path, new: Path, everything: bool, output: Path | None) -> None:
    """Show which words appeared, left or flipped between the .json lexicons OLD and NEW, and what did it."""
    if output and output.suffix.lower() not in TABLE_FORMATS:
        raise InputError(f"{output}: the extension picks the format, and must be one of {', '.join(TABLE_FORMATS)}.")
    if output:
        refuse_sheet([output])
        refuse_overwriting([output], [old, new])
    comparison = compare(load(old), load(new))
    if output is None:
        click.echo(described(comparison, everything))
        return
    with replacing(output) as file:
        write_table(file, output.suffix.lower(), COLUMNS, (change.row() for change in comparison.changes))
    say(f"Wrote {counted(len(comparison.changes), 'change')} to {output}.")
