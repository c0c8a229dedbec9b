from pathlib import Path

import click

from lexc.cli import options
from lexc.cli.finished import Finished, corpus_option
from lexc.cli.messages import counted, say
from lexc.runtime.files.atomic import refuse_overwriting, replacing
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.settings import DECISIONS, SHEET
from lexc.workbench.review.decisions import DecisionFile
from lexc.workbench.review.sheet import SheetRow, read_sheet, write_sheet


@click.command("review")
@click.argument("file", type=options.PATH, required=False)
@click.option("--read", is_flag=True, help=f"Add the sheet's decisions to {DECISIONS}.")
@click.option("-o", "--output", type=options.PATH, metavar="SHEET", help=f"The sheet to write ({SHEET}).")
@click.option("--top", type=click.IntRange(1, 1_000_000), default=500, metavar="N", help="How many words (500).")
@corpus_option
def command(file: Path | None, read: bool, output: Path | None, top: int, corpus: tuple[Path, ...]) -> None:
    """Write a sheet of the words most worth checking, or keep its decisions for every later build in this folder.

    FILE is a .json lexicon to review, by default the project's; or else a filled-in sheet to read.
    """
    if read or (file and file.suffix.lower() != ".json"):
        if output or corpus:
            raise click.UsageError(f"-o and --corpus are for writing a sheet. Decisions always go to {DECISIONS}.")
        _read(file or SHEET)
    else:
        _write(Finished(file, corpus), output or SHEET, top)


def _read(sheet: Path) -> None:
    decisions, kept = read_sheet(sheet), DecisionFile(DECISIONS)
    if not decisions:
        say(f"{sheet} holds no decisions. Fill in the column `decision`, and save it.")
        return
    new, earlier = kept.lacks(decisions), kept.decisions()
    kept.keep(sheet, decisions)
    made = [decision.word for decision in new if decision.score is not None]
    changed = sum(word in earlier for word in made)
    say(
        f"Read {sheet}: {counted(len(made) - changed, 'new decision')}, {changed:,} changed. "
        f"{DECISIONS} now holds {len(kept.decisions()):,}. Next: run `lexc build`."
    )


def _write(finished: Finished, sheet: Path, top: int) -> None:
    from lexc.workbench.review.doubts import disagreements, worth_reviewing

    if sheet.suffix.lower() != ".xlsx":
        raise InputError(f"{sheet}: a review sheet's name ends in .xlsx.")
    refuse_overwriting([sheet], finished.inputs())
    kept = DecisionFile(DECISIONS)
    _refuse_losing(sheet, kept)
    survey = finished.survey()
    waiting = worth_reviewing(finished.lexicon, survey, kept.decisions())
    disputed = disagreements(finished.lexicon, survey)
    rows = [
        SheetRow(
            entry,
            survey.examples(word) if survey else (),
            f"Rules and corpus disagree: {disputed[word].texts}" if word in disputed else "",
        )
        for word, entry in waiting[:top]
    ]
    with replacing(sheet) as file:
        write_sheet(file, rows)
        # A large corpus takes long enough for someone to save the old sheet meanwhile.
        _refuse_losing(sheet, kept)
    say(f"Wrote {sheet}: {len(rows):,} of the {counted(len(waiting), 'word')} not yet reviewed.")
    say(f"Next: fill in the column `decision`, save, and run `{_reading_command(sheet)}`.")


def _refuse_losing(sheet: Path, kept: DecisionFile) -> None:
    if not sheet.exists():
        return
    try:
        unread = kept.unread(sheet, read_sheet(sheet, own_only=True))
    except InputError as error:
        raise InputError(f"{error} It was not overwritten: mend it, or choose another name with -o.") from error
    if unread:
        raise InputError(
            f"{sheet} holds {counted(len(unread), 'unread decision')}. "
            f"Keep them with `{_reading_command(sheet)}`, or choose another name with -o."
        )
    for lock in (f"~${sheet.name}", f".~lock.{sheet.name}#"):
        if sheet.with_name(lock).exists():
            raise InputError(f"{sheet} is open, and may hold unsaved decisions. Close it; if it is not, delete {lock}.")


def _reading_command(sheet: Path) -> str:
    return "lexc review --read" + ("" if sheet == SHEET else f" {sheet}")
