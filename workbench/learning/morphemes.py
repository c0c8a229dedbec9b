"""Learns weighted morpheme lists from labelled words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexc.runtime.building.logistic import Floats, fit_logistic
from lexc.runtime.engine.weighing.morphemes import length_scale, signed_morphemes
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.engine.words.matcher import Matcher
from lexc.runtime.files.reading.scored import ScoredWord
from lexc.runtime.model import program as names
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.numbers import Numbers
from lexc.runtime.model.program import Program
from lexc.runtime.text.script import is_han

Lists = dict[str, dict[str, float]]

_FEWEST_WORDS = 4
_DIRECTION_PRECISION, _CHARGE_PRECISION = 1.0, 3.0
_PRIOR_DIRECTION, _PRIOR_CHARGE = 6.0, 2.0
_STEPS = 150
# In log-odds. Weaker morphemes are dropped, and the rest fitted again.
_WEAKEST = 0.45
# From this weight on, a character is on one side wherever it stands.
_CLEAR_WEIGHT = 0.25
_HEAVIEST_LEARNED = 0.99
_SUMMARY_FEWEST_WORDS, _SUMMARY_PURITY = 5, 0.9


@dataclass(frozen=True)
class _Labels:
    """For each word, the weight of its negative, neutral and positive labels."""

    words: list[str]
    negative: Floats
    neutral: Floats
    positive: Floats


def learn_weights(
    labelled: Iterable[ScoredWord], privatives: Sequence[str], prior: Mapping[str, float], numbers: Numbers
) -> Lists:
    """Two logistic regressions: one for the side that a word takes, and one for whether it takes any.

    `prior` holds scores for morphemes, from which their weights start. The weights suit these `numbers`.
    """
    labels = _tally(labelled)
    morphemes = sorted({*_candidates(labels.words), *filter(is_han, prior)})
    start = np.array([prior.get(text, 0.0) for text in morphemes])
    features = _features(labels.words, morphemes, privatives, numbers)
    polar = labels.positive + labels.negative
    direction = _sparse_fit(features, labels.positive, polar, _PRIOR_DIRECTION * start, _DIRECTION_PRECISION, 0.0)
    charge = np.zeros_like(direction)
    if labels.neutral.any():
        by_length = np.array([numbers.charge_by_length(len(word)) for word in labels.words])
        clarity = np.minimum(np.abs(features @ direction), numbers.clearest_direction)
        given = by_length + numbers.charge_of_direction * clarity
        charge = _sparse_fit(
            abs(features), polar, polar + labels.neutral, _PRIOR_CHARGE * abs(start), _CHARGE_PRECISION, given
        )
    lists: Lists = {name: {} for name in (names.POSITIVE, names.NEGATIVE, names.TILT, names.CHARGE)}
    for text, weight, charged in zip(
        morphemes, (direction / numbers.morpheme_odds).round(2), (charge / numbers.morpheme_odds).round(2), strict=True
    ):
        if is_han(text) and text not in privatives and abs(weight) >= _CLEAR_WEIGHT:
            lists[names.POSITIVE if weight > 0 else names.NEGATIVE][text] = min(abs(weight), _HEAVIEST_LEARNED)
        elif weight:
            lists[names.TILT][text] = weight
        if charged:
            lists[names.CHARGE][text] = charged
    return lists


def summarise(labelled: Iterable[ScoredWord], privatives: Sequence[str]) -> Lists:
    """CSWP's unweighted sets: the characters that nearly always keep to one side, in words without a privative."""
    labels = _tally(scored for scored in labelled if not any(privative in scored.word for privative in privatives))
    positive, negative = (
        Counter(character for word, held in zip(labels.words, side > 0, strict=True) if held for character in set(word))
        for side in (labels.positive, labels.negative)
    )

    def loyal(own: Counter[str], other: Counter[str]) -> dict[str, float]:
        common = sorted((c for c in own if own[c] >= _SUMMARY_FEWEST_WORDS), key=lambda c: (-own[c], c))
        return {c: 1.0 for c in common if own[c] >= _SUMMARY_PURITY * (own[c] + other[c])}

    return {names.POSITIVE: loyal(positive, negative), names.NEGATIVE: loyal(negative, positive)}


def polar_share(score: float) -> float:
    """A connotation is mostly neutral, and still shows which way its morphemes lean."""
    return 1.0 if abs(score) >= SENTIMENT_THRESHOLD else 0.3 if score else 0.0


def _tally(labelled: Iterable[ScoredWord]) -> _Labels:
    masses: dict[str, list[float]] = {}
    for word, score, weight, _ in labelled:
        if is_han(word) and len(word) <= names.LONGEST_WORD:
            mass = masses.setdefault(word, [0.0, 0.0, 0.0])
            polar = polar_share(score)
            mass[2 if score > 0 else 0] += weight * polar
            mass[1] += weight * (1 - polar)
    words = sorted(masses)
    negative, neutral, positive = np.array([masses[word] for word in words]).reshape(-1, 3).T
    if not (negative.any() and positive.any()):
        raise InputError("learning needs both positive and negative Chinese words.")
    return _Labels(words, negative, neutral, positive)


def _candidates(words: list[str]) -> set[str]:
    """Characters anywhere, characters at either end of a word, and pairs inside longer words."""
    counts: Counter[str] = Counter()
    for word in words:
        counts.update((names.WORD_START + word[0], word[-1] + names.WORD_END))
        counts.update(word[i : i + 2] for i in range(len(word) - 1) if len(word) > 2)
    return {*"".join(words), *(text for text, count in counts.items() if count >= _FEWEST_WORDS)}


def _features(words: list[str], morphemes: list[str], privatives: Sequence[str], numbers: Numbers) -> sparse.csr_array:
    columns = {text: column for column, text in enumerate(morphemes)}
    lists = {names.TILT: dict.fromkeys(morphemes, 1.0), names.PRIVATIVE: dict.fromkeys(privatives, 1.0)}
    matcher = Matcher(Program(lists, (), (), ()))
    cells = [
        (flip * length_scale(word, numbers), row, columns[morpheme.text])
        for row, word in enumerate(words)
        for morpheme, flip in signed_morphemes(matcher.scan(word))
        if morpheme.text in columns
    ]
    values, rows, used = zip(*cells, strict=True)
    return sparse.csr_array((values, (rows, used)), (len(words), len(morphemes)))


def _sparse_fit(
    features: sparse.csr_array, hits: Floats, totals: Floats, mean: Floats, precision: float, offset: Floats | float
) -> Floats:
    def fit(columns: sparse.csr_array, start: Floats) -> Floats:
        rates = hits / np.maximum(totals, 1e-9)
        return fit_logistic(columns, rates, totals, start, np.full(len(start), precision), _STEPS, offset)

    weights = fit(features, mean)
    # A weak morpheme stays if it is common enough to matter.
    kept = np.abs(weights) * np.maximum(1, (abs(features).T @ totals / 20) ** 0.5) >= _WEAKEST
    weights[~kept] = 0
    weights[kept] = fit(features[:, kept], mean[kept])
    return weights
