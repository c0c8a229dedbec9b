from pathlib import Path

import click

from lexc.cli import options
from lexc.cli.finished import Finished, corpus_option
from lexc.cli.messages import counted, say
from lexc.runtime.model.settings import DECISIONS
from lexc.workbench.review.decisions import DecisionFile
from lexc.workbench.review.suggestions import suggest


@click.command("suggest")
@click.argument("lexicon", type=options.PATH, required=False)
@click.option("--top", type=click.IntRange(1, 1_000_000), default=12, metavar="N", help="How many suggestions (12).")
@corpus_option
def command(lexicon: Path | None, top: int, corpus: tuple[Path, ...]) -> None:
    """Propose morphemes and exceptions for LEXICON, by default the project's, from its corpus and your decisions.

    They are printed as lines to paste into your rule file. Nothing is changed.
    """
    finished = Finished(lexicon, corpus)
    found = suggest(finished.lexicon, finished.survey(), DecisionFile(DECISIONS).decisions(), top)
    for suggestion in found:
        click.echo(f"{suggestion}\n")
    if found:
        say(f"{counted(len(found), 'suggestion')}. Paste those that you agree with into your rule file.")
    else:
        say("Nothing to suggest. More texts or more review decisions may give something.")
