"""What the name of a sheet or a column says of its words: 年报负面 is the negative side of the dictionary 年报."""

import re
from functools import cache, lru_cache

from lexc.runtime.files.reading.headers import heading_key
from lexc.runtime.model.knowledge import knowledge

_SIDES = {"positive": 1.0, "negative": -1.0, "neutral": 0.0}
_CAMEL_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")


@lru_cache(1024)
def label_side(label: str) -> float | None:
    key = heading_key(label)
    return next((side for name, side in _SIDES.items() if key in knowledge("headings")["labels"][name]), None)


def emotion_side(name: str) -> float | None:
    return next(
        (_SIDES[side] for side, names in knowledge("layouts")["emotions"].items() if heading_key(name) in names), None
    )


def stated_side(name: str) -> float | None:
    """The side that a name spells out. 好 and 差 could as well be the first words of a list."""
    found = [side for group, side in _SIDES.items() if _pattern("sides", group).search(_spaced(name))]
    return found[0] if len(found) == 1 else None


def side_of(name: str) -> float | None:
    return next((side for read in (emotion_side, label_side, stated_side) if (side := read(name)) is not None), None)


def dictionary_of(name: str) -> str:
    """What is left of a name without its side. The sides of one dictionary leave the same."""
    rest = _spaced(name)
    if emotion_side(name) is not None or label_side(name) is not None or _is_untitled(rest):
        return ""
    for group in (*(("sides", side) for side in _SIDES), ("names", "lists"), ("names", "fillers")):
        rest = _pattern(*group).sub("", rest)
    return re.sub(r"[\W_]", "", rest)


def heads_a_list(cell: str) -> bool:
    """Whether a first row is a heading such as `word`, `negative` or 负面词汇, and not a word such as 负面 or 名词."""
    key = heading_key(cell)
    if key in knowledge("headings")["columns"]["word"]:
        return True
    return stated_side(cell) is not None and (names_a_list(cell) or key in ("positive", "negative", "pos", "neg"))


def names_a_list(title: str) -> bool:
    key = _spaced(title)
    return any(not key[found.end() :].strip(":：") for found in _pattern("names", "lists").finditer(key))


def is_note(name: str) -> bool:
    return bool(_pattern("names", "notes").search(_spaced(name)))


def _is_untitled(key: str) -> bool:
    return key.rstrip("0123456789 ") in knowledge("layouts")["names"]["untitled"]


def _spaced(name: str) -> str:
    return heading_key(_CAMEL_HUMP.sub(" ", name))


@cache
def _pattern(table: str, group: str) -> re.Pattern[str]:
    """English words match whole, so that `pos` is not found in `posts`."""
    words = sorted(knowledge("layouts")[table][group], key=len, reverse=True)
    return re.compile("|".join(f"(?<![a-z]){word}(?![a-z])" if word.isascii() else word for word in words))
