from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from lexc.cli import options
from lexc.cli.messages import say, showing_progress
from lexc.cli.tables import STANDARD_OUTPUT, write_rows
from lexc.runtime.building.cache import FOLDER, Cache, make_folder
from lexc.runtime.model.errors import LexcError
from lexc.runtime.model.settings import DECISIONS, PROPOSALS
from lexc.runtime.shards.workers import Workers, available_cores
from lexc.runtime.text.listing import counted
from lexc.workbench.building import Environment
from lexc.workbench.growing import Growing
from lexc.workbench.project import project_settings
from lexc.workbench.review.decision_file import DecisionFile
from lexc.workbench.review.proposal_sheet import proposal_table
from lexc.workbench.review.rounds import reading_command, start_growing_round


@click.command("grow")
@click.argument("corpus", nargs=-1, type=options.PATH)
@click.option("--rules", type=options.PATH, metavar="FILE", help="The rule file that has the categories.")
@click.option("--category", "names", metavar="NAME", multiple=True, help="Grow only this one. Repeatable.")
@click.option("--top", type=click.IntRange(1, 10_000), default=100, metavar="N", help="How many a category (100).")
@click.option("-o", "--output", type=options.PATH, default=PROPOSALS, help=f"The sheet to write ({PROPOSALS}).")
@options.corpus_only
@options.min_count
@options.synonyms
@options.text_column
@options.encoding
@options.table_layout
@options.segmented
@options.user_dict
@options.script
@options.workers
@options.scheduler
@options.no_cache
@click.option("--review/--no-review", default=None, help=f"Learn from the decisions in {DECISIONS} (yes).")
def command(
    names: tuple[str, ...],
    top: int,
    output: Path,
    workers: int | None,
    scheduler: str | None,
    no_cache: bool,
    **flags: Any,
) -> None:
    """Propose members for each category, best first, from general knowledge and from CORPUS if there is one.

    Settings that are not given come from lexc.toml. -o also takes .csv, .tsv and .jsonl, or - for TSV on
    standard output.

    \b
    Example:
      lexc grow reports --rules my.rules --top 30
    """
    settings, cache = project_settings(**flags), Cache(None if no_cache else Path(FOLDER))
    if cache.folder:
        # Its note of the sheet tells the next round whether anybody has saved that since.
        with suppress(LexcError):
            make_folder(cache.folder)
    with showing_progress(enabled=output != STANDARD_OUTPUT) as progress:
        environment = Environment(cache, Workers(workers or available_cores(), scheduler), progress, False)
        growing = Growing(settings, environment, say, names)
        if output == STANDARD_OUTPUT:
            write_rows(output, *proposal_table(growing.run(top), DecisionFile(DECISIONS).fingerprint))
            return
        growing.refuse_overwriting(output)
        proposals, earlier = start_growing_round(lambda: growing.run(top), output)
    if earlier:
        say(f"Kept the earlier sheet, with all that you did in it, as {earlier}.")
    grown = counted(len({proposal.category for proposal in proposals}), "category", "categories")
    say(f"Wrote {output}: {counted(len(proposals), 'proposal')} for {grown}.")
    say(f"Next: put accept or reject in the column `decision`, save, and run `{reading_command(output)}`.")
