"""How a corpus uses each of its terms. Nothing in it depends on the categories, so it can be cached."""

from collections.abc import Iterable
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexc.runtime.building.corpus.counts import Ids
from lexc.runtime.building.corpus.segmenting import Cutting, segment, shards_of
from lexc.runtime.building.growing.gathering import CUT, Contexts, Examples, Lists, TermFinder, WholeUses, Wordings
from lexc.runtime.building.growing.runs import RunFinder
from lexc.runtime.building.growing.terms import TermTuning, find_terms, grammatical_words, is_joinable
from lexc.runtime.building.growing.tokens import TokenFile
from lexc.runtime.building.vectors.ppmi import positive_pmi
from lexc.runtime.files.reading.documents import Document
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.program import STOP_MARKS, Program
from lexc.runtime.model.progress import Progress
from lexc.runtime.shards.workers import Workers
from lexc.runtime.text.script import has_han
from lexc.runtime.text.segmenter import UserDictionary

_TOKENS_A_LEAST_USE = 10_000_000
"""A run must occur once in so many tokens, which bounds the number of runs in a vast corpus."""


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

    def with_blank_row(self) -> sparse.csr_array:
        starts = np.append(self.indptr, self.indptr[-1])
        return sparse.csr_array((self.data, self.indices, starts), (len(self.indptr), self.columns))


@dataclass(frozen=True)
class Usage:
    terms: tuple[str, ...]
    """In code-point order. Each array has a row for each."""
    counts: NDArray[np.int64]
    cohesion: NDArray[np.float32]
    wholeness: NDArray[np.float32]
    """The share of its uses in which it holds together better than it holds to a neighbour."""
    wordings: NDArray[np.uint8]
    """About how many different clauses hold it, up to a few dozen."""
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
        return cls(
            (), np.zeros(0, np.int64), none, none, np.zeros(0, np.uint8), blank, blank, np.zeros((0, 0), np.int32), ()
        )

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
        limits = numbers.longest_term, numbers.least_cohesion, numbers.word_cohesion
        terms = TermTuning(min_count, *limits, grammatical_words(program), dictionary)
        return cls(terms, numbers.vector_window, numbers.context_smoothing, tuple(program.members(STOP_MARKS)))


def gather_usage(documents: Iterable[Document], tuning: UsageTuning, workers: Workers, progress: Progress) -> Usage:
    with TemporaryFile() as scratch:
        shards = workers.map(segment, Cutting(tuning.terms.dictionary), shards_of(documents))
        file = TokenFile(scratch, shards, progress)
        if not any(map(has_han, file.words)):
            raise InputError("the corpus has no Chinese text. Check the file, and --text-column.")
        progress("Finding terms")
        finder = RunFinder(file.words, np.array([is_joinable(word) for word in file.words]))
        runs = finder.counts(file, max(tuning.terms.min_count, file.size // _TOKENS_A_LEAST_USE))
        cohesion = find_terms(runs, frozenset(file.words), file.size, tuning.terms)
        if not cohesion:
            return Usage.of_nothing()
        progress("Gathering contexts")
        return _gathered(file, finder, cohesion, np.array([runs[term] for term in cohesion]), tuning)


def _gathered(
    file: TokenFile, runs: RunFinder, cohesion: dict[str, float], counts: NDArray[np.int64], tuning: UsageTuning
) -> Usage:
    words, terms = file.words, tuple(cohesion)
    finder, whole = TermFinder(terms, counts, runs), WholeUses(words, runs.joinable, cohesion)
    lists, examples = Lists(words, len(terms)), Examples(words, len(terms), tuning.stop_marks)
    contexts = Contexts(words, file.counts, len(terms), tuning.window)
    wordings = Wordings(words, runs, len(terms))
    for stretch in file:
        uses = finder.uses(stretch.tokens)
        whole.add(stretch.tokens, uses)
        lists.add(stretch.tokens, uses)
        wordings.add(stretch.tokens, uses)
        sample = finder.sample(stretch, uses)
        sentences = examples.sentences_around(stretch.tokens, sample)
        contexts.add(stretch.tokens, sample, sentences)
        examples.add(stretch, sample, sentences)
    telling = positive_pmi(contexts.tally.total().astype(np.float64), tuning.smoothing)
    telling.data /= np.repeat(np.sqrt(telling.power(2).sum(axis=1)), np.diff(telling.indptr))
    listed = lists.tally.total()
    quoted, rows = np.unique(examples.rows, return_inverse=True)
    return Usage(
        terms,
        counts,
        np.array(list(cohesion.values()), np.float32),
        (whole.counts / counts).astype(np.float32),
        wordings.counts(),
        Sparse.of(telling),
        Sparse.of((listed + listed.T).sign()),
        rows.astype(np.int32),
        tuple("…" if token == CUT else words[token] for token in quoted.tolist()),
    )
