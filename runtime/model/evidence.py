"""One piece of evidence, as a lexicon stores it and `explain` shows it."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Logits = TypeVar("Logits", float, "NDArray[np.float64]")
Support = tuple[tuple[str, float], ...]


class RuleUse(Struct, frozen=True, gc=False):
    """A line or a rule that had a part in an opinion."""

    name: str
    """A rule's name, or for a word's own score the source of its evidence."""
    place: str
    """The file and the line."""
    text: str
    """The rule as it was written."""


class Evidence(Struct, frozen=True, omit_defaults=True, gc=False):
    source: str
    """word, rule, phrase, seed, morphemes, parts, synonyms, name, vectors, embedding or corpus."""
    value: float
    """What this evidence says alone, from -1 to 1."""
    share: float = 1.0
    """Its part in the score, from 0 to 1."""
    note: str = ""
    place: str = ""
    """The file and line of the rule behind it."""
    support: Support = ()
    """The morphemes, synonyms or seeds behind it, each with its figure."""
    steps: tuple[RuleUse, ...] = ()
    """For a phrase, the rules that made it, from the inside out."""
    usual: float = 0.0
    """For a lean in the corpus, the share of positive texts around an average word."""
    surprise: float = 0.0
    """For a lean in the corpus, how far it is from chance, in standard deviations."""


def sign(value: float) -> int:
    return (value > 0) - (value < 0)


def clamp(value: float, limit: float = 1.0) -> float:
    return max(-limit, min(limit, value))


def sigmoid(logits: Logits, tanh: Callable[[Any], Any] = math.tanh) -> Logits:
    """The chance that log-odds stand for. For an array, pass numpy's `tanh`: opening a lexicon must not import it."""
    chances: Logits = 0.5 * (1 + tanh(logits / 2))
    return chances
