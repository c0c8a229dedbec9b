"""All that could join a category: the general words, and the corpus's terms."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexc.runtime.building.evidence.vectors import shipped_probe
from lexc.runtime.building.growing.terms import grammatical_words
from lexc.runtime.building.growing.usage import Usage
from lexc.runtime.building.vectors.general import general_vectors, shipped_arrays
from lexc.runtime.model.categories import is_wildcard
from lexc.runtime.model.program import Program

Floats = NDArray[np.float32]
Rows = NDArray[np.int64]

_EVERYDAY = 7


class Candidates:
    """Each array has a row for each of `words`: first the `known` ones, which have general vectors, then new ones."""

    def __init__(self, program: Program, usage: Usage, written: Iterable[str]) -> None:
        """The corpus's fragments are left out, and the `written` words get a row wherever they are from."""
        general, numbers = general_vectors(), program.tuned
        self._general, self._listed = general, program.words
        self.grammatical = frozenset(grammatical_words(program))
        whole = compress(usage.terms, (usage.wholeness >= numbers.least_wholeness).tolist())
        new = [word for word in dict.fromkeys([*whole, *written]) if word not in general]
        self.words, self.known = [*general.words, *new], len(general.words)
        self.rows = dict(zip(self.words, range(len(self.words)), strict=True))
        self.vectors = general.unit_rows(new, (numbers.first_character_discount, numbers.last_character_discount))
        self.commonness = np.pad(shipped_arrays("commonness")["commonness"].astype(np.float32), (0, len(new)))
        """The bit length of a word's count in general text."""
        rows = np.array([self.rows.get(term, -1) for term in usage.terms], np.int64)
        self.terms = np.full(len(self.words), -1)
        """Its row in the usage. For a word that the corpus lacks, that is a blank one after the last."""
        self.terms[rows[rows >= 0]] = np.flatnonzero(rows >= 0)
        self.counts = np.append(usage.counts, 0)[self.terms]
        self.wordings = np.append(usage.wordings, 0)[self.terms]
        self.wholeness = np.append(usage.wholeness, 1)[self.terms]
        self.cohesion = np.append(usage.cohesion, 1)[self.terms]
        self.cohesion[: self.known] = 1
        self.trust = (self.wordings / (self.wordings + numbers.uses_for_half_trust)).astype(np.float32)
        """The length of its row of contexts."""
        self._contexts, self._lists = usage.contexts.with_blank_row(), usage.listed.with_blank_row()

    def rows_of(self, words: Sequence[str]) -> Rows:
        return np.array([self.rows[word] for word in words if word in self.rows], np.int64)

    def contexts(self, rows: Rows) -> sparse.csr_array:
        """Shorter for a rare word, and zero for one that the corpus lacks."""
        found = self._contexts[self.terms[rows]]
        found.data *= np.repeat(self.trust[rows], np.diff(found.indptr))
        return found

    def sharing_contexts(self, rows: Rows) -> Floats:
        """How much of their contexts each word has."""
        shared: Floats = (self._contexts @ self.contexts(rows).sum(axis=0))[self.terms] * self.trust
        return shared

    def listed_with(self, rows: Rows) -> Floats:
        """Beside how many of them each word stands in a list."""
        neighbours: Floats = np.append(self._lists[self.terms[rows]].sum(axis=0), 0)[self.terms]
        return neighbours

    def list_neighbours(self, rows: Rows) -> Rows:
        """Beside how many terms each of them stands in a list."""
        counts: Rows = np.diff(self._lists.indptr)[self.terms[rows]]
        return counts

    def pieces(self, word: str) -> list[str]:
        """The shorter words in it, of two characters or more."""
        return [piece for piece in self._general.pieces(word) if len(piece) > 1]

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
