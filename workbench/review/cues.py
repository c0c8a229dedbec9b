"""Tells the cues that are worth a reader's time, such as 退款, from those that only add up, such as 看 and 感觉."""

from lexc.runtime.model.entry import Entry

_TELLING_LEAN, _TELLING_CONFIDENCE = 0.5, 0.88
"""Its texts are on one side three times as often as is usual, and there are enough of them."""


def lean_of(entry: Entry) -> float:
    """How one-sided its texts are. A weight that was fitted to labels is shared with the words around it."""
    return next((piece.value for piece in entry.evidence if piece.source == "corpus"), entry.weight)


def is_faint_cue(entry: Entry) -> bool:
    """A lone character is mostly a light verb, or a piece of some longer word."""
    if entry.kind != "cue":
        return False
    is_letter = len(entry.word) == 1 and entry.word.isalnum()
    return is_letter or abs(lean_of(entry)) < _TELLING_LEAN or entry.confidence < _TELLING_CONFIDENCE
