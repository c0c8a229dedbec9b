"""The sheet of proposed members, both ways. docs/growing.md describes it, and every later release must read it."""

import re
from collections.abc import Sequence
from typing import BinaryIO

from lexc.runtime.files.reading.tables import Table
from lexc.runtime.files.writing import Cell, new_workbook, write_table
from lexc.runtime.model.categories import NESTING, NOT_IN_NAMES
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.model.proposal import Proposal
from lexc.runtime.text.script import normalize
from lexc.runtime.text.terminal import printable
from lexc.workbench.review.decisions import Decision
from lexc.workbench.review.layout import SheetLayout
from lexc.workbench.review.spelling import check_word

FORMAT_VERSION = 1
FORMATS = (".xlsx", ".csv", ".tsv", ".jsonl")
CHOICES = ("accept", "reject")
ADVICE = "A decision is accept or reject."
version = re.compile(r"lexc grow format (\d{1,9})").fullmatch

_WIDTHS = {
    **{"category": 14, "word": 18, "decision": 12, "score": 9, "frequency": 12, "new": 7, "nearest": 30},
    **{"example": 90, "note": 30, "round": 10},
}
_HIDDEN = 9, 10
_DEFUSING = re.compile("^'(?=[=+@-])")
"""What a .csv file has before a cell that a spreadsheet would run."""
_MOST_ROWS = 1_000_000
_GUIDE = (
    ("In the column `decision`", "What it means"),
    ("accept (or y, 1, 是)", "The word joins the category."),
    ("reject (or n, 0, 否)", "It is never proposed for this category again, and words like it sink."),
    ("nothing", "Not reviewed: the word may be on the next sheet too. Deleting a row decides nothing either."),
    ("", ""),
    ("score", "Higher is likelier, within one category."),
    ("new", "A term of this corpus that the general vocabulary lacks."),
    ("nearest", "The members that it is most like."),
    ("", ""),
    ("As you work", "Sort, filter, change a row's category, add rows, and write in `note`. Leave the headings."),
    ("When you have saved", "Run `lexc review --read` with this file's name, and then `lexc grow` for the next round."),
)


def proposal_table(proposals: Sequence[Proposal], stamp: str) -> tuple[list[str], list[list[Cell]]]:
    return list(_WIDTHS), [_cells(proposal, stamp) for proposal in proposals]


def write_proposals(file: BinaryIO, extension: str, proposals: Sequence[Proposal], stamp: str) -> None:
    header, rows = proposal_table(proposals, stamp)
    if extension != ".xlsx":
        write_table(file, extension, header, rows)
        return
    if len(rows) > _MOST_ROWS:
        raise InputError(f"{len(rows):,} proposals are too many for Excel. Lower --top, or write .csv or .tsv.")
    with new_workbook(file, in_memory=True) as workbook:
        layout = SheetLayout(workbook, "proposals", {**_WIDTHS, f"lexc grow format {FORMAT_VERSION}": 8}, _HIDDEN)
        for cells in rows:
            layout.add_row(cells)
        layout.finish(CHOICES, _GUIDE)


def _cells(proposal: Proposal, stamp: str) -> list[Cell]:
    category, word, score, frequency, is_new, nearest, example = proposal
    # With a letter first, no spreadsheet takes the stamp for a number.
    return [
        category,
        word,
        "",
        score,
        frequency,
        "new" * is_new,
        " ".join(nearest),
        printable(example),
        "",
        f"r{stamp}",
    ]


def is_own(table: Table) -> bool:
    return {"nearest", "round"} <= {*table.columns} or any(map(version, table.columns))


def holds_proposals(table: Table) -> bool:
    """A table of the user's own making does, if it has a column of categories and speaks of accepting or rejecting."""
    names = [name.lower() for name in table.columns]
    decisions = {normalize(row[names.index("decision")]).strip() for row in table.sample}
    return is_own(table) or ("category" in names and ("nearest" in names or not decisions.isdisjoint(CHOICES)))


def stamps(table: Table) -> list[str]:
    cells = (row[table.columns.index("round")].strip() for row in table.sample) if "round" in table.columns else ()
    return [cell for cell in cells if cell.isalnum()]


def membership(cells: dict[str, str]) -> Decision | None:
    word, category = normalize(cells["word"]).strip(), _DEFUSING.sub("", cells.get("category", ""))
    choice, note = normalize(cells["decision"]).removesuffix(".0"), cells.get("note", "")
    if not choice:
        return Decision(word, None, note=note, category=category) if note else None
    check_word(word)
    if not all(map(str.strip, category.split(NESTING))) or NOT_IN_NAMES.search(category):
        raise InputError(f"{word} needs the name of one category, in the column `category`")
    accepting, rejecting = (knowledge("headings")["memberships"][name] for name in CHOICES)
    if choice not in (*accepting, *rejecting):
        raise InputError(f"`{cells['decision'][:20]}` is not understood")
    return Decision(word, float(choice in accepting), note=note, category=category)
