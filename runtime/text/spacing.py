"""Tells the spaces and commas that part clauses from those that do not."""

import re
from collections.abc import Container

_SPACES = " \u3000\t\u00a0\u200b"
_SPACE_TOKENS = frozenset(_SPACES)
# An expression that starts with a set of characters skips quickly to the first of them.
_UNSETTLED = re.compile(f"[{_SPACES},](?:(?<!,)|(?<=[0-9],)[0-9]{{3}})").search
_THOUSANDS = re.compile(r"[0-9]{3}(?![0-9])").match
# Chinese words average under two characters; clauses between spaces run far longer.
SEGMENTED_WORD_LENGTH = 2.4


def settled(text: str, tokens: list[str], operators: Container[str]) -> list[str]:
    """The text's tokens, with 1,234 as one, and with a space only where it stands for punctuation."""
    if not _UNSETTLED(text):
        return tokens
    chunks = text.split()
    is_segmented = sum(map(len, chunks)) <= SEGMENTED_WORD_LENGTH * len(chunks)
    kept: list[str] = []
    last, is_spaced, in_handle = "", False, False
    for token in tokens:
        if token in _SPACE_TOKENS:
            is_spaced = True
            continue
        if is_spaced:
            # Typesetters put spaces around figures and Latin words, and nothing ends with an operator.
            if in_handle or not (is_segmented or last[-1:].isascii() or token[0].isascii() or last in operators):
                kept.append(" ")
            is_spaced = in_handle = False
        elif last == "," and len(kept) > 1 and kept[-2][-1].isdigit() and _THOUSANDS(token):
            token = kept.pop(-2) + kept.pop() + token
        kept.append(last := token)
        if token == "@":
            in_handle = True
    return kept
