from pathlib import Path

import click

from lexc.cli import options
from lexc.cli.finished import Finished, corpus_option
from lexc.cli.messages import say
from lexc.runtime.files.atomic import refuse_overwriting, replacing
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.settings import REPORTS


@click.command("report")
@click.argument("lexicon", type=options.PATH, required=False)
@click.option("-o", "--output", type=options.PATH, default=Path("report.html"), show_default=True)
@corpus_option
@click.option("--no-examples", is_flag=True, help="Leave the corpus unread, for a page that quotes none of it.")
def command(lexicon: Path | None, output: Path, corpus: tuple[Path, ...], no_examples: bool) -> None:
    """Write the report of LEXICON, by default the project's, as one page that works offline."""
    from lexc.workbench.report.page import render_report

    if output.suffix.lower() not in REPORTS:
        raise InputError(f"{output}: a report's name ends in .html.")
    finished = Finished(lexicon, corpus)
    refuse_overwriting([output], finished.inputs())
    survey, vectors = (None, None) if no_examples else (finished.survey(), finished.vectors())
    with replacing(output) as file:
        file.write(render_report(finished.lexicon, survey, vectors))
    say(f"Wrote {output}.")
