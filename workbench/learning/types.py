"""Learns a model of compound types from typed words, and cross-validates it."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from lexc.runtime.building.vectors.files import read_vectors
from lexc.runtime.engine.structure.analyser import is_typable
from lexc.runtime.engine.structure.network import Floats, Network
from lexc.runtime.model.errors import InputError, LexcError
from lexc.runtime.model.measures import f1_of
from lexc.runtime.model.type_model import COMPOUND_TYPES, Matrix, TypeModel
from lexc.workbench.learning.characters import MISSING_EXTRA, Features, Resources, describe, word_features
from lexc.workbench.learning.network import Inputs, fit_network
from lexc.workbench.learning.typed import Shares

_RAREST_WORD = 4
"""A model knows the characters of the dictionary's words down to this frequency."""
_FEWEST_BEARERS = 5
_IDENTITY, _VECTOR_LENGTH = 0.5, 3.6
# Estimates are many and smooth already, so they need less dropout.
_NOISE_WITH_ESTIMATES = 0.4

Classifier = Callable[[Mapping[str, str], Sequence[str]], Sequence[str]]
"""From typed words and other words to the types of the others."""


class TypeLearner:
    """Describes the characters of `words` and of the dictionary once, for any number of fits."""

    def __init__(self, words: Collection[str], resources: Resources, vectors: Path | None = None) -> None:
        common = [word for word, (frequency, _) in resources.dictionary.items() if frequency >= _RAREST_WORD]
        self._characters = sorted({*"".join(filter(is_typable, common)), *"".join(words)})
        self._rows = {character: row for row, character in enumerate(self._characters)}
        self._described = describe(self._characters, resources)
        self._word_features = word_features(resources)
        self._dense = np.zeros((len(self._characters), 0), np.float32)
        if vectors:
            found = read_vectors(vectors, self._rows)
            self._dense = np.zeros((len(self._characters), found.matrix.shape[1]), np.float32)
            self._dense[[self._rows[word] for word in found.words]] = _VECTOR_LENGTH * found.unit_rows(centre=True)

    def fit(self, types: Mapping[str, str], estimates: Mapping[str, Shares] = {}, credit: str = "") -> TypeModel:
        names = tuple(name for name in COMPOUND_TYPES if name in types.values())
        if len(names) < 2:
            raise InputError("a model needs compounds of at least two types.")
        examples = dict(sorted({**estimates, **{word: {name: 1.0} for word, name in types.items()}}.items()))
        targets = np.array([[shares.get(name, 1e-6) for name in names] for shares in examples.values()])
        inputs, features = self.inputs(list(examples))
        noise = _NOISE_WITH_ESTIMATES if len(examples) > 2 * len(types) else 1.0
        with _one_thread():
            weights = fit_network(inputs, targets / targets.sum(axis=1, keepdims=True), noise)
            vectors = inputs.sparse @ weights.sparse + inputs.dense @ weights.dense
        bearers: dict[str, list[str]] = {name: [] for name in features}
        for word, own in sorted(self._word_features.items()):
            for name in own:
                if name in bearers and word not in types:
                    bearers[name].append(word)
        return TypeModel(
            format="lexc-types",
            version=1,
            credit=credit,
            types=names,
            characters="".join(self._characters),
            vectors=_in_bytes(np.vstack([vectors, vectors.mean(axis=0)])),
            hidden=_in_bytes(np.vstack([weights.hidden, weights.hidden_bias])),
            word_features={name: "".join(words) for name, words in bearers.items()},
            word_weights=_in_bytes(weights.words),
            output=_in_bytes(np.vstack([weights.output, weights.output_bias])),
            listed={name: "".join(sorted(word for word in types if types[word] == name)) for name in names},
        )

    def classify(self, types: Mapping[str, str], words: Sequence[str]) -> list[str]:
        return [name for name, _ in Network(self.fit(types)).predict(words)]

    def inputs(self, words: Sequence[str]) -> tuple[Inputs, list[str]]:
        """With the names of the word features. A feature that these words hardly bear is left out."""
        seen = set("".join(words))
        rows = [
            {**features, character: _IDENTITY}
            for character, features in zip(self._characters, self._described, strict=True)
        ]
        names = [*_common([rows[self._rows[character]] for character in seen]), *sorted(seen)]
        own = [self._word_features.get(word, {}) for word in words]
        own_names = _common(own)
        pairs = np.array([[self._rows[character] for character in word] for word in words], np.intp)
        return Inputs(_sparse(rows, names), self._dense, pairs, _sparse(own, own_names)), own_names


class Scores(NamedTuple):
    by_type: dict[str, float]
    """The F-measure of each type."""
    weighted_f: float
    mean_f: float
    accuracy: float


def cross_validate(types: Mapping[str, str], classify: Classifier, folds: int) -> Scores:
    if len(types) < folds:
        raise InputError(f"{folds} folds need at least {folds} words, and there are {len(types)}.")
    words = sorted(types)
    np.random.default_rng(0).shuffle(words)
    # Dealing the words out type by type gives each fold the same mix.
    words.sort(key=lambda word: types[word])
    predicted: dict[str, str] = {}
    for fold in range(folds):
        held = words[fold::folds]
        rest = {word: types[word] for index, word in enumerate(words) if index % folds != fold}
        predicted.update(zip(held, classify(rest, held), strict=True))
    return score(types, predicted)


def score(types: Mapping[str, str], predicted: Mapping[str, str]) -> Scores:
    actual, given = Counter(types[word] for word in predicted), Counter(predicted.values())
    right = Counter(name for word, name in predicted.items() if types[word] == name)
    by_type = {name: f1_of(right[name], given[name], actual[name]) for name in COMPOUND_TYPES if actual[name]}
    weighted = sum(actual[name] * f for name, f in by_type.items()) / len(predicted)
    return Scores(by_type, weighted, sum(by_type.values()) / len(by_type), right.total() / len(predicted))


def _one_thread() -> Any:
    """BLAS adds in an order that depends on the number of threads, and the model would too."""
    try:
        return import_module("threadpoolctl").threadpool_limits(1)
    except ModuleNotFoundError as error:
        raise LexcError(MISSING_EXTRA) from error


def _common(rows: Sequence[Features]) -> list[str]:
    counts = Counter(name for row in rows for name in row)
    return sorted(name for name, count in counts.items() if count >= _FEWEST_BEARERS)


def _sparse(rows: Sequence[Features], names: Sequence[str]) -> Any:
    columns = {name: column for column, name in enumerate(names)}
    kept = [{columns[name]: value for name, value in row.items() if name in columns} for row in rows]
    values = np.array([value for row in kept for value in row.values()], np.float32)
    indices = np.array([column for row in kept for column in row], np.int32)
    starts = np.cumsum([0, *map(len, kept)], dtype=np.int32)
    return csr_array((values, indices, starts), shape=(len(rows), len(names)))


def _in_bytes(figures: Floats) -> Matrix:
    scales = tuple(float(f"{largest / 127:.3g}") for largest in np.abs(figures).max(axis=0, initial=1e-6))
    return Matrix(scales, np.clip(np.rint(figures / np.array(scales)), -127, 127).astype(np.int8).tobytes())
