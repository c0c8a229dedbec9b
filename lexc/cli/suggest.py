from pathlib import Path

import click

from lexc.cli import options
from lexc.cli.messages import say, showing_progress
from lexc.runtime.model.settings import DECISIONS
from lexc.runtime.text.listing import counted
from lexc.workbench.built import BuiltLexicon
from lexc.workbench.review.decision_file import DecisionFile
from lexc.workbench.review.suggestions import suggest


@click.command("suggest")
@click.argument("lexicon", type=options.PATH, required=False)
@click.option("--top", type=click.IntRange(1, 1_000_000), default=12, metavar="N", help="How many suggestions (12).")
@options.corpus
def command(lexicon: Path | None, top: int, corpus: tuple[Path, ...]) -> None:
    """Propose morphemes and exceptions for LEXICON, by default the last build, from its corpus and your decisions.

    They are printed as lines to paste into your rule file. Nothing is changed.

    \b
    Example:
      lexc suggest lexicon.json --top 5
    """
    with showing_progress() as progress:
        built = BuiltLexicon(lexicon, corpus, say, progress)
        found = suggest(built.lexicon, built.survey(), DecisionFile(DECISIONS).decisions(), top)
    for suggestion in found:
        click.echo(f"{suggestion}\n")
    if found:
        say(f"{counted(len(found), 'suggestion')} for {built.path}. Paste those that you agree with into your rules.")
    else:
        say(f"Nothing to suggest for {built.path}. More texts or more review decisions may give something.")
