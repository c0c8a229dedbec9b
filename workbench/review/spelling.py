"""Writes words and comments into rule files so that they read back as they were."""

from lexc.runtime.model.program import LONGEST_WORD
from lexc.runtime.text.script import is_han
from lexc.runtime.text.terminal import printable


def fits_a_rule_file(word: str) -> bool:
    return 0 < len(word) <= LONGEST_WORD and printable(word) == word == word.strip()


def spelled(word: str) -> str:
    return word if is_han(word) else '"' + word.replace('"', '""') + '"'


def number(score: float) -> str:
    """Never with an exponent, which the rule language lacks."""
    return f"{score:+.3f}".rstrip("0").rstrip(".") if round(score, 3) else "0"


def word_line(word: str, score: float, decides: bool) -> str:
    return f"word {spelled(word)} {'->' if decides else '~>'} {number(score)}"


def comment(text: str) -> str:
    return "# " + " ".join(printable(text).split())
