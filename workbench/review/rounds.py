"""A round of review: a sheet goes out, and its decisions come back. Nothing that the reviewer did is lost."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from lexc.runtime.files.atomic import refuse_overwriting, replacing
from lexc.runtime.files.reading.text import digest
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.proposal import Proposal
from lexc.runtime.model.settings import DECISIONS, SHEETS
from lexc.runtime.text.listing import counted
from lexc.workbench.copies import keep_copy
from lexc.workbench.notes import read_note, write_note
from lexc.workbench.project import quoted
from lexc.workbench.review.decision_file import DecisionFile
from lexc.workbench.review.proposal_sheet import FORMATS, write_proposals
from lexc.workbench.review.sheet import SheetRow, read_sheet, write_sheet

if TYPE_CHECKING:
    from lexc.workbench.built import BuiltLexicon


class WrittenSheet(NamedTuple):
    words: int
    waiting: int
    """All that are not yet reviewed, on the sheet or not."""
    earlier_sheet: Path | None
    """Where the sheet that had this name now is."""


class SheetReading(NamedTuple):
    on_sheet: int
    new: int
    changed: int
    left_alone: list[str]
    """The words that were read before, and whose lines have been changed or deleted since."""
    total: int
    categories: list[str]
    """Those that the sheet decides on."""


def start_round(built: "BuiltLexicon", sheet: Path, most: int) -> WrittenSheet:
    from lexc.workbench.review.doubts import worth_reviewing

    if sheet.suffix.lower() != ".xlsx":
        raise InputError(f"{sheet}: a review sheet's name ends in .xlsx.")
    refuse_overwriting([sheet], built.inputs())
    kept = DecisionFile(DECISIONS)
    _refuse_losing(sheet, kept)
    survey = built.survey()
    waiting = worth_reviewing(built.lexicon, survey, kept.decisions())
    rows = [
        SheetRow(
            question.entry,
            survey.examples(question.word) if survey else (),
            f"Rules and corpus disagree: {question.disagreement.lean}" if question.disagreement else "",
            question.meaning.score if question.meaning else None,
            question.texts_at_stake,
        )
        for question in waiting[:most]
    ]
    earlier = _replace(sheet, kept, lambda file: write_sheet(file, rows, kept.fingerprint))
    return WrittenSheet(len(rows), len(waiting), earlier)


def start_growing_round(propose: Callable[[], list[Proposal]], sheet: Path) -> tuple[list[Proposal], Path | None]:
    """The proposals, and where the sheet that had this name now is."""
    extension, kept = sheet.suffix.lower(), DecisionFile(DECISIONS)
    if extension not in FORMATS:
        raise InputError(f"{sheet}: the name of a sheet of proposals ends in {', '.join(FORMATS)}.")
    _refuse_losing(sheet, kept)
    proposals = propose()
    return proposals, _replace(sheet, kept, lambda file: write_proposals(file, extension, proposals, kept.fingerprint))


def read_round(path: Path) -> SheetReading:
    sheet, kept = read_sheet(path), DecisionFile(DECISIONS)
    before = kept.held()
    made = [decision for decision in kept.keep(sheet) if decision.score is not None]
    after = kept.held()
    changed = sum(decision.key in before for decision in made)
    left_alone = [
        decision.key
        for decision in sheet.decisions
        if decision.score is not None and not (decision.key in after and after[decision.key].score == decision.score)
    ]
    categories = list(dict.fromkeys(decision.category for decision in sheet.decisions if decision.category))
    return SheetReading(len(sheet.decisions), len(made) - changed, changed, left_alone, len(after), categories)


def count_unread(sheet: Path) -> int:
    return len(DecisionFile(DECISIONS).unread(read_sheet(sheet)))


def reading_command(sheet: Path) -> str:
    return "lexc review --read" + ("" if sheet in SHEETS else f" {quoted(sheet)}")


def _replace(sheet: Path, kept: DecisionFile, write: Callable[[BinaryIO], None]) -> Path | None:
    with replacing(sheet) as file:
        write(file)
        # A large corpus takes long enough for someone to save the old sheet meanwhile.
        _refuse_losing(sheet, kept)
        earlier = _kept_copy(sheet)
    write_note("sheet", digest(sheet), True)
    return earlier


def _refuse_losing(sheet: Path, kept: DecisionFile) -> None:
    if not _has_content(sheet):
        return
    is_workbook, unread = sheet.suffix.lower() == ".xlsx", []
    try:
        unread = kept.unread(read_sheet(sheet, own_only=is_workbook))
    except InputError as error:
        # Every command replaces a plain table, and here a copy of it is kept.
        if is_workbook:
            advice = "mend it, or choose another name with -o."
            raise InputError(f"{error} {sheet} was not overwritten: {advice}") from error
    if unread:
        raise InputError(
            f"{sheet} holds {counted(len(unread), 'unread decision')}. "
            f"Keep them with `{reading_command(sheet)}`, or choose another name with -o."
        )
    for lock in (f"~${sheet.name}", f".~lock.{sheet.name}#"):
        if sheet.with_name(lock).exists():
            raise InputError(f"{sheet} is open, and may hold unsaved decisions. Close it; if it is not, delete {lock}.")


def _has_content(sheet: Path) -> bool:
    return sheet.is_file() and sheet.stat().st_size > 0


def _kept_copy(sheet: Path) -> Path | None:
    """No reader sees all that a workbook can hold, so one that anybody has saved is kept whole."""
    if not _has_content(sheet) or read_note("sheet", digest(sheet), bool):
        return None
    return keep_copy(sheet)
