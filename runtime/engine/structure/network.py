"""Runs a type model on many words at once."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.model.type_model import Matrix, Pairs, TypeModel

Floats = NDArray[np.floating[Any]]
_BATCH = 1024


class Network:
    """Words must be normalized, and two characters long."""

    def __init__(self, model: TypeModel) -> None:
        self._types = model.types
        self._rows = {character: row for row, character in enumerate(model.characters)}
        self._vectors, self._hidden, self._word_weights, self._output = map(
            _figures, (model.vectors, model.hidden, model.word_weights, model.output)
        )
        self._word_keys, self._word_features = _index(model.word_features)

    def predict(self, words: Sequence[str]) -> list[tuple[str, float]]:
        """The likeliest type of each word, with its probability."""
        found: list[tuple[str, float]] = []
        for start in range(0, len(words), _BATCH):
            chances = self._chances("".join(words[start : start + _BATCH]))
            types = [self._types[best] for best in chances.argmax(axis=1).tolist()]
            found += zip(types, chances.max(axis=1).tolist(), strict=True)
        return found

    def _chances(self, words: Pairs) -> Floats:
        rows = np.array([self._rows.get(character, -1) for character in words])
        units = _layer(paired(self._vectors[rows[::2]], self._vectors[rows[1::2]]), self._hidden)
        keys = _keys(words)
        starts, ends = self._word_keys.searchsorted(keys), self._word_keys.searchsorted(keys, "right")
        for nth in range((ends - starts).max()):
            having = starts + nth < ends
            units[having] += self._word_weights[self._word_features[starts[having] + nth]]
        return softmax(_layer(np.maximum(units, 0), self._output))


def paired(first: Floats, second: Floats) -> Floats:
    """The product lets the network see that two characters are alike, as those of a `conj` word are."""
    return np.hstack([first, second, first * second])


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances


def _layer(inputs: Floats, weights: Floats) -> Floats:
    # Row by row, a word's result is the same in any batch, and BLAS starts no threads to stall on a busy machine.
    outputs: Floats = (inputs[:, None] @ weights[:-1])[:, 0] + weights[-1]
    return outputs


def _figures(matrix: Matrix) -> Floats:
    rows = np.frombuffer(matrix.values, np.int8).reshape(-1, len(matrix.scales))
    return rows.astype(np.float32) * np.array(matrix.scales, np.float32)


def _keys(words: Pairs) -> NDArray[np.uint64]:
    return np.frombuffer(words.encode("utf-32-le"), "<u8")


def _index(features: Mapping[str, Pairs]) -> tuple[NDArray[np.uint64], NDArray[np.intp]]:
    """The words in order, once for each feature that they have, and that feature's row."""
    keys = _keys("".join(features.values()))
    rows = np.repeat(np.arange(len(features)), np.array([len(words) // 2 for words in features.values()], np.intp))
    order = keys.argsort(kind="stable")
    return keys[order], rows[order]
