"""Where the lines of text and the borders of tables stand on a PDF page, in points from its bottom left corner."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.text.script import has_han

Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""
_THICKEST_BORDER = 3


class Line(NamedTuple):
    text: str
    """A tab stands for a wide gap."""
    left: float
    bottom: float
    right: float
    top: float
    size: float


class Page(NamedTuple):
    width: float
    height: float
    lines: list[Line]
    borders: list[Box]
    has_picture: bool

    def wall_after(self, line: Line) -> float | None:
        """Where the cell ends that holds the end of `line`, if it is in a table."""
        middle = (line.bottom + line.top) / 2
        walls = (
            left for left, bottom, _, top in self.borders if bottom < middle < top and top - bottom > line.size / 2
        )
        return min((wall for wall in walls if wall > line.right - line.size), default=None)

    def is_ruled_between(self, upper: Line, lower: Line) -> bool:
        high, low = (upper.bottom + upper.top) / 2, (lower.bottom + lower.top) / 2
        end = upper.right - upper.size / 2
        return any(left < end < right and low < bottom and top < high for left, bottom, right, top in self.borders)


def read_page(page: Any) -> Page:
    from pypdfium2 import raw

    upright = _upright(page.get_rotation(), page.get_cropbox())
    drawn = list(page.get_objects([raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE]))
    boxes = (upright(item.get_bounds()) for item in drawn if item.type == raw.FPDF_PAGEOBJ_PATH and not item.level)
    borders = [box for box in boxes if min(box[2] - box[0], box[3] - box[1]) <= _THICKEST_BORDER]
    lines = [_line(characters) for characters in _characters_by_line(page.get_textpage(), upright)]
    width, height = page.get_size()
    page.close()
    return Page(width, height, lines, borders, any(item.type == raw.FPDF_PAGEOBJ_IMAGE for item in drawn))


def _upright(rotation: int, page: Box) -> Callable[[Box], Box]:
    """Turns a box as the page is turned when it is shown."""
    left, bottom, right, top = page
    turns: dict[int, Callable[[Box], Box]] = {
        0: lambda box: (box[0] - left, box[1] - bottom, box[2] - left, box[3] - bottom),
        90: lambda box: (box[1] - bottom, right - box[2], box[3] - bottom, right - box[0]),
        180: lambda box: (right - box[2], top - box[3], right - box[0], top - box[1]),
        270: lambda box: (top - box[3], box[0] - left, top - box[1], box[2] - left),
    }
    return turns[rotation]


def _characters_by_line(text: Any, upright: Callable[[Box], Box]) -> Iterator[list[tuple[str, Box]]]:
    """Each character comes with any space before it, or with a tab after a wide gap."""
    from pypdfium2 import raw

    cell_gap = knowledge("pages")["pdf"]["cell_gap"]
    line: list[tuple[str, Box]] = []
    space, rectangle, handle = "", raw.FS_RECTF(), text.raw
    guessed = False
    for index in range(text.count_chars()):
        character = chr(min(raw.FPDFText_GetUnicode(handle, index), 0x10FFFF))
        if character.isspace() or character < " ":
            space, guessed = " ", raw.FPDFText_IsGenerated(handle, index) == 1
            continue
        raw.FPDFText_GetLooseCharBox(handle, index, rectangle)
        box = upright((rectangle.left, rectangle.bottom, rectangle.right, rectangle.top))
        if line:
            before, (left, bottom, right, top) = line[-1]
            size = max(top - bottom, box[3] - box[1])
            if abs(box[1] + box[3] - bottom - top) > size or box[2] < left - size:
                yield line
                line = []
            elif box[0] - right > cell_gap * size:
                space = "\t"
            # PDFium puts spaces between characters that were only spread out to fill the line.
            elif guessed and (has_han(before) or has_han(character)):
                space = ""
        line.append((space + character if line else character, box))
        space = ""
    if line:
        yield line


def _median(values: Iterable[float]) -> float:
    ordered = sorted(values)
    return ordered[len(ordered) // 2]


def _line(characters: list[tuple[str, Box]]) -> Line:
    texts, boxes = zip(*characters, strict=True)
    # A rare character comes as two halves.
    text = "".join(texts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    bottom, top = _median(box[1] for box in boxes), _median(box[3] for box in boxes)
    size = _median([box[2] - box[0] for part, box in characters if has_han(part)] or [top - bottom])
    return Line(text, boxes[0][0], bottom, boxes[-1][2], top, max(size, 1))
