from pathlib import Path

import click

from lexc.cli import options
from lexc.cli.tables import check_table, write_rows
from lexc.morphology import Morphology, analyse, open_analyser
from lexc.runtime.files.reading.wordlists import read_words
from lexc.runtime.files.writing import TABLE_FORMATS
from lexc.runtime.text.terminal import printable
from lexc.workbench.project import project_settings


@click.command("morph")
@click.argument("words", metavar="[WORD]...", nargs=-1)
@click.option("--words", "word_list", type=options.PATH, metavar="FILE", help="A list or table of words.")
@click.option("-o", "--output", type=options.PATH, metavar="FILE", help=f"A table: {', '.join(TABLE_FORMATS)}.")
@click.option("--rules", type=options.PATH, metavar="FILE", help="A rule file, in place of the project's or the pack.")
@click.option("--model", type=options.PATH, metavar="FILE", help="A model from `lexc learn types`.")
@options.encoding
def command(
    words: tuple[str, ...],
    word_list: Path | None,
    output: Path | None,
    rules: Path | None,
    model: Path | None,
    encoding: str | None,
) -> None:
    """Give the morphological type of each two-character WORD, in either script.

    Derived words are dup, pfx, sfx, neg or ec. Compounds are a-head, n-head, v-head, nsubj, vobj, vprt, conj or els.

    \b
    Example:
      lexc morph 平台 天天 开幕
    """
    if not (words or word_list):
        raise click.UsageError("give some words, or --words FILE.")
    settings = project_settings(rules=rules)
    analyser, inputs = open_analyser(settings.rules, model, settings.encoding or encoding)
    if output:
        check_table(output, [*inputs, *([word_list] if word_list else [])])
    listed = read_words(word_list, encoding) if word_list else []
    rows = analyse(map(printable, (*words, *listed)), analyser)
    write_rows(output, Morphology._fields, rows)
