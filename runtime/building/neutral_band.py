"""Sets how small a score a neutral text has in this corpus."""

import math

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.building.corpus.occurrences import Occurrences
from lexc.runtime.building.labels import Labels
from lexc.runtime.building.logistic import Floats
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.measures import f1_of
from lexc.runtime.model.numbers import NEUTRAL_BAND, Numbers

_FEWEST_NEUTRAL, _MOST_TEXTS = 30, 4000
_BANDS = np.arange(0, 71, 2) / 100


def unlabelled_band(found: Occurrences, scores: Floats, weights: Floats, tuned: Numbers) -> float:
    """Weights make most scores larger, and that alone should give no text a side. Nor should a passing word, in a
    corpus whose texts mix praise and blame at random, as those do that ask and advise."""
    is_opinion = scores[found.words] != 0
    passages, words, counts = (column[is_opinion] for column in found)
    weighed, scored = (math.fsum(np.abs(counts * figures[words]).tolist()) for figures in (weights, scores))
    band = tuned.neutral_band * (weighed / scored if weighed > scored else 1)
    agreement = _agreement(passages, np.sign(counts * scores[words]), tuned)
    widened = band * (tuned.usual_agreement / max(agreement, 0.01)) ** 2
    return round(max(band, min(widened, tuned.widest_band)), 2)


def _agreement(passages: NDArray[np.int64], sides: Floats, tuned: Numbers) -> float:
    """The mean, over the passages, of the product of two of their opinions' sides."""
    counts, sums = np.bincount(passages), np.bincount(passages, sides)
    counts, sums = counts[counts > 1], sums[counts > 1]
    total = math.fsum(((sums**2 - counts) / (counts * (counts - 1))).tolist())
    return (total + tuned.agreement_texts * tuned.usual_agreement) / max(len(counts) + tuned.agreement_texts, 1)


def with_labelled_band(lexicon: Lexicon, corpus: Corpus, labels: Labels) -> Lexicon:
    """The user's own `set` line wins."""
    if NEUTRAL_BAND in lexicon.program.own_numbers or labels.is_neutral.sum() < _FEWEST_NEUTRAL:
        return lexicon
    band = _best_for_labels(lexicon, corpus, labels)
    note = f"The neutral labels set the neutral band: a text is neutral unless its score is over {band:g} in size."
    return Lexicon(lexicon.compiled.revised(lexicon.program.with_numbers({NEUTRAL_BAND: band}), [note]))


def _best_for_labels(lexicon: Lexicon, corpus: Corpus, labels: Labels) -> float:
    """By the mean F1 of the three polarities."""
    chosen = np.flatnonzero((labels.sides != 0) | labels.is_neutral)[:_MOST_TEXTS]
    results = [lexicon.score(text) for text in corpus.passages(chosen.tolist())]
    scores = np.array([(result.score or 0.0) * bool(result.positive + result.negative) for result in results])
    truth = labels.sides[chosen]

    def mean_f1(band: float) -> float:
        found = np.sign(scores) * (np.abs(scores) > band)
        pairs = [(found == side, truth == side) for side in (1, 0, -1)]
        return float(np.mean([f1_of((a & b).sum(), a.sum(), b.sum()) for a, b in pairs]))

    return float(max(_BANDS, key=mean_f1))
