"""Joins the lines of a document that were only wrapped, since a line break ends a sentence."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache

from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.text.script import HAN

_WIDE = f"{HAN}\u2018-\u201d\u3001-\u303f\uff01-\uff5e"
_PADDING = re.compile(f"(?<=[{_WIDE}]) +(?=[-+0-9A-Za-z])|(?<=[0-9A-Za-z%]) +(?=[{_WIDE}])")
_LATIN_BREAK = re.compile("[A-Za-z0-9,.;:][A-Za-z]|[A-Za-z][0-9]")


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(knowledge("pages")["patterns"][name])


def may_run_on(line: str, following: str) -> bool:
    """Whether the words allow that `following` is the rest of a sentence in `line`."""
    opens_item = pattern("item").match(following) and not pattern("no_item").match(line[-1:] + following)
    return bool(following.strip()) and not (opens_item or pattern("ended").search(line))


def joined(lines: Sequence[str]) -> str:
    """As one line. Only words in Latin letters need a space between them."""
    pieces = [lines[0].rstrip()]
    for line in map(str.strip, lines[1:]):
        pieces.append(f" {line}" if _LATIN_BREAK.fullmatch(pieces[-1][-1:] + line[:1]) else line)
    return "".join(pieces)


def unpadded(text: str) -> str:
    """Without the spaces that typesetting puts between Chinese and figures or Latin letters."""
    return _PADDING.sub("", text)


def unwrapped(text: str) -> str:
    """Plain text has no margins, so a wrapped line is known by its width, which most unfinished lines then share."""
    lines = text.split("\n")
    narrowest, widest = _full_widths(lines)
    if not widest:
        return text
    done: list[str] = []
    run: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        opens_item = not run and pattern("item").match(line)
        run.append(line)
        is_heading = opens_item and not pattern("prose").search(line)
        is_last = _indent(following) > _indent(line) and not opens_item
        is_full = narrowest <= _width(line) <= widest and not pattern("cells").search(line)
        if is_full and may_run_on(line, following) and not (is_heading or is_last):
            continue
        # Lines that never come to a full stop are a list.
        done += [joined(run)] if len(run) > 1 and pattern("ended").search(line) else run
        run = []
    return "\n".join(done)


def _full_widths(lines: list[str]) -> tuple[float, float]:
    """The least and the greatest width of a wrapped line, or zeros if the text does not look wrapped."""
    numbers = knowledge("pages")["plain"]
    prose = [line for line in lines if pattern("prose").search(line) and not pattern("cells").search(line)]
    unfinished = sorted(_width(line) for line in prose if not pattern("ended").search(line))

    def count(widest: int) -> int:
        return bisect_right(unfinished, widest) - bisect_left(unfinished, widest * numbers["full"])

    usual = max(reversed(unfinished), key=count, default=0)
    narrowest, widest, full = usual * numbers["full"], usual + numbers["overhang"], count(usual)
    ended = [width for line in prose if pattern("ended").search(line) and (width := _width(line)) >= narrowest]
    wider = sum(width > widest for width in unfinished + ended)
    # Short reviews are often about as long as each other, but seldom exactly so.
    exact = unfinished.count(usual)
    is_wide = usual >= numbers["narrowest"] or (usual >= numbers["narrowest_exact"] and 2 * exact > full + 1)
    is_usual = full >= numbers["share"] * len(unfinished) and len(ended) <= full and wider <= numbers["wider"] * full
    return (narrowest, widest) if is_wide and is_usual and usual <= numbers["widest"] else (0, 0)


def _width(line: str) -> int:
    """In columns, of which a Chinese character takes two."""
    line = line.rstrip()
    return 2 * len(line) - len(line.encode("ascii", "ignore"))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
