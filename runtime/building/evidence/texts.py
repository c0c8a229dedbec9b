"""What the texts say of a word: the polarity of the passages that it occurs in."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.occurrences import Occurrences
from lexc.runtime.building.logistic import Floats, fit_logistic
from lexc.runtime.model.numbers import Numbers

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


def measure_leanings(found: Occurrences, scores: Floats, labels: NDArray[np.int8], tuned: Numbers) -> Leanings:
    """A passage without a label takes the tone of its other words, so that no word vouches for itself."""
    values = found.counts * scores[found.words]
    praise, blame = np.maximum(values, 0), np.maximum(-values, 0)
    all_praise, all_blame = (np.bincount(found.passages, side, len(labels)) for side in (praise, blame))
    praise, blame = all_praise[found.passages] - praise, all_blame[found.passages] - blame
    tone = (praise - blame) / (praise + blame + 0.5)
    votes = np.sign(tone) * np.minimum(np.abs(tone) / tuned.clear_tone, 1) ** 2
    if labels.any():
        guessed = max(tuned.guessed_label, 1 - np.count_nonzero(labels) / len(labels))
        votes = np.where(labels[found.passages], labels[found.passages], votes * guessed)
    votes *= np.where(found.counts < 0, -tuned.negated_vote, 1)
    positive, negative = (
        np.bincount(found.words, np.maximum(side, 0), len(scores)).astype(float) for side in (votes, -votes)
    )
    rate = float((positive.sum() + 1) / (positive.sum() + negative.sum() + 2))
    log_odds = np.log((positive / rate + tuned.prior_texts) / (negative / (1 - rate) + tuned.prior_texts))
    sides = np.where(labels, labels, np.sign(all_praise - all_blame))
    rarer = min((sides > 0).sum(), (sides < 0).sum())
    seen = positive + negative
    surprise = (positive - seen * rate) / np.sqrt(seen * rate * (1 - rate) + 1e-9)
    return Leanings(log_odds * rarer / (rarer + tuned.texts_for_half_trust), surprise, positive, negative, rate)


def fit_to_labels(
    found: Occurrences, scores: Floats, polar: NDArray[np.bool_], labels: NDArray[np.int8], tuned: Numbers
) -> Floats:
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
    trust = tuned.least_prior + (1 - tuned.least_prior) / (
        1 + np.bincount(words, weights[found.passages[labelled]], len(scores))
    )
    precision = np.where(polar, tuned.sentiment_precision, tuned.cue_precision)
    return (
        fit_logistic(
            features, sides[0].astype(float), weights, tuned.logits_a_weight * trust * scores, precision, _STEPS
        )
        / tuned.logits_a_weight
    )
