"""Word vectors from positive pointwise mutual information and a truncated SVD."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.building.vectors.space import Vectors, VectorTuning

_MOST_TOKENS = 3_000_000
_MOST_WORDS, _MOST_CONTEXTS = 40_000, 4_000
_SPARE_DIMENSIONS, _POWER_STEPS = 16, 2


def train_ppmi(corpus: Corpus, min_count: int, tuning: VectorTuning) -> Vectors:
    tokens = corpus.tokens[:_MOST_TOKENS]
    passages = np.repeat(np.arange(len(corpus.lengths), dtype=np.int32), corpus.lengths)[:_MOST_TOKENS]
    counts = np.bincount(tokens, minlength=len(corpus.words)) * np.array([word.isalpha() for word in corpus.words])
    kept = np.argsort(-counts, kind="stable")[: min(int((counts >= min_count).sum()), _MOST_WORDS)]
    rank = np.full(len(counts), -1, np.int32)
    rank[kept] = np.arange(len(kept))
    ranked = rank[tokens]
    pairs = _cooccurrences(ranked[ranked >= 0], passages[ranked >= 0], len(kept), tuning.window)
    if not pairs.nnz:
        return Vectors((), np.zeros((0, tuning.size), np.float32))
    reduced = _reduce(positive_pmi(pairs, tuning.context_smoothing), tuning.size, tuning.axis_levelling)
    return Vectors(tuple(corpus.words[i] for i in kept), reduced.astype(np.float32))


def _cooccurrences(tokens: NDArray[np.int32], passages: NDArray[np.int32], size: int, window: int) -> sparse.csr_array:
    contexts = min(size, _MOST_CONTEXTS)
    cells = []
    for gap in range(1, window + 1):
        together = passages[gap:] == passages[:-gap]
        left, right = tokens[:-gap][together], tokens[gap:][together]
        cells += [(word * contexts + context)[context < contexts] for word, context in ((left, right), (right, left))]
    found, counts = np.unique(np.concatenate(cells), return_counts=True)
    return sparse.csr_array((counts.astype(float), np.divmod(found, max(contexts, 1))), (size, contexts))


def positive_pmi(pairs: sparse.csr_array, smoothing: float) -> sparse.csr_array:
    context_mass = pairs.sum(axis=0) ** smoothing
    word_mass = np.repeat(pairs.sum(axis=1), np.diff(pairs.indptr))
    pairs.data = np.maximum(np.log(pairs.data * context_mass.sum() / (word_mass * context_mass[pairs.indices])), 0)
    pairs.eliminate_zeros()
    return pairs


def _reduce(matrix: sparse.csr_array, size: int, levelling: float) -> NDArray[np.float64]:
    """A seeded randomised SVD, in double precision so that the number of threads cannot show in a score."""
    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], size + _SPARE_DIMENSIONS))
    for _ in range(_POWER_STEPS):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis))[0]
    projected = matrix @ basis
    energies, axes = np.linalg.eigh(projected.T @ projected)
    energies, axes = energies[::-1][:size], axes[:, ::-1][:, :size]
    reduced: NDArray[np.float64] = projected @ axes / np.maximum(energies, 1e-9) ** levelling
    return reduced
