from pathlib import Path

import click

from lexc.cli import options
from lexc.cli.messages import say, showing_progress
from lexc.runtime.model.settings import DECISIONS, SHEET, SHEETS
from lexc.runtime.text.listing import counted, first_few
from lexc.workbench.built import BuiltLexicon
from lexc.workbench.project import last_lexicon, project_settings, rebuilding
from lexc.workbench.review.rounds import read_round, reading_command, start_round


@click.command("review")
@click.argument("file", type=options.PATH, required=False)
@click.option("--read", is_flag=True, help=f"Add the sheet's decisions to {DECISIONS}.")
@click.option("-o", "--output", type=options.PATH, metavar="SHEET", help=f"The sheet to write ({SHEET}).")
@click.option("--top", type=click.IntRange(1, 1_000_000), default=500, metavar="N", help="How many words (500).")
@options.corpus
def command(file: Path | None, read: bool, output: Path | None, top: int, corpus: tuple[Path, ...]) -> None:
    """Write a sheet of the words most worth checking, or keep its decisions for every later build in this folder.

    FILE is a .json lexicon to review, by default the last that was built; or else a filled-in sheet to read,
    which may be one of `lexc grow`.

    \b
    Examples:
      lexc review --top 100
      lexc review --read
    """
    if read or (file and file.suffix.lower() != ".json"):
        if output or corpus:
            raise click.UsageError(f"-o and --corpus are for writing a sheet. Decisions always go to {DECISIONS}.")
        for sheet in [file] if file else [*filter(Path.exists, SHEETS)] or [SHEET]:
            _read(sheet)
    else:
        _write(file, corpus, output or SHEET, top)


def _read(sheet: Path) -> None:
    read = read_round(sheet)
    if not read.on_sheet:
        say(f"{sheet} holds no decisions. Fill in the column `decision`, and save it.")
        return
    say(
        f"Read {sheet}: {counted(read.new, 'new decision')}, {read.changed:,} changed. "
        f"{DECISIONS} now holds {read.total:,}."
    )
    if read.left_alone:
        words = first_few(read.left_alone)
        say(f"These were read before and have since been changed in {DECISIONS}, where they stay as they are: {words}")
    building = rebuilding(last_lexicon(project_settings()))
    say(f"Next: run {'`lexc grow` again for another round, or ' * bool(read.categories)}{building}.")


def _write(lexicon: Path | None, corpus: tuple[Path, ...], sheet: Path, top: int) -> None:
    with showing_progress() as progress:
        built = BuiltLexicon(lexicon, corpus, say, progress)
        written = start_round(built, sheet, top)
    if written.earlier_sheet:
        say(f"Kept the earlier sheet, with all that you did in it, as {written.earlier_sheet}.")
    rest = f" {written.waiting - written.words:,} more are left for later rounds." * (written.waiting > written.words)
    say(f"Wrote {sheet}: {counted(written.words, 'word')} of {built.path} to review.{rest}")
    say(f"Next: fill in the column `decision`, save, and run `{reading_command(sheet)}`.")
