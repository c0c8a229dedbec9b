"""How a corpus uses each of its terms. Each term has its own sample of uses, so a rare one keeps them all."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexc.runtime.building.corpus.counts import Ids, spans
from lexc.runtime.building.corpus.segmenting import SPACE, Cutting, segment, shards_of
from lexc.runtime.building.growing.runs import RunFinder, keys_of
from lexc.runtime.building.growing.terms import TermTuning, find_terms, is_joinable
from lexc.runtime.building.growing.tokens import END, Stretch, TokenFile
from lexc.runtime.building.vectors.general import general_vectors
from lexc.runtime.building.vectors.ppmi import positive_pmi
from lexc.runtime.files.reading.documents import Document
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.model.program import FUNCTION_WORDS, OPERATORS, STOP_MARKS, Program
from lexc.runtime.model.progress import Progress
from lexc.runtime.shards.workers import Workers
from lexc.runtime.text.script import has_han
from lexc.runtime.text.segmenter import UserDictionary

_SAMPLE_SIZES, _SAMPLED_USES = (300, 150, 80, 40), 4_000_000
"""How many uses of a frequent term give its contexts: the first size that keeps to the total, or else the last."""
_TOKENS_A_LEAST_USE = 10_000_000
"""A run must occur once in so many tokens, which bounds the number of runs in a vast corpus."""
_MOST_CONTEXTS = 8_000
_SHORTEST_SENTENCE, _LONGEST_SENTENCE = 8, 40
_CELLS_AT_ONCE = 20_000_000
_CHARACTER_BITS = 21


@dataclass(frozen=True)
class Sparse:
    """A sparse matrix as the cache can hold it."""

    data: NDArray[np.float32]
    indices: Ids
    indptr: Ids
    columns: int

    @classmethod
    def of(cls, matrix: sparse.csr_array) -> "Sparse":
        return cls(matrix.data.astype(np.float32), matrix.indices, matrix.indptr, int(matrix.shape[1]))

    def matrix(self) -> sparse.csr_array:
        return sparse.csr_array((self.data, self.indices, self.indptr), (len(self.indptr) - 1, self.columns))


@dataclass(frozen=True)
class Usage:
    terms: tuple[str, ...]
    """In code-point order. Each array has a row for each."""
    counts: NDArray[np.int64]
    cohesion: NDArray[np.float32]
    wholeness: NDArray[np.float32]
    """The share of its uses in which it holds together better than it holds to a neighbour."""
    contexts: Sparse
    """How much likelier each context is beside the term than elsewhere. A row's length is one, or zero."""
    listed: Sparse
    """1 for two terms that stand side by side in a list: 大数据、云计算."""
    sentences: Ids
    """A row of ids in `words`."""
    words: tuple[str, ...]

    @classmethod
    def of_nothing(cls) -> "Usage":
        none, blank = np.zeros(0, np.float32), Sparse.of(sparse.csr_array((0, 0)))
        return cls((), np.zeros(0, np.int64), none, none, blank, blank, np.zeros((0, 0), np.int32), ())

    def sentence(self, term: int) -> str:
        return "".join(map(self.words.__getitem__, self.sentences[term].tolist())).strip()


class UsageTuning(NamedTuple):
    """All that the rules and the settings say of a usage, and so their part of its cache key."""

    terms: TermTuning
    window: int
    smoothing: float
    stop_marks: tuple[str, ...]

    @classmethod
    def of(cls, program: Program, min_count: int, dictionary: UserDictionary) -> "UsageTuning":
        numbers = program.tuned
        grammatical = tuple(sorted({word for name in (*OPERATORS, FUNCTION_WORDS) for word in program.members(name)}))
        limits = numbers.longest_term, numbers.least_cohesion, numbers.word_cohesion
        terms = TermTuning(min_count, *limits, grammatical, dictionary)
        return cls(terms, numbers.vector_window, numbers.context_smoothing, tuple(program.members(STOP_MARKS)))


def gather_usage(documents: Iterable[Document], tuning: UsageTuning, workers: Workers, progress: Progress) -> Usage:
    progress("Segmenting")
    with TemporaryFile() as scratch:
        file = TokenFile(scratch, workers.map(segment, Cutting(tuning.terms.dictionary), shards_of(documents)))
        if not any(map(has_han, file.words)):
            raise InputError("the corpus has no Chinese text. Check the file, and --text-column.")
        progress("Finding terms")
        counts = sum(np.bincount(tokens, minlength=len(file.words)) for tokens, _ in file)
        size = int(np.sum(counts))
        finder = RunFinder(file.words, np.array([is_joinable(word) for word in file.words]))
        runs = finder.counts(file, size, max(tuning.terms.min_count, size // _TOKENS_A_LEAST_USE))
        terms = find_terms(runs, frozenset(file.words), size, tuning.terms)
        progress("Gathering contexts")
        gatherer = _Gatherer(file.words, np.asarray(counts), terms, runs, tuning)
        for stretch in file:
            gatherer.add(stretch, finder)
    return gatherer.usage()


class _Uses(NamedTuple):
    terms: NDArray[np.int64]
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    """Just past each."""


class _Tally:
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


class _Gatherer:
    def __init__(
        self,
        words: list[str],
        counts: NDArray[np.int64],
        terms: dict[str, float],
        runs: dict[str, int],
        tuning: UsageTuning,
    ) -> None:
        self._words, self._terms, self._tuning = words, tuple(terms), tuning
        self._counts = np.array([runs[term] for term in terms], np.int64)
        self._cohesion = np.array(list(terms.values()), np.float32)
        self._whole_uses = np.zeros(len(terms), np.int64)
        fitting = (size for size in _SAMPLE_SIZES if np.minimum(self._counts, size).sum() <= _SAMPLED_USES)
        self._sample_size = next(fitting, _SAMPLE_SIZES[-1])
        keys = keys_of(terms)
        self._order = np.argsort(keys)
        self._keys = keys[self._order]
        self._is_stop = np.array([word in tuning.stop_marks or not word for word in words])
        self._is_figure = np.array([word[-1:].isdigit() for word in words])
        self._is_clutter = self._is_figure | np.array([word == SPACE for word in words])
        self._first, self._last = (np.array([ord((word or SPACE)[at]) for word in words]) for at in (0, -1))
        pairs = (word for word in general_vectors().words if len(word) == 2)
        self._word_pairs = np.array([ord(pair[0]) << _CHARACTER_BITS | ord(pair[1]) for pair in pairs])
        coordinators = knowledge("terms")["coordinators"].split()
        self._is_coordinator = np.array([word in coordinators for word in words])
        common = sorted((-count, word, i) for i, (word, count) in enumerate(zip(words, counts.tolist(), strict=True)))
        chosen = [i for count, word, i in common if count < -1 and word.isalpha()][:_MOST_CONTEXTS]
        self._columns = np.full(len(words), -1)
        self._columns[chosen] = np.arange(len(chosen))
        self._contexts = _Tally(len(terms), 3 * len(chosen))
        self._listed = _Tally(len(terms), len(terms))
        self._sentences = np.full((len(terms), _LONGEST_SENTENCE), END, np.int32)
        self._flaws = np.full(len(terms), np.inf)

    def add(self, stretch: Stretch, finder: RunFinder) -> None:
        tokens, draws = stretch
        if not (len(tokens) and len(self._keys)):
            return
        uses = _Uses(*(np.concatenate(column) for column in zip(*self._uses(tokens, finder), strict=True)))
        self._add_whole_uses(tokens, uses)
        self._add_lists(tokens, uses)
        sampled = draws[uses.starts] * self._counts[uses.terms] < self._sample_size
        uses = _Uses(*(column[sampled] for column in uses))
        stops = np.flatnonzero(self._is_stop[tokens])
        following = np.searchsorted(stops, uses.starts)
        sentences = _Uses(uses.terms, np.append(0, stops + 1)[following], stops[following] + 1)
        self._add_contexts(tokens, uses, sentences)
        self._add_sentences(stretch, uses, sentences)

    def _uses(self, tokens: Ids, finder: RunFinder) -> Iterator[_Uses]:
        """The longest come last."""
        for starts, length, keys in finder.runs(tokens):
            places = np.searchsorted(self._keys, keys) % len(self._keys)
            found = self._keys[places] == keys
            yield _Uses(self._order[places[found]], starts[found], starts[found] + length)

    def _add_whole_uses(self, tokens: Ids, uses: _Uses) -> None:
        cohesion, inner = self._cohesion[uses.terms], uses.ends - uses.starts - 1
        bonds = np.zeros(len(tokens) + 1, np.float32)
        # An edge is no true one if it parts a word's two characters (送/餐员), or a figure from its unit (10/年期).
        pairs = self._last[tokens[:-1]] << _CHARACTER_BITS | self._first[tokens[1:]]
        bonds[1:-1] = np.isin(pairs, self._word_pairs) | self._is_figure[tokens[:-1]]
        np.maximum.at(bonds, spans(uses.starts + 1, inner), np.repeat(cohesion, inner))
        np.add.at(self._whole_uses, uses.terms, cohesion > np.maximum(bonds[uses.starts], bonds[uses.ends]))

    def _add_lists(self, tokens: Ids, uses: _Uses) -> None:
        last_ending, last_starting = np.full((2, len(tokens) + 1), -1)
        np.maximum.at(last_ending, uses.ends, np.arange(len(uses.terms)))
        np.maximum.at(last_starting, uses.starts, np.arange(len(uses.terms)))
        joints = np.flatnonzero(self._is_coordinator[tokens])
        pairs = np.stack([last_ending[joints], last_starting[joints + 1]])
        self._listed.add(*uses.terms[pairs[:, (pairs >= 0).all(axis=0)]])

    def _add_contexts(self, tokens: Ids, uses: _Uses, sentences: _Uses) -> None:
        """A word is a context in three ways: nearby, just before, and just after."""
        for gap in range(self._tuning.window):
            for side, places in enumerate((uses.starts - 1 - gap, uses.ends + gap), 1):
                columns = self._columns[tokens.take(places, mode="clip")]
                kept = (columns >= 0) & (sentences.starts <= places) & (places < sentences.ends)
                for way in (0,) if gap else (0, side):
                    self._contexts.add(uses.terms[kept], 3 * columns[kept] + way)

    def _add_sentences(self, stretch: Stretch, uses: _Uses, sentences: _Uses) -> None:
        """Keeps for each term a whole sentence of prose, or else the words around it in a long one."""
        starts = np.maximum(
            sentences.starts, np.minimum(sentences.ends, uses.ends + _LONGEST_SENTENCE // 2) - _LONGEST_SENTENCE
        )
        ends = np.minimum(sentences.ends, starts + _LONGEST_SENTENCE)
        clutter = np.append(0, np.cumsum(self._is_clutter[stretch.tokens]))
        lengths = sentences.ends - sentences.starts
        flaws = clutter[ends] - clutter[starts] + 2 * ((lengths < _SHORTEST_SENTENCE) | (lengths > _LONGEST_SENTENCE))
        flaws = flaws + stretch.draws[uses.starts]
        np.minimum.at(self._flaws, uses.terms, flaws)
        best = flaws == self._flaws[uses.terms]
        places = starts[best, None] + np.arange(_LONGEST_SENTENCE)
        rows = np.where(places < ends[best, None], stretch.tokens.take(places, mode="clip"), END)
        self._sentences[uses.terms[best]] = rows

    def usage(self) -> Usage:
        listed = self._listed.total()
        contexts = positive_pmi(self._contexts.total().astype(np.float64), self._tuning.smoothing)
        contexts.data /= np.repeat(np.sqrt(contexts.power(2).sum(axis=1)), np.diff(contexts.indptr))
        used, sentences = np.unique(self._sentences, return_inverse=True)
        return Usage(
            self._terms,
            self._counts,
            self._cohesion,
            (self._whole_uses / self._counts).astype(np.float32),
            Sparse.of(contexts),
            Sparse.of((listed + listed.T).sign()),
            sentences.astype(np.int32),
            tuple(self._words[i] for i in used.tolist()),
        )
