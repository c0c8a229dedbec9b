"""What is noted of each term as the corpus goes by. Each has its own sample of uses, so a rare one keeps them all."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexc.runtime.building.corpus.counts import Ids, spans
from lexc.runtime.building.corpus.segmenting import SPACE
from lexc.runtime.building.growing.runs import KeyIndex, RunFinder, keys_of
from lexc.runtime.building.growing.terms import COORDINATORS, NAME_ENDINGS
from lexc.runtime.building.growing.tokens import END, Stretch
from lexc.runtime.building.vectors.general import general_vectors

CUT = -1
"""In a sentence, this stands for the tokens that were left out."""
_SAMPLE_SIZES, _SAMPLED_USES = (300, 150, 80, 40), 4_000_000
"""How many uses of a frequent term are sampled: the first size that keeps to the total, or else the last."""
_MOST_CONTEXTS, _CELLS_AT_ONCE = 8_000, 8_000_000
_SHORTEST_SENTENCE, _LONGEST_SENTENCE, _LONGEST_NAME = 8, 40, 4
"""In tokens."""
_CHARACTER_BITS, _WORDING_BITS = 21, 6


class Uses(NamedTuple):
    terms: NDArray[np.int64]
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    """Just past each."""


class TermFinder:
    def __init__(self, terms: Sequence[str], counts: NDArray[np.int64], runs: RunFinder) -> None:
        self._counts, self._runs = counts, runs
        self._index = KeyIndex(keys_of(terms))
        fitting = (size for size in _SAMPLE_SIZES if np.minimum(counts, size).sum() <= _SAMPLED_USES)
        self._sample_size = next(fitting, _SAMPLE_SIZES[-1])

    def uses(self, tokens: Ids) -> Uses:
        """All of them, overlapping or not. Those of the most tokens come last."""
        return Uses(*(np.concatenate(column) for column in zip(*self._by_length(tokens), strict=True)))

    def sample(self, stretch: Stretch, uses: Uses) -> Uses:
        kept = stretch.draws[uses.starts] * self._counts[uses.terms] < self._sample_size
        return Uses(*(column[kept] for column in uses))

    def _by_length(self, tokens: Ids) -> Iterator[Uses]:
        for starts, length, keys in self._runs.runs(tokens):
            found, terms = self._index.find(keys)
            yield Uses(terms, starts[found], starts[found] + length)


class Tally:
    """A sparse table of counts, added up a few stretches at a time."""

    def __init__(self, rows: int, columns: int) -> None:
        self._sum = sparse.csr_array((rows, columns), dtype=np.int32)
        self._waiting: list[NDArray[np.int32]] = []

    def add(self, rows: NDArray[np.int64], columns: NDArray[np.int64]) -> None:
        self._waiting.append(np.stack([rows, columns]).astype(np.int32))
        if sum(cells.shape[1] for cells in self._waiting) > _CELLS_AT_ONCE:
            self.total()

    def total(self) -> sparse.csr_array:
        if self._waiting:
            rows, columns = np.hstack(self._waiting)
            self._sum += sparse.csr_array((np.ones(len(rows), np.int32), (rows, columns)), self._sum.shape)
            self._waiting = []
        return self._sum


class WholeUses:
    """Counts the uses in which a term holds together better than it holds to a neighbour."""

    def __init__(self, words: Sequence[str], joinable: NDArray[np.bool_], cohesion: Mapping[str, float]) -> None:
        general = general_vectors()
        self.counts = np.zeros(len(cohesion), np.int64)
        self._cohesion = np.array(list(cohesion.values()), np.float32)
        self._is_new = np.array([term not in general for term in cohesion])
        self._joinable, self._ends_name = joinable, np.array([word in NAME_ENDINGS for word in words])
        self._is_figure = np.array([word[-1:].isdigit() for word in words])
        self._first, self._last = (np.array([ord((word or SPACE)[at]) for word in words]) for at in (0, -1))
        pairs = (word for word in general.words if len(word) == 2)
        self._word_pairs = KeyIndex(
            np.array([ord(a) << _CHARACTER_BITS | ord(b) for a, b in map(tuple, pairs)], np.uint64)
        )

    def add(self, tokens: Ids, uses: Uses) -> None:
        cohesion, inner = self._cohesion[uses.terms], uses.ends - uses.starts - 1
        bonds = np.zeros(len(tokens) + 1, np.float32)
        np.maximum.at(bonds, spans(uses.starts + 1, inner), np.repeat(cohesion, inner))
        is_whole = cohesion > np.maximum(bonds[uses.starts], bonds[uses.ends])
        # A new term must not part a word's two characters (送/餐员), or a figure from its unit (10/年期).
        pairs = self._last[tokens[:-1]] << _CHARACTER_BITS | self._first[tokens[1:]]
        is_joint = np.pad(self._is_figure[tokens[:-1]], 1)
        is_joint[1 + self._word_pairs.find(pairs.astype(np.uint64))[0]] = True
        is_cut = is_joint[uses.starts] | is_joint[uses.ends] | self._in_names(tokens)[uses.ends - 1]
        np.add.at(self.counts, uses.terms, is_whole & ~(self._is_new[uses.terms] & is_cut))

    def _in_names(self, tokens: Ids) -> NDArray[np.bool_]:
        """The tokens that lead up to the end of a firm's name."""
        found, places = np.zeros(len(tokens), bool), np.flatnonzero(self._ends_name[tokens])
        for _ in range(_LONGEST_NAME):
            places = places[self._joinable[tokens[places - 1]]] - 1
            found[places] = True
        return found


class Lists:
    """Counts the terms that stand side by side in a list: 大数据、云计算."""

    def __init__(self, words: Sequence[str], terms: int) -> None:
        self.tally = Tally(terms, terms)
        self._is_coordinator = np.array([word in COORDINATORS for word in words])

    def add(self, tokens: Ids, uses: Uses) -> None:
        longest_ending, longest_starting = np.full((2, len(tokens) + 1), -1)
        np.maximum.at(longest_ending, uses.ends, np.arange(len(uses.terms)))
        np.maximum.at(longest_starting, uses.starts, np.arange(len(uses.terms)))
        joints = np.flatnonzero(self._is_coordinator[tokens])
        pairs = np.stack([longest_ending[joints], longest_starting[joints + 1]])
        self.tally.add(*uses.terms[pairs[:, (pairs >= 0).all(axis=0)]])


class Wordings:
    """Tells roughly in how many different clauses each term stands. Reports repeat theirs, with other figures."""

    def __init__(self, words: Sequence[str], runs: RunFinder, terms: int) -> None:
        self._keys = runs.keys * np.array([word.isalpha() for word in words])
        self._ends_clause = np.array([not (word[-1:].isalnum() or word in COORDINATORS) for word in words])
        self._seen = np.zeros(terms, np.uint64)

    def add(self, tokens: Ids, uses: Uses) -> None:
        sums, clauses = np.cumsum(self._keys[tokens]), _around(self._ends_clause[tokens], uses)
        keys = sums[clauses.ends - 1] - sums[clauses.starts] + self._keys[tokens[clauses.starts]]
        np.bitwise_or.at(self._seen, uses.terms, np.uint64(1) << (keys >> np.uint64(64 - _WORDING_BITS)))

    def counts(self) -> NDArray[np.uint8]:
        return np.bitwise_count(self._seen)


class Contexts:
    """A common word is a context in three ways: nearby, just before, and just after."""

    def __init__(self, words: Sequence[str], counts: NDArray[np.int64], terms: int, window: int) -> None:
        repeated = (i for i in np.flatnonzero(counts > 1).tolist() if words[i].isalpha())
        common = sorted(repeated, key=lambda i: (-counts[i], words[i]))[:_MOST_CONTEXTS]
        self._window, self._columns = window, np.full(len(words), -1)
        self._columns[common] = np.arange(len(common))
        self.tally = Tally(terms, 3 * len(common))

    def add(self, tokens: Ids, uses: Uses, sentences: Uses) -> None:
        for gap in range(self._window):
            for side, places in enumerate((uses.starts - 1 - gap, uses.ends + gap), 1):
                columns = self._columns[tokens.take(places, mode="clip")]
                kept = (columns >= 0) & (sentences.starts <= places) & (places < sentences.ends)
                for way in (0,) if gap else (0, side):
                    self.tally.add(uses.terms[kept], 3 * columns[kept] + way)


class Examples:
    """Keeps for each term a whole sentence of prose, or else the words around it in a long one."""

    def __init__(self, words: Sequence[str], terms: int, stop_marks: Sequence[str]) -> None:
        self.rows = np.full((terms, _LONGEST_SENTENCE + 2), END, np.int32)
        self._flaws = np.full(terms, np.inf)
        self._is_stop = np.array([word in stop_marks or not word for word in words])
        self._is_clutter = np.array([word == SPACE or word[-1:].isdigit() for word in words])

    def sentences_around(self, tokens: Ids, uses: Uses) -> Uses:
        return _around(self._is_stop[tokens], uses)

    def add(self, stretch: Stretch, uses: Uses, sentences: Uses) -> None:
        reach = np.minimum(sentences.ends, uses.ends + _LONGEST_SENTENCE // 2)
        starts = np.maximum(sentences.starts, reach - _LONGEST_SENTENCE)
        ends = np.minimum(sentences.ends, starts + _LONGEST_SENTENCE)
        clutter = np.append(0, np.cumsum(self._is_clutter[stretch.tokens]))
        lengths = sentences.ends - sentences.starts
        ill_sized = (lengths < _SHORTEST_SENTENCE) | (lengths > _LONGEST_SENTENCE)
        flaws = clutter[ends] - clutter[starts] + 2 * ill_sized + stretch.draws[uses.starts]
        np.minimum.at(self._flaws, uses.terms, flaws)
        best = flaws == self._flaws[uses.terms]
        places = starts[best, None] + np.arange(_LONGEST_SENTENCE)
        inside = np.where(places < ends[best, None], stretch.tokens.take(places, mode="clip"), END)
        before, after = (np.where(cut[best], CUT, END) for cut in (starts > sentences.starts, ends < sentences.ends))
        self.rows[uses.terms[best]] = np.column_stack([before, inside, after])


def _around(is_edge: NDArray[np.bool_], uses: Uses) -> Uses:
    """For each use, the stretch from just past the edge before it to just past the next."""
    edges, following = np.flatnonzero(is_edge), np.append(0, np.cumsum(is_edge))[uses.starts]
    return Uses(uses.terms, np.append(0, edges + 1)[following], edges[following] + 1)
