"""The comments in `reviewed.rules` that record what each sheet held when it was last read.

With them, a decision that differs from its line is known to have changed in the sheet, or else in the rule file.
"""

import hashlib
import re
from base64 import b32encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from lexc.runtime.model.errors import InputError
from lexc.runtime.text.listing import first_few
from lexc.workbench.review.decisions import Decision, FilledSheet
from lexc.workbench.review.spelling import comment

_RECEIPT = re.compile(r"# Already read from (.*) \((\w*)\):((?: [a-z2-7]{8})*)\s*")
_OLD_RECEIPT = re.compile(r"# Last read from (.*): ([0-9a-f]{12})\s*")
_MOST_LINES_HASHED = 5_000_000


class _Receipt(NamedTuple):
    name: str
    stamp: str
    marks: frozenset[str]

    def line(self) -> str:
        return " ".join([f"# Already read from {self.name} ({self.stamp}):", *sorted(self.marks)])


def mark(text: str) -> str:
    return b32encode(hashlib.sha256(text.encode()).digest()[:5]).decode().lower()


def score_mark(decision: Decision) -> str:
    return mark(decision._replace(note="").line())


def note_mark(decision: Decision) -> str:
    return mark(decision._replace(score=None).line())


def already_read(sheet: FilledSheet, lines: Sequence[str], held: Mapping[str, Decision]) -> frozenset[str]:
    """The marks of the scores and notes that the sheet had at its last reading. `held` is what `lines` decide."""
    now = _receipt(sheet)
    kin = [r for r in map(_parsed, lines) if r and (r.stamp == now.stamp or not now.stamp)]
    if own := [r for r in kin if (r.name, r.stamp) == (now.name, now.stamp)]:
        return own[-1].marks
    # A sheet that was saved under a new name still holds most of what was read under the old one.
    if sources := [r.marks for r in kin if 2 * len(r.marks & now.marks) >= len(r.marks) > 0]:
        return max(sources, key=lambda marks: len(marks & now.marks))
    return frozenset() if sheet.stamp else _marks(_recovered(sheet, lines, held))


def with_receipt(sheet: FilledSheet, lines: Sequence[str]) -> list[str]:
    """The receipts stand together at the end, out of the reader's way."""
    new, rules, receipts = _receipt(sheet), [], []
    for line in lines:
        if receipt := _parsed(line):
            receipts += [line] if (receipt.name, receipt.stamp) != (new.name, new.stamp) else []
        elif old := _OLD_RECEIPT.fullmatch(line):
            receipts += [line] if new.stamp or old[1] != new.name else []
        else:
            rules.append(line)
    return [*rules, *receipts, *([new.line()] if new.marks else [])]


def _receipt(sheet: FilledSheet) -> _Receipt:
    return _Receipt(comment(sheet.name).removeprefix("# "), sheet.stamp, _marks(sheet.decisions))


def _parsed(line: str) -> _Receipt | None:
    found = _RECEIPT.fullmatch(line)
    return _Receipt(found[1], found[2], frozenset(found[3].split())) if found else None


def _marks(decisions: Sequence[Decision]) -> frozenset[str]:
    scores = [score_mark(decision) for decision in decisions if decision.score is not None]
    return frozenset([*scores, *(note_mark(decision) for decision in decisions if decision.note)])


def _recovered(sheet: FilledSheet, lines: Sequence[str], held: Mapping[str, Decision]) -> list[Decision]:
    """lexc 0.1 recorded one hash of all that it read. This looks for the earlier state of the sheet that has it."""
    receipts = {found[1]: found for found in map(_OLD_RECEIPT.fullmatch, lines) if found}
    written = {*lines, *(line.line() for line in held.values())}
    agreed = [decision for decision in sheet.decisions if decision.line() in written]
    doubtful = [decision for decision in sheet.decisions if decision.line() not in written]
    if not (receipts and doubtful):
        return []
    hashes = {found[2] for found in receipts.values()}
    spelled = {decision: decision.line() for word in doubtful for decision in _earlier_forms(word, held) if decision}
    fixed = sorted(decision.line() for decision in agreed)
    for state in islice(_earlier_states(doubtful, held), _MOST_LINES_HASHED // len(sheet.decisions)):
        content = "\n".join(sorted([*fixed, *(spelled[decision] for decision in state)]))
        if hashlib.sha256(content.encode()).hexdigest()[:12] in hashes:
            return [*agreed, *state]
    # A sheet that has nothing in common with the rule file is the next round's.
    if not (agreed and (receipt := receipts.get(_receipt(sheet).name))):
        return []
    words = first_few(decision.word for decision in doubtful)
    raise InputError(
        f"{sheet.name} and the decisions kept from it differ on {words}, and the older lexc that read it did not "
        "record which is newer. Empty the cells of any word whose line you have edited or deleted, and then delete "
        f"the line `{receipt[0].strip()}` from reviewed.rules."
    )


def _earlier_forms(decision: Decision, held: Mapping[str, Decision]) -> Iterable[Decision | None]:
    """A row may have been as it is, empty, as its line is, or without its note."""
    bare = None if decision.score is None else decision._replace(note="")
    return dict.fromkeys([decision, None, held.get(decision.word), bare])


def _earlier_states(doubtful: Sequence[Decision], held: Mapping[str, Decision]) -> Iterator[list[Decision]]:
    """The likeliest first: few rows depart from one of three stories."""
    stories: list[list[Decision | None]] = [
        [decision if decision.word in held else None for decision in doubtful],  # Lines were edited, and rows added.
        [held.get(decision.word) for decision in doubtful],  # Only the sheet changed.
        list(doubtful),  # Only the rule file changed.
    ]
    forms = [(row, form) for row, decision in enumerate(doubtful) for form in _earlier_forms(decision, held)]
    for count in range(len(doubtful) + 1):
        for story in stories:
            for departures in combinations([(row, form) for row, form in forms if form != story[row]], count):
                state = story.copy()
                for row, form in departures:
                    state[row] = form
                yield list(filter(None, state))
