"""One spelling for every text: simplified, half-width and lower-case, character for character."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

import opencc

from lexc.runtime.model.knowledge import knowledge

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
has_han = re.compile(f"[{HAN}]").search
is_han = re.compile(f"[{HAN}]+").fullmatch

_CHARACTERS = knowledge("characters")
# OpenCC cannot take a NUL.
_FOLDED: dict[str, str] = {**dict(_CHARACTERS["folded"]), "\0": " "}
_MERGED = _CHARACTERS["merged"]
_MERGED_OR_KEPT = re.compile("|".join([*_MERGED["except"], _MERGED["written"]]))
# Full-width punctuation is in nearly every text, so only letters, digits, brackets and Kangxi radicals are folded.
_UNFOLDED = re.compile(
    f"[A-Z\uff10-\uff19\uff21-\uff3b\uff3d\uff41-\uff5a\u2f00-\u2fd5\ud800-\udfff{''.join(_FOLDED)}]"
)


def normalize(text: str) -> str:
    """The spelling that lexc matches on. It is as long as `text`, so offsets carry over."""
    # OpenCC's tw2s knows Taiwan's forms too, but damages text that is simplified already.
    text = _convert("t2s", _UNFOLDED.sub(_fold, text))
    if _MERGED["written"] in text:
        return _MERGED_OR_KEPT.sub(lambda match: match[0] if len(match[0]) > 1 else _MERGED["meant"], text)
    return text


def normalize_all(words: Iterable[str]) -> list[str]:
    """`normalize` for many words, in one conversion unless some hold line breaks."""
    words = list(words)
    normal = normalize("\n".join(words)).split("\n")
    return normal if len(normal) == len(words) else [normalize(word) for word in words]


def to_traditional(text: str) -> str:
    return _convert("s2tw", text)


def _fold(match: re.Match[str]) -> str:
    character = match[0]
    # OpenCC cannot take half of a surrogate pair.
    if "\ud800" <= character <= "\udfff":
        return " "
    return _FOLDED.get(character) or unicodedata.normalize("NFKC", character).lower()


def _convert(conversion: str, text: str) -> str:
    converted: str = _converter(conversion).convert(text)
    if len(converted) == len(text):
        return converted
    # Halving finds the spot that changes length, and leaves the phrases around it whole.
    middle = len(text) // 2
    return _convert(conversion, text[:middle]) + _convert(conversion, text[middle:]) if middle else text


@cache
def _converter(conversion: str) -> opencc.OpenCC:
    return opencc.OpenCC(conversion)
