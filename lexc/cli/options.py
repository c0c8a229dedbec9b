"""Options that several commands share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from lexc.runtime.model.method import METHODS

Command = TypeVar("Command", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, allow_dash=True)

encoding = click.option("--encoding", metavar="NAME", help="The inputs' encoding, where detection gets it wrong.")
text_column = click.option("--text-column", metavar="NAME", help="The column that holds the texts.")
label_column = click.option(
    "--label-column", metavar="NAME", help="A column of 0/1, star ratings or words such as 好评."
)
positive_label = click.option("--positive-label", metavar="VALUE", multiple=True, help="A label that means positive.")
negative_label = click.option("--negative-label", metavar="VALUE", multiple=True, help="A label that means negative.")
rules = click.option("--rules", type=PATH, metavar="FILE", help="A rule file, in place of the preset's pack.")
preset = click.option("--preset", type=click.Choice(list(METHODS)), help="cswp runs the CSWP paper as printed.")
corpus = click.option(
    "--corpus",
    type=PATH,
    metavar="FILE",
    multiple=True,
    help="The texts that the lexicon was built from, if lexc cannot find them.",
)
workers = click.option(
    "--workers", type=click.IntRange(1), metavar="N", help="Local processes; by default, one a core."
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at this address.")
synonyms = click.option("--synonyms", type=PATH, metavar="FILE", multiple=True, help="Cilin, Wordnet or plain lines.")
min_count = click.option(
    "--min-count", type=click.IntRange(1), metavar="N", help="How often a new word must occur (3)."
)
script = click.option("--script", type=click.Choice(["simplified", "traditional"]), help="How to spell the entries.")
no_cache = click.option("--no-cache", is_flag=True, help="Neither read nor write .lexc-cache/.")
corpus_only = click.option(
    "--corpus-only/--no-corpus-only", default=None, help="Leave out general words that the corpus lacks."
)
segmented = click.option(
    "--segmented/--no-segmented", default=None, help="The texts have spaces between their words already."
)
user_dict = click.option("--user-dict", type=PATH, metavar="FILE", help="A jieba user dictionary.")


def table_layout(command: Command) -> Command:
    """For tables of texts that could be read in two ways."""
    for option in (
        click.option("--quoted/--no-quoted", default=None, help="Whether quotation marks enclose cells, or are text."),
        click.option("--header/--no-header", default=None, help="Whether a table's first row names its columns."),
        click.option("--sheet", metavar="NAME", multiple=True, help="Read this sheet of a workbook. Repeatable."),
    ):
        command = option(command)
    return command


def plain_lists(command: Command) -> Command:
    for side in ("neutral", "negative", "positive"):
        command = click.option(f"--{side}", type=PATH, metavar="FILE", multiple=True, help=f"A list of {side} words.")(
            command
        )
    return command


def with_scores(
    positive: Sequence[Path], negative: Sequence[Path], neutral: Sequence[Path]
) -> list[tuple[Path, float]]:
    return [(path, score) for paths, score in ((positive, 1.0), (negative, -1.0), (neutral, 0.0)) for path in paths]


no_cues = click.option(
    "--no-cues", is_flag=True, help="Count opinions alone, and no word that merely leans in the corpus."
)
