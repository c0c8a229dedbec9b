"""What a method of deciding is given, and what it gives back."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.building.corpus.passages import PassageReader
from lexc.runtime.building.corpus.reading import ReadCorpus
from lexc.runtime.building.evidence.embedding import SeedSimilarity
from lexc.runtime.building.evidence.variants import Variants
from lexc.runtime.engine.words.engine import Engine
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.program import Program, SynonymGroup
from lexc.runtime.model.settings import Settings
from lexc.runtime.text.segmenter import UserDictionary


@dataclass(frozen=True)
class BuildInputs:
    program: Program
    corpus: Corpus | None
    asked: list[str] | None
    """The user's word list, normalized."""
    synonyms: tuple[SynonymGroup, ...]
    similarity: SeedSimilarity | None
    labels: NDArray[np.int8]
    """For each passage of the corpus, the side of its label, or 0."""
    settings: Settings
    dictionary: UserDictionary
    passages: PassageReader

    @cached_property
    def variants(self) -> Variants:
        return Variants(self.program)

    def general_words(self) -> list[str]:
        """What the rules speak of: listed words, and morphemes that were written without a weight."""
        return [*self.program.words, *self.program.whole_morphemes()]


@dataclass(frozen=True)
class Decisions:
    engine: Engine
    entries: list[Entry]
    """One for each asked word, and for any others; the build drops the neutral ones among those."""
    set_aside: list[Entry] = field(default_factory=list)
    corrected: dict[str, float] = field(default_factory=dict)
    numbers: dict[str, float] = field(default_factory=dict)
    """Those of the program that the corpus has moved."""
    notes: list[str] = field(default_factory=list)
    read: ReadCorpus | None = None
    """If the method read the corpus."""
