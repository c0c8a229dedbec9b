"""Fits the type model's network, by Adam with dropout."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.engine.structure.network import Floats, paired, softmax

_VECTOR_SIZE, _UNITS = 40, 96
_PASSES, _BATCH, _FEWEST_STEPS, _MOST_STEPS, _WARM_UP = 30, 256, 300, 5000, 20
_RATE, _DECAY = 0.006, 0.05
_SPARSE_DROPOUT, _DENSE_DROPOUT, _VECTOR_DROPOUT, _UNIT_DROPOUT = 0.7, 0.35, 0.15, 0.3
# Many words are in no dictionary, so the network must also do without a word's own features.
_WORD_DROPOUT = 0.5
_SMOOTHING = 0.1


class Inputs(NamedTuple):
    sparse: Any
    """A sparse row of features for each character."""
    dense: Floats
    """A pretrained vector for each character."""
    pairs: NDArray[np.intp]
    """The rows of each word's two characters."""
    words: Any
    """A sparse row of each word's own features."""


class Weights(NamedTuple):
    sparse: Floats
    dense: Floats
    hidden: Floats
    hidden_bias: Floats
    words: Floats
    output: Floats
    output_bias: Floats


def fit_network(inputs: Inputs, targets: Floats, noise: float = 1.0) -> Weights:
    """`targets` holds the probability of each type for each word. `noise` scales the dropout."""
    random = np.random.default_rng(0)
    count, types = targets.shape
    targets = ((1 - _SMOOTHING * noise) * targets + _SMOOTHING * noise / types).astype(np.float32)

    def start(spread: float, *shape: int) -> Floats:
        return spread * random.standard_normal(shape, np.float32)

    weights = Weights(
        start(0.02, inputs.sparse.shape[1], _VECTOR_SIZE),
        start(0.1, inputs.dense.shape[1], _VECTOR_SIZE),
        start(0.1, 3 * _VECTOR_SIZE, _UNITS),
        start(0, _UNITS),
        start(0.02, inputs.words.shape[1], _UNITS),
        start(0.1, _UNITS, types),
        start(0, types),
    )
    steps = min(max(_PASSES * count // _BATCH, _FEWEST_STEPS), _MOST_STEPS)
    order = np.concatenate([random.permutation(count) for _ in range(steps * _BATCH // count + 1)])
    means, squares = [np.zeros_like(w) for w in weights], [np.zeros_like(w) for w in weights]
    for step in range(1, steps + 1):
        batch = order[(step - 1) * _BATCH : step * _BATCH]
        rate = _RATE * min(step / _WARM_UP, 1.01 - step / steps)
        slopes = _slopes(weights, inputs, batch, targets[batch], random, noise)
        for weight, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weight -= rate * (mean / (np.sqrt(square) + 1e-3) + _DECAY * weight)
    return weights


def _slopes(
    weights: Weights,
    inputs: Inputs,
    batch: NDArray[np.intp],
    targets: Floats,
    random: np.random.Generator,
    noise: float,
) -> Weights:
    def kept(shape: tuple[int, ...], dropout: float) -> Floats:
        return (random.random(shape, np.float32) >= dropout * noise) * np.float32(1 / (1 - dropout * noise))

    rows = inputs.pairs[batch].T.ravel()
    sparse, dense = inputs.sparse[rows], inputs.dense[rows]
    sparse.data *= kept(sparse.data.shape, _SPARSE_DROPOUT)
    dense *= kept(dense.shape, _DENSE_DROPOUT)
    words, words_kept = inputs.words[batch], random.random((len(batch), 1)) >= _WORD_DROPOUT
    vectors_kept = kept((len(rows), _VECTOR_SIZE), _VECTOR_DROPOUT)
    first, second = np.split((sparse @ weights.sparse + dense @ weights.dense) * vectors_kept, 2)
    pairs = paired(first, second)
    units = pairs @ weights.hidden + weights.hidden_bias + (words @ weights.words) * words_kept
    gates = (units > 0) * kept(units.shape, _UNIT_DROPOUT)
    units *= gates

    by_logit = (softmax(units @ weights.output + weights.output_bias) - targets) / len(batch)
    by_unit = by_logit @ weights.output.T * gates
    by_first, by_second, by_product = np.hsplit(by_unit @ weights.hidden.T, 3)
    by_vector = np.vstack([by_first + by_product * second, by_second + by_product * first]) * vectors_kept
    return Weights(
        sparse.T @ by_vector,
        dense.T @ by_vector,
        pairs.T @ by_unit,
        by_unit.sum(axis=0),
        words.T @ (by_unit * words_kept),
        units.T @ by_logit,
        by_logit.sum(axis=0),
    )
