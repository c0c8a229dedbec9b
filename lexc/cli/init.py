from pathlib import Path

import click

from lexc.cli import options
from lexc.cli.messages import say
from lexc.workbench.project import create_project


@click.command("init")
@click.argument("folder", type=options.PATH, default=Path())
@click.option("--example", is_flag=True, help="Add a corpus of model-written hotel reviews to try things on.")
@click.option("--reports", is_flag=True, help="Add model-written annual reports, and five seeds to grow on them.")
def command(folder: Path, example: bool, reports: bool) -> None:
    """Write a starter lexc.toml and rule file into FOLDER.

    \b
    Example:
      lexc init demo --example
    """
    if example and reports:
        raise click.UsageError("choose one of --example and --reports.")
    say(f"Wrote {', '.join(map(str, create_project(folder, example, reports)))}.")
    first = "" if example or reports else "name your texts in lexc.toml, then "
    say(f"Next: {first}run `lexc {'grow' if reports else 'build'}` in that folder.")
