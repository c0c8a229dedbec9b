"""The text of a PDF file, with a line for each paragraph, heading or row of a table."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lexc.runtime.files.reading.archives import office_file
from lexc.runtime.files.reading.pdf_pages import Line, Page, read_page
from lexc.runtime.files.reading.text import shown
from lexc.runtime.files.reading.wrapping import joined, may_run_on, pattern, unpadded
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.knowledge import knowledge

_NEIGHBOURS = 6
_SAME_SIZE = 0.12
_UNBREAKABLE = re.compile("[!-~]{5,}")


def pdf_text(path: Path) -> str:
    import pypdfium2

    advice = "Open it in a PDF reader, and save a copy with no password."
    with office_file(path, "a PDF file", advice) as content, pypdfium2.PdfDocument(content.getvalue()) as document:
        pages = _without_running_heads([read_page(page) for page in document])
    scanned = sum(page.has_picture and not page.lines for page in pages)
    if 2 * scanned > len(pages) or not any(page.lines for page in pages):
        raise InputError(
            f"{shown(path)} has no text on {sum(not page.lines for page in pages):,} of its {len(pages):,} pages. "
            "If it is a scan, run it through text recognition (OCR) first."
        )
    return unpadded("\n".join(map(joined, _paragraphs(pages))))


def _without_running_heads(pages: list[Page]) -> list[Page]:
    """Leaves out page numbers, and what recurs at one height near the top or the bottom of the pages."""
    edge = knowledge("pages")["pdf"]["edge"]

    def at_edge(page: Page, line: Line) -> tuple[str, int] | None:
        distance = min(line.bottom, page.height - line.top)
        return (
            (re.sub(r"[\d\s]+", "", line.text), round(distance / line.size)) if distance < edge * page.height else None
        )

    seen = Counter(key for page in pages for key in {at_edge(page, line) for line in page.lines})

    def is_running(page: Page, line: Line) -> bool:
        key = at_edge(page, line)
        return bool(key and (seen[key] >= max(2, len(pages) / 4) or pattern("page_number").fullmatch(line.text)))

    return [page._replace(lines=[line for line in page.lines if not is_running(page, line)]) for page in pages]


def _paragraphs(pages: list[Page]) -> Iterator[list[str]]:
    placed = [(page, line) for page in pages for line in page.lines]
    run: list[str] = []
    for at, (page, line) in enumerate(placed):
        run.append(line.text)
        near = [other for _, other in placed[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1]]
        if at + 1 == len(placed) or not _is_wrapped(page, line, *placed[at + 1], near):
            yield run
            run = []


def _is_wrapped(page: Page, line: Line, next_page: Page, following: Line, near: list[Line]) -> bool:
    numbers = knowledge("pages")["pdf"]
    if not may_run_on(line.text, following.text) or abs(following.size / line.size - 1) > _SAME_SIZE:
        return False
    drop = line.top - following.top if page is next_page else 0
    if drop > numbers["pitch"] * line.size:
        return False
    # A long figure or English word goes to the next line whole, and leaves a gap behind.
    moved = len(word[0]) / 2 if (word := _UNBREAKABLE.match(following.text)) and "\t" not in following.text else 0
    reach = line.right + (numbers["slack"] + moved) * line.size
    if (wall := page.wall_after(line)) is not None:
        in_one_cell = drop > 0 and following.left < line.right and not page.is_ruled_between(line, following)
        return in_one_cell and wall <= reach
    if "\t" in line.text.partition("\t")[2] or ("\t" in line.text and not pattern("item").match(line.text)):
        return False
    is_wide = line.right - line.left >= numbers["column"] * line.size
    # Margins are mostly alike on both sides. Where they are not, or there are columns, nearby lines end together.
    margin = min((other.left for other in near if page.wall_after(other) is None), default=line.left)
    column = [other for other in near if other.left < line.right and line.left < other.right and "\t" not in other.text]
    flush = sum(abs(other.right - line.right) < line.size for other in column)
    is_full = reach >= page.width - margin or (flush > 2 and all(other.right <= reach for other in column))
    return is_wide and is_full and next_page.wall_after(following) is None
