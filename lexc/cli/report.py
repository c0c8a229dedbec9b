from pathlib import Path

import click

from lexc.cli import options
from lexc.cli.messages import say, showing_progress
from lexc.workbench.built import BuiltLexicon
from lexc.workbench.report.saving import write_report


@click.command("report")
@click.argument("lexicon", type=options.PATH, required=False)
@click.option("-o", "--output", type=options.PATH, default=Path("report.html"), show_default=True)
@options.corpus
@click.option("--no-examples", is_flag=True, help="Quote nothing from the corpus. The figures stay the same.")
def command(lexicon: Path | None, output: Path, corpus: tuple[Path, ...], no_examples: bool) -> None:
    """Write the report of LEXICON, by default the last that was built, as one page that works offline.

    \b
    Example:
      lexc report lexicon.json -o report.html
    """
    with showing_progress() as progress:
        built = BuiltLexicon(lexicon, corpus, say, progress)
        write_report(built, output, examples=not no_examples)
    say(f"Wrote {output}, the report of {built.path}.")
