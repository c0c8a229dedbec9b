import sys
from pathlib import Path

import click

from lexc.cli import options
from lexc.morphology import Morphology, analyse, open_analyser
from lexc.project import project_settings
from lexc.runtime.atomic import refuse_overwriting, replacing
from lexc.runtime.errors import InputError
from lexc.runtime.reading.wordlists import read_words
from lexc.runtime.settings import refuse_sheet
from lexc.runtime.terminal import printable
from lexc.runtime.writing import TABLE_FORMATS, write_table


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
    """
    if not (words or word_list):
        raise click.UsageError("give some words, or --words FILE.")
    if output and output.suffix.lower() not in TABLE_FORMATS:
        raise InputError(f"{output}: the extension picks the format, and must be one of {', '.join(TABLE_FORMATS)}.")
    settings = project_settings(rules=rules)
    analyser, inputs = open_analyser(settings.rules, model, settings.encoding or encoding)
    if output:
        refuse_sheet([output])
        refuse_overwriting([output], [*inputs, *([word_list] if word_list else [])])
    listed = read_words(word_list, encoding) if word_list else []
    rows = analyse(map(printable, (*words, *listed)), analyser)
    if output:
        with replacing(output) as file:
            write_table(file, output.suffix.lower(), Morphology._fields, rows)
    else:
        write_table(sys.stdout.buffer, ".tsv", Morphology._fields, rows)
