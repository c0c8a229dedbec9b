"""What the texts say of a word: the polarity of the passages that it occurs in."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.occurrences import Occurrences
from lexc.runtime.building.logistic import Floats, fit_logistic

# Writers soften complaints and praise freely, so a negative word tells more.
_NEGATIVE_WEIGHT = 1.5
_CLEAR_TONE = 0.45
_NEGATED_WEIGHT = 0.5
_GUESSED_LABEL_WEIGHT = 0.3
_PRIOR_OCCURRENCES = 4
# A word's share in the rarer class means little until that class has some hundreds of texts.
_RARER_CLASS_FOR_HALF_TRUST = 100

_LOGITS_A_SCORE = 3.0
_LEAST_PRIOR, _TEXTS_TO_HALVE_PRIOR = 0.35, 1
_SENTIMENT_PRECISION, _CUE_PRECISION = 3.0, 5.0
_STEPS = 25


class Leanings(NamedTuple):
    log_odds: Floats
    """For each word, between positive and negative passages, against the average word."""
    surprise: Floats
    """In standard deviations."""
    positive: Floats
    negative: Floats
    """How many passages on each side hold the word."""
    positive_rate: float


def measure_leanings(found: Occurrences, scores: Floats, labels: NDArray[np.int8], first_round: bool) -> Leanings:
    """A passage without a label takes the tone of its other words, so that no word vouches for itself."""
    values = found.counts * scores[found.words]
    praise, blame = np.maximum(values, 0), np.maximum(-values, 0) * (_NEGATIVE_WEIGHT if first_round else 1)
    all_praise, all_blame = (np.bincount(found.passages, side, len(labels)) for side in (praise, blame))
    praise, blame = all_praise[found.passages] - praise, all_blame[found.passages] - blame
    tone = (praise - blame) / (praise + blame + 0.5)
    votes = np.sign(tone) * np.minimum(np.abs(tone) / _CLEAR_TONE, 1) ** 2
    if labels.any():
        guessed = max(_GUESSED_LABEL_WEIGHT, 1 - np.count_nonzero(labels) / len(labels))
        votes = np.where(labels[found.passages], labels[found.passages], votes * guessed)
    votes *= np.where(found.counts < 0, -_NEGATED_WEIGHT, 1)
    positive, negative = (
        np.bincount(found.words, np.maximum(side, 0), len(scores)).astype(float) for side in (votes, -votes)
    )
    rate = float((positive.sum() + 1) / (positive.sum() + negative.sum() + 2))
    log_odds = np.log((positive / rate + _PRIOR_OCCURRENCES) / (negative / (1 - rate) + _PRIOR_OCCURRENCES))
    sides = np.where(labels, labels, np.sign(all_praise - all_blame))
    rarer = min((sides > 0).sum(), (sides < 0).sum())
    seen = positive + negative
    surprise = (positive - seen * rate) / np.sqrt(seen * rate * (1 - rate) + 1e-9)
    return Leanings(log_odds * rarer / (rarer + _RARER_CLASS_FOR_HALF_TRUST), surprise, positive, negative, rate)


def fit_to_labels(found: Occurrences, scores: Floats, polar: NDArray[np.bool_], labels: NDArray[np.int8]) -> Floats:
    """Scores whose plain sum tells the labelled passages apart, starting from `scores`. Both sides count equally."""
    from scipy import sparse

    labelled = labels[found.passages] != 0
    words = found.words[labelled]
    features = sparse.csr_array((found.counts[labelled], (found.passages[labelled], words)), (len(labels), len(scores)))
    sides = [labels > 0, labels < 0]
    rarer = min(side.sum() for side in sides)
    # Scaling up a rare class would make a few texts look like many.
    weights = min(np.count_nonzero(labels) / 2, 2 * rarer) * np.sum([side / max(side.sum(), 1) for side in sides], 0)
    # Common words occur together, so each must count for less than it would alone.
    trust = _LEAST_PRIOR + (1 - _LEAST_PRIOR) / (
        1 + np.bincount(words, weights[found.passages[labelled]], len(scores)) / _TEXTS_TO_HALVE_PRIOR
    )
    precision = np.where(polar, _SENTIMENT_PRECISION, _CUE_PRECISION)
    return (
        fit_logistic(features, sides[0].astype(float), weights, _LOGITS_A_SCORE * trust * scores, precision, _STEPS)
        / _LOGITS_A_SCORE
    )
