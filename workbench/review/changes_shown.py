"""A comparison of two lexicons, as lines for the terminal."""

from collections import Counter
from collections.abc import Iterator

from lexc.runtime.model.entry import Entry
from lexc.runtime.text.terminal import printable
from lexc.workbench.review.category_changes import category_lines
from lexc.workbench.review.changes import MOVEMENTS, NOTICEABLE, Change, Comparison, Movement

_SHOWN, _SHOWN_OF_SIDE_EFFECTS = 40, 5


def described(comparison: Comparison, everything: bool = False) -> str:
    """The author's own changes first; what merely followed through the corpus is counted, with a few examples."""
    inputs, changes, grammar, categories = comparison
    blocks = [[f"Different inputs: {'; '.join(inputs)}."]] if inputs else []
    if categories:
        blocks.append(["Changed in the categories:", *category_lines(categories, everything)])
    sections = (
        ("Changed by the rules", True, _SHOWN),
        ("Changed by other evidence", False, _SHOWN) if inputs else ("Side effects", False, _SHOWN_OF_SIDE_EFFECTS),
    )
    for title, edited, most in sections:
        if found := [change for change in changes if change.edited == edited]:
            tally = Counter(change.movement for change in found)
            shown = found if everything else found[:most]
            counts = ", ".join(f"{tally[movement]:,} {movement}" for movement in MOVEMENTS if tally[movement])
            rest = (
                [f"  and {len(found) - len(shown):,} more (`lexc diff OLD NEW --all` lists them)"]
                if len(shown) < len(found)
                else []
            )
            blocks.append([f"{title}: {counts}", *_lines(shown), *rest])
    if grammar:
        blocks.append(["Changed in how texts are read:", *(f"  {edit}" for edit in grammar)])
    if not (changes or categories):
        blocks.append([f"No word appeared, left, flipped, or moved by {NOTICEABLE} or more."])
    return "\n\n".join("\n".join(map(printable, block)) for block in blocks)


def _lines(changes: list[Change]) -> Iterator[str]:
    from rich.cells import cell_len

    def figure(entry: Entry | None, movement: Movement) -> str:
        if entry and entry.kind == "cue":
            return f"{entry.weight:+.2f} cue"
        return f"{entry.weight if movement == 'reweighted' else entry.score:+.2f}" if entry else "none"

    rows = [(c.movement, c.word, figure(c.old, c.movement), "->", figure(c.new, c.movement)) for c in changes]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row, change in zip(rows, changes, strict=True):
        cells = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        yield "  {}  {}  {} {} {}  ".format(*cells) + change.cause
