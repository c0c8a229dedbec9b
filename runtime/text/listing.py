"""Names words in a message without flooding it."""

from collections.abc import Iterable

_NAMED = 30


def first_few(words: Iterable[str], at_least: int = 0) -> str:
    words = list(words)
    shown = max(_NAMED, at_least)
    return " ".join(words[:shown]) + (f" and {len(words) - shown} more" if len(words) > shown else "")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
