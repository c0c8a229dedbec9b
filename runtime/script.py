"""One spelling for every text: simplified, half-width and lower-case, character for character."""

import re
from collections.abc import Iterable
from functools import cache

import opencc

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
has_han = re.compile(f"[{HAN}]").search
is_han = re.compile(f"[{HAN}]+").fullmatch

# Full-width punctuation is in nearly every text, so only letters, digits and brackets are folded.
_UNFOLDED = re.compile("[A-Z\uff10-\uff19\uff21-\uff3b\uff3d\uff41-\uff5a\0\ud800-\udfff]")
_FULL_WIDTH_OFFSET = 0xFEE0


def normalize(text: str) -> str:
    """The spelling that lexc matches on. It is as long as `text`, so offsets carry over."""
    text = _UNFOLDED.sub(_fold, text)
    simplified = _convert("t2s", text)
    if simplified == text:
        return text
    # t2s keeps Taiwan's variant characters, and tw2s damages simplified ones; the round trip does neither.
    return _convert("tw2s", _convert("s2tw", simplified))


def normalize_all(words: Iterable[str]) -> list[str]:
    """`normalize` for many words, in one conversion where they are already normal."""
    words = list(words)
    joined = "\n".join(words)
    if not _UNFOLDED.search(joined) and _convert("t2s", joined) == joined:
        return words
    return [normalize(word) for word in words]


def to_traditional(text: str) -> str:
    return _convert("s2tw", text)


def _fold(match: re.Match[str]) -> str:
    code = ord(match[0])
    if code > 0xFF00:
        return chr(code - _FULL_WIDTH_OFFSET).lower()
    # OpenCC cannot take a NUL or half of a surrogate pair.
    return match[0].lower() if match[0].isalpha() else " "


def _convert(conversion: str, text: str) -> str:
    converter = _converter(conversion)
    converted: str = converter.convert(text)
    if len(converted) == len(text):
        return converted
    return "".join(converter.convert(character)[:1] or character for character in text)


@cache
def _converter(conversion: str) -> opencc.OpenCC:
    return opencc.OpenCC(conversion)
