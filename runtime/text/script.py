"""One spelling for every text: simplified, half-width and lower-case, character for character."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from lexc.runtime.model.knowledge import knowledge

if TYPE_CHECKING:
    import opencc

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
has_han = re.compile(f"[{HAN}]").search
is_han = re.compile(f"[{HAN}]+").fullmatch

_CHARACTERS = knowledge("characters")
_FOLDED: dict[str, str] = {**dict(_CHARACTERS["folded"]), "\0": " "}
_BY_WORD: dict[str, dict[str, str]] = _CHARACTERS["by_word"]
_ELSEWHERE = "*"
# The Han rows of GB 2312, whose first level ends five cells short.
_SIMPLIFIED = frozenset(
    bytes(
        byte for row in range(0xB0, 0xF8) for cell in range(0xA1, 0xFA if row == 0xD7 else 0xFF) for byte in (row, cell)
    ).decode("gb2312")
)
# Full-width punctuation is in nearly every text, so only letters, digits, brackets and Kangxi radicals are folded.
_COMPATIBLE = re.compile("[A-Z\uff10-\uff19\uff21-\uff3b\uff3d\uff41-\uff5a\u2f00-\u2fd5]").match
# Signs, punctuation and emoji: all that is not Han, and that `_simplify` leaves alone.
_SIGNS = "\x01-@[-\u2e7f\u3000-\u33ff\ufe00-\uff0f\uff1a-\uff20\uff3c\uff3e-\uff40\uff5b-\U0001ffff"
_MAY_CHANGE = re.compile(f"([^{_SIGNS}{''.join(_SIMPLIFIED.difference(_FOLDED, _BY_WORD))}])")
_DEPENDS_ON_WORD = re.compile(f"[{''.join(_BY_WORD)}]")


def normalize(text: str) -> str:
    """The spelling that lexc matches on. It is as long as `text`, so offsets carry over."""
    if not _MAY_CHANGE.search(text):
        return text
    pieces = _MAY_CHANGE.split(text)
    pieces[1::2] = map(_simplify, pieces[1::2])
    return _DEPENDS_ON_WORD.sub(_form_in_word, "".join(pieces))


def normalize_all(words: Iterable[str]) -> list[str]:
    """In one pass, which for short words is several times as quick."""
    given = list(words)
    normal = normalize("\n".join(given)).split("\n")
    return normal if len(normal) == len(given) else list(map(normalize, given))


def is_traditional(text: str) -> bool:
    """Whether it has more characters that only traditional script uses than ones that only simplified script does."""
    changed = [old for old, new in zip(text, normalize(text), strict=True) if old != new and is_han(old)]
    return bool(changed) and len(changed) > sum(map(_only_simplified().__contains__, text))


def to_traditional(text: str) -> str:
    """Taiwan's spelling of a normalized text, as far as `normalize` leads back from it."""
    spelled = _convert("s2tw", text)
    if len(spelled) != len(text):
        return text
    if (back := normalize(spelled)) == text:
        return spelled
    spelled = "".join(new if again == old else old for old, new, again in zip(text, spelled, back, strict=True))
    return spelled if normalize(spelled) == text else text


@cache
def _simplify(character: str) -> str:
    if character in _FOLDED:
        return _FOLDED[character]
    # Half of a surrogate pair cannot be encoded, for the segmenter or for a file.
    if "\ud800" <= character <= "\udfff":
        return " "
    if _COMPATIBLE(character) or is_han(character):
        plain = unicodedata.normalize("NFKC", character).lower()
        if plain != character:
            return _simplify(plain)
    if character in _SIMPLIFIED or character in _BY_WORD or not is_han(character):
        return character
    simplified = _convert("t2s", character)
    # Few fonts have the forms beyond the basic plane, so simplified text keeps the old ones: 尤云殢雨.
    return _simplify(simplified) if simplified != character and simplified <= "\uffff" else character


def _form_in_word(match: re.Match[str]) -> str:
    usual, reach, words = _words_with(match[0])
    text, at = match.string, match.start()
    for before, after in reach:
        if before <= at and (form := words.get((before, text[at - before : at + after]))):
            return form
    return usual


@cache
def _words_with(character: str) -> tuple[str, list[tuple[int, int]], dict[tuple[int, str], str]]:
    """Its usual form; how far its words reach on each side, longest first; and its form at each place in each word."""
    forms = {word: form for form, words in _BY_WORD[character].items() for word in words.split()}
    words = {(at, word): form for word, form in forms.items() for at in range(len(word)) if word[at] == character}
    reach = {(at, len(word) - at) for at, word in words}
    return forms[_ELSEWHERE], sorted(reach, key=lambda sides: (-sum(sides), -sides[0])), words


@cache
def _only_simplified() -> frozenset[str]:
    return frozenset(character for character in _SIMPLIFIED if not character.encode("cp950", "ignore"))


def _convert(conversion: str, text: str) -> str:
    converted: str = _converter(conversion).convert(text)
    return converted


@cache
def _converter(conversion: str) -> "opencc.OpenCC":
    import opencc

    return opencc.OpenCC(conversion)
