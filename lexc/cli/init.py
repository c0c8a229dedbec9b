from pathlib import Path

import click

from lexc.cli import options
from lexc.cli.messages import say
from lexc.workbench.project import create_project


@click.command("init")
@click.argument("folder", type=options.PATH, default=Path())
@click.option("--example", is_flag=True, help="Add a corpus of model-written hotel reviews to try things on.")
def command(folder: Path, example: bool) -> None:
    """Write a starter lexc.toml and rule file into FOLDER."""
    say(f"Wrote {', '.join(map(str, create_project(folder, example)))}.")
    say("Next: " + ("" if example else "name your texts in lexc.toml, then ") + "run `lexc build` in that folder.")
