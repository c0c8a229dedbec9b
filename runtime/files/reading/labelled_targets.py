"""A user's table of texts, with the things that each praises or blames."""

import re
from collections.abc import Sequence
from pathlib import Path

from lexc.runtime.files.reading.documents import text_tables
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.model.settings import Layout
from lexc.runtime.text.script import normalize

_SEPARATOR = re.compile(r"[、，,；;/|\n]")


def read_labelled_targets(paths: Sequence[Path], layout: Layout, column: str) -> dict[str, list[tuple[str, str]]]:
    """Each text's targets, with their labels. A row with no text belongs to the text above, as under a merged cell."""
    found: dict[str, list[tuple[str, str]]] = {}
    for table in text_tables(paths, layout):
        target_at, text_at = table.column(column, "--target-column"), table.main_column("text", layout.text_column)
        label_at = table.column(layout.label_column, "--label-column") if layout.label_column else None
        if text_at == target_at:
            raise InputError(f"{table.name}: the texts and the targets need a column each. See --text-column.")
        text = ""
        for _, cells in table.rows:
            if text := cells[text_at].strip() or text:
                label = "" if label_at is None else cells[label_at].strip()
                found.setdefault(text, []).extend((target, label) for target in _targets(cells[target_at], text))
    return found


def _targets(cell: str, text: str) -> list[str]:
    targets = filter(None, map(str.strip, _SEPARATOR.split(cell)))
    if normalize(cell.strip()) in knowledge("headings")["labels"]["missing"]:
        return []
    # A slash or a comma may be part of a name, such as 4/5寸屏.
    is_whole = normalize(cell.strip()) in normalize(text) and not re.search("[、，；]", cell)
    return [cell.strip()] if is_whole else list(targets)
