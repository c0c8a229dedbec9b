"""The review sheet, both ways. docs/review.md describes it, and every later release must read it."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

from lexc.runtime.files.reading.scored_word import number_in
from lexc.runtime.files.reading.tables import Table, open_tables
from lexc.runtime.files.writing import new_workbook
from lexc.runtime.lexicon.explanation import reason
from lexc.runtime.model.entry import Entry, rounded
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.evidence import sign
from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.text.script import normalize
from lexc.runtime.text.terminal import printable
from lexc.workbench.evaluation import SIDES
from lexc.workbench.review import proposal_sheet
from lexc.workbench.review.decisions import SET_ASIDE, Decision, FilledSheet, chosen_score
from lexc.workbench.review.layout import SheetLayout
from lexc.workbench.review.spelling import check_word

FORMAT_VERSION = 2
CHOICES = ("positive", "negative", "neutral", "keep")
_ADVICE = f"A decision is {', '.join(CHOICES)}, or a number from -1 to 1."

# The version heads a hidden column, since cells are all that every spreadsheet program keeps. The column holds
# each score as it was written, which shows when a reviewer has typed over one. The stamp's holds each weight.
_version = re.compile(r"lexc review format (\d{1,9})").fullmatch
_STAMP_HEADING = re.compile(r"lexc sheet ([a-z0-9]+)")
_WIDTHS = {
    **{"word": 14, "decision": 12, f"lexc review format {FORMAT_VERSION}": 8, "lexc sheet": 8, "score": 9},
    **{"weight": 10, "kind": 11, "frequency": 12, "texts at stake": 15, "confidence": 13, "reason": 44},
    **{"example 1": 44, "example 2": 44, "example 3": 44, "note": 30},
}
_HIDDEN = 2, 3
_THREE_LINES = 46
_GUIDE = (
    ("In the column `decision`", "What it means"),
    ("positive, negative", "A sentiment word on that side. This brings back a word that the build set aside."),
    ("neutral", "No sentiment: the word leaves the lexicon."),
    ("keep", "Right as it is: a sentiment word keeps its score, a cue stays a cue, and a word set aside stays aside."),
    ("a number from -1 to 1", "That very score and weight. Typing over either does the same."),
    ("nothing", "Not reviewed: the word is on the next sheet too."),
    ("", ""),
    ("score", "What the word means."),
    ("weight", "What it counts for in a text, as this corpus uses it."),
    ("cue", "No opinion by itself, but found mostly in texts of one side."),
    (SET_ASIDE, "A sentiment word elsewhere, which is a subject, a name or a term here."),
    ("texts at stake", "About how many texts would change polarity if it ceased, or began, to count as an opinion."),
    ("", ""),
    ("As you work", "Sort, filter, add rows for missing words, and write in `note`. Leave the headings as they are."),
    ("When you have saved", "Run `lexc review --read`. It tells you how to build the lexicon again."),
)
_MISTAKES_SHOWN = 10


class SheetRow(NamedTuple):
    entry: Entry
    examples: Sequence[str] = ()
    warning: str = ""
    meaning: float | None = None
    """The score that it had, if the build set it aside."""
    texts_at_stake: int | None = None


def write_sheet(file: BinaryIO, rows: Sequence[SheetRow], stamp: str) -> None:
    widths = {f"{name} {stamp}" if name == "lexc sheet" else name: width for name, width in _WIDTHS.items()}
    with new_workbook(file, in_memory=True) as workbook:
        layout = SheetLayout(workbook, "review", widths, _HIDDEN)
        for entry, examples, warning, meaning, at_stake in rows:
            score, kind = (entry.score, entry.kind) if meaning is None else (meaning, SET_ASIDE)
            figures = (entry.frequency, at_stake, entry.confidence)
            why = f"{reason(entry)}\n{warning}".strip()
            cells = (entry.word, "", score, entry.weight, score, entry.weight, kind, *figures, why)
            layout.add_row((*cells, *map(printable, examples)), _THREE_LINES)
        layout.finish(CHOICES, _GUIDE)


def read_sheet(path: Path, own_only: bool = False) -> FilledSheet:
    """Every decision, or else an error that names the rows at fault. `own_only` refuses tables made elsewhere.

    It reads a sheet of proposed members too.
    """
    tables = [
        table
        for table in open_tables(path, "word", named=["decision"])
        if {"word", "decision"} <= {name.lower() for name in table.columns}
    ]
    if not tables:
        raise InputError(f"{path} is not a review sheet: it lacks the columns `word` and `decision`.")
    if own_only and not all(any(map(_version, table.columns)) or proposal_sheet.is_own(table) for table in tables):
        raise InputError(f"{path} is not a sheet that lexc wrote.")
    stamps = [stamp[1] for table in tables for stamp in map(_STAMP_HEADING.fullmatch, table.columns) if stamp]
    found: dict[str, tuple[int, Decision]] = {}
    mistakes: list[str] = []
    for table in tables:
        proposes = not any(map(_version, table.columns)) and proposal_sheet.holds_proposals(table)
        decide, advice = (proposal_sheet.membership, proposal_sheet.ADVICE) if proposes else (_decision, _ADVICE)
        if proposes:
            stamps += proposal_sheet.stamps(table)
        for number, cells in _proposal_rows(table) if proposes else _rows(table):
            try:
                decision = decide(cells)
            except InputError as error:
                mistakes.append(f"row {number}: {error}")
            else:
                mistakes += _merge(decision, number, found) if decision else []
    if mistakes:
        more = f"; and {len(mistakes) - _MISTAKES_SHOWN:,} more" if len(mistakes) > _MISTAKES_SHOWN else ""
        raise InputError(f"{path}, {'; '.join(mistakes[:_MISTAKES_SHOWN])}{more}. {advice} Nothing was changed.")
    return FilledSheet(_name(path), [decision for _, decision in found.values()], stamps[0] if stamps else "")


def _merge(decision: Decision, row: int, found: dict[str, tuple[int, Decision]]) -> list[str]:
    """Adds a row to those before it, and tells if it contradicts one."""
    first, earlier = found.get(decision.key, (row, decision))
    notes = "; ".join(filter(None, dict.fromkeys((earlier.note, decision.note))))
    found[decision.key] = first, (decision if earlier.score is None else earlier)._replace(note=notes)
    agree = None in (earlier.score, decision.score) or earlier.score == decision.score
    return [] if agree else [f"rows {first} and {row} disagree on {decision.key}"]


def _name(path: Path) -> str:
    """Two reviewers' copies may differ only in their folder. A folder outside the project is nobody's business."""
    real, here = path.resolve(), Path.cwd().resolve()
    return real.relative_to(here).as_posix() if real.is_relative_to(here) else path.name


def _rows(table: Table) -> Iterator[tuple[int, dict[str, str]]]:
    names, has_weights = [name.lower() for name in table.columns], False
    for column, name in enumerate(names):
        if version := _version(name):
            _refuse_newer(table, int(version[1]), FORMAT_VERSION)
            names[column], has_weights = "written score", int(version[1]) > 1
    if has_weights:
        names = ["written weight" if _STAMP_HEADING.fullmatch(name) else name for name in names]
    return _named_cells(table, names, ("score", "kind", *["weight"] * has_weights))


def _proposal_rows(table: Table) -> Iterator[tuple[int, dict[str, str]]]:
    for version in filter(None, map(proposal_sheet.version, table.columns)):
        _refuse_newer(table, int(version[1]), proposal_sheet.FORMAT_VERSION)
    return _named_cells(table, [name.lower() for name in table.columns], ("category",))


def _refuse_newer(table: Table, version: int, newest: int) -> None:
    if version > newest:
        raise InputError(
            f"{table.name} is too new: it has format {version}, and this lexc reads up to {newest}. Upgrade lexc."
        )


def _named_cells(table: Table, names: Sequence[str], read: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    for name in ("word", "decision", "note", *read):
        if names.count(name) > 1:
            raise InputError(
                f"{table.name} has more than one column called {name}. Rename the one that does not count."
            )
    for number, cells in table.rows:
        yield number, dict(zip(names, map(str.strip, cells), strict=True))


def _decision(cells: dict[str, str]) -> Decision | None:
    word, choice, note = normalize(cells["word"]).strip(), normalize(cells["decision"]), cells.get("note", "")
    typed = {
        number_in(cells[name])
        for name in ("score", "weight")
        if cells.get(name) and number_in(cells[name]) != number_in(cells.get(f"written {name}", cells[name]))
    }
    if not (choice or typed):
        return Decision(word, None, note=note) if note else None
    check_word(word)
    if (exact := number_in(choice)) is not None:
        return Decision(word, _in_range(exact), note=note)
    side = next((side for side, name in SIDES.items() if choice in knowledge("headings")["labels"][name]), None)
    if side is None and choice not in ("", "keep"):
        raise InputError(f"`{cells['decision'][:20]}` is not understood")
    if len(typed) > 1:
        raise InputError(f"{word} has been given both a score and a weight, and a decision is one number")
    shown = next(iter(typed), number_in(cells.get("score", "")))
    if shown is None and (typed or side is None):
        raise InputError(f"{word} has no number for a score")
    score = _in_range(shown or 0)
    if typed:
        if side not in (None, sign(score)):
            raise InputError(f"{word} is marked {choice}, and has been given the score {score:g}")
        return Decision(word, score, note=note)
    kind, weight = cells.get("kind", "sentiment"), number_in(cells.get("written weight", ""))
    return Decision(word, *chosen_score(side, score, kind, weight), note)


def _in_range(score: float) -> float:
    if abs(score) > 1:
        raise InputError(f"{score:g} is not a score")
    return rounded(score)
