"""The methods of making a lexicon. A preset names one, and the rest of lexc asks it what it does, never its name."""

from dataclasses import dataclass
from typing import Literal

Preset = Literal["default", "cswp"]
Embedding = Literal["ppmi", "word2vec", "none"]


@dataclass(frozen=True)
class Method:
    pack: str
    """Its rules, unless the user names others."""
    embedding: Embedding
    """The vectors that it trains, unless the user names others."""
    weighs: bool
    """Whether it adds up all the evidence on a word, or ignores leans and lets the first source to speak decide."""
    reads_labels: bool
    adjectives_only: bool
    """Whether a corpus offers it only adjectives, and no other words or phrases."""
    needs_seeds: bool
    """Whether vectors without seeds on both sides stop the build, where otherwise they are left out."""
    centres_vectors: bool


DEFAULT = Method(
    pack="zh",
    embedding="ppmi",
    weighs=True,
    reads_labels=True,
    adjectives_only=False,
    needs_seeds=False,
    centres_vectors=True,
)
CSWP = Method(
    pack="cswp",
    embedding="word2vec",
    weighs=False,
    reads_labels=False,
    adjectives_only=True,
    needs_seeds=True,
    centres_vectors=False,
)
METHODS: dict[Preset, Method] = {"default": DEFAULT, "cswp": CSWP}
