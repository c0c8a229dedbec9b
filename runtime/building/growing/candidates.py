"""All that could join a category: the general words, and the corpus's terms."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexc.runtime.building.evidence.vectors import shipped_probe
from lexc.runtime.building.growing.usage import Usage
from lexc.runtime.building.vectors.general import general_vectors, shipped_arrays
from lexc.runtime.model.categories import is_wildcard
from lexc.runtime.model.program import Program

Floats = NDArray[np.float32]
Rows = NDArray[np.int64]

_EVERYDAY = 7


class Candidates:
    """Each array has a row for each of `words`: the general ones, then new ones."""

    def __init__(self, program: Program, usage: Usage, written: Iterable[str]) -> None:
        """The `written` words get a row too, wherever they are from."""
        self._general, self._listed = general_vectors(), program.words
        self.words = list(self._general.words)
        self.known = len(self.words)
        self.words += [word for word in dict.fromkeys([*usage.terms, *written]) if word not in self._general]
        self.rows = dict(zip(self.words, range(len(self.words)), strict=True))
        self.vectors = self._general.unit_rows(self.words[self.known :])
        self.commonness = np.pad(shipped_arrays("commonness")["commonness"], (0, len(self.words) - self.known))
        """The bit length of a word's count in general text."""
        attested = self.rows_of(usage.terms)
        self.terms = np.full(len(self.words), -1)
        """Its row in the usage."""
        self.terms[attested] = np.arange(len(usage.terms))
        self.counts = np.zeros(len(self.words), np.int64)
        self.counts[attested] = usage.counts
        self.wholeness = np.ones(len(self.words))
        self.wholeness[attested] = usage.wholeness
        self.cohesion = np.ones(len(self.words))
        self.cohesion[attested] = np.where(attested < self.known, 1, usage.cohesion)
        placing = sparse.csr_array(
            (np.ones(len(usage.terms), np.float32), (attested, np.arange(len(usage.terms)))),
            (len(self.words), len(usage.terms)),
        )
        trust = self.counts / (self.counts + program.tuned.uses_for_half_trust)
        self.contexts = sparse.diags_array(trust.astype(np.float32)) @ placing @ usage.contexts.matrix()
        """Shorter for a rare word, and zero for one that the corpus lacks."""
        self.listed_with = placing @ usage.listed.matrix() @ placing.T

    def rows_of(self, words: Sequence[str]) -> Rows:
        return np.array([self.rows[word] for word in words if word in self.rows], np.int64)

    def spelled_out(self, terms: Iterable[str]) -> list[str]:
        """With the words that each wildcard stands for in its place."""
        words = []
        for term in terms:
            if is_wildcard(term):
                fewest = min((self._holding[character] for character in term if character not in "*?"), key=len)
                words += [word for word in fewest if fnmatchcase(word, term)]
            else:
                words.append(term)
        return list(dict.fromkeys(words))

    def sides(self, rows: Rows) -> NDArray[np.float64]:
        """From -1 for plain blame to 1 for plain praise. Opposites have like vectors and like contexts."""
        words = [self.words[row] for row in rows.tolist()]
        blank = np.zeros(len(self._general.scales))
        levels = (blank if (found := self._general.levels(word)) is None else found for word in words)
        direction, charge = shipped_probe().log_odds(np.array(list(levels))).T
        guessed = np.tanh(direction / 2) * (1 + np.tanh(charge / 2)) / 2 * self.vectors[rows].any(axis=1)
        listed = [2 * self._listed[word].score if word in self._listed else np.nan for word in words]
        return np.where(np.isnan(listed), guessed, np.clip(listed, -1, 1))

    @cached_property
    def holders(self) -> Counter[str]:
        """For each character, about how many everyday words hold it."""
        everyday = np.flatnonzero(self.commonness >= _EVERYDAY).tolist()
        return Counter("".join(map(self.words.__getitem__, everyday)))

    @cached_property
    def _holding(self) -> dict[str, list[str]]:
        holding = defaultdict(list)
        for word in self.words:
            for character in word:
                holding[character].append(word)
        return holding
