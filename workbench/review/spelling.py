"""Writes words and comments into rule files so that they read back as they were."""

import re
from collections.abc import Iterable

from lexc.runtime.model.errors import InputError
from lexc.runtime.model.program import LONGEST_WORD
from lexc.runtime.text.script import is_han
from lexc.runtime.text.terminal import printable

_is_bare_name = re.compile(r"\w[\w.]*").fullmatch


def fits_a_rule_file(word: str) -> bool:
    return 0 < len(word) <= LONGEST_WORD and printable(word) == word == word.strip()


def check_word(word: str) -> None:
    if not fits_a_rule_file(word):
        raise InputError(f"a word has from 1 to {LONGEST_WORD} characters, on one line")


def spelled(word: str) -> str:
    return word if is_han(word) else '"' + word.replace('"', '""') + '"'


def number(score: float) -> str:
    """Never with an exponent, which the rule language lacks."""
    return f"{score:+.3f}".rstrip("0").rstrip(".") if round(score, 3) else "0"


def word_line(word: str, score: float, decides: bool) -> str:
    return f"word {spelled(word)} {'->' if decides else '~>'} {number(score)}"


def member_line(category: str, word: str, accepted: bool) -> str:
    return category_line(category, "+=" if accepted else "-=", [word])


def category_line(category: str, operator: str, words: Iterable[str]) -> str:
    name = category if _is_bare_name(category) and category != "from" else spelled(category)
    return f"category {name} {operator} {' '.join(map(spelled, words))}"


def comment(text: str) -> str:
    return "# " + " ".join(printable(text).split())
