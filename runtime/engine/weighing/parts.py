"""What the listed words inside a longer word say of it."""

from lexc.runtime.engine.words.engine import Engine
from lexc.runtime.model.program import PRIVATIVE

_SHORTEST, _LONGEST = 2, 4


def listed_parts(word: str, engine: Engine) -> list[tuple[str, float]]:
    """The leftmost-longest listed words, each with its score, reversed after a privative."""
    listed, privatives = engine.program.words, engine.program.members(PRIVATIVE)
    parts, start = [], 0
    while start + _SHORTEST <= len(word):
        ends = range(min(start + _LONGEST, len(word) - (start == 0)), start + _SHORTEST - 1, -1)
        part = next((word[start:end] for end in ends if word[start:end] in listed), None)
        if part:
            parts.append((part, listed[part].score * (-1 if word[start - 1 : start] in privatives else 1)))
        start += len(part or " ")
    return parts
