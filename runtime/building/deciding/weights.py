"""How much each word tells of a text's side in this corpus."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.occurrences import Occurrences
from lexc.runtime.building.evidence.texts import Leanings, fit_to_labels
from lexc.runtime.building.logistic import Floats
from lexc.runtime.model.numbers import Numbers


class Standing(NamedTuple):
    """Of every word, by its id."""

    scores: Floats
    """What it means as a sentiment word, or 0."""
    is_open: NDArray[np.bool_]
    """Whether the corpus has a say in its weight."""


def weights_from_leanings(standing: Standing, leanings: Leanings, tuned: Numbers) -> Floats:
    scores = standing.scores
    cues = tuned.strongest_cue * np.tanh(tuned.cue_gain * leanings.log_odds / tuned.strongest_cue)
    cues *= (
        (np.abs(cues) >= tuned.weakest_cue)
        & (np.abs(leanings.surprise) >= tuned.cue_surprise)
        & (leanings.positive + leanings.negative >= tuned.cue_votes)
    )
    # Of two words that lean alike the stronger stays the stronger, which it would not if both were cut off at 1.
    moved = np.tanh(tuned.sentiment_gain * leanings.log_odds)
    wanted = (scores + moved) / (1 + scores * moved)
    return _bounded(standing, wanted, tuned.least_weight, tuned.most_weight * np.abs(scores), cues)


def weights_from_labels(
    standing: Standing, found: Occurrences, leanings: Leanings, labels: NDArray[np.int8], tuned: Numbers
) -> Floats:
    scores = standing.scores
    start = scores + np.where(scores, tuned.sentiment_gain, tuned.cue_gain) * leanings.log_odds
    wanted = fit_to_labels(found, start, scores != 0, labels, tuned)
    cues = tuned.strongest_cue * np.tanh(wanted / tuned.strongest_cue)
    cues *= (np.abs(cues) >= tuned.weakest_labelled_cue) & (cues * leanings.log_odds > 0)
    return _bounded(standing, wanted, tuned.least_labelled_weight, np.ones(len(scores)), cues)


def _bounded(standing: Standing, wanted: Floats, least_share: float, most: Floats, cues: Floats) -> Floats:
    """A sentiment word's weight keeps its side."""
    scores, side = standing.scores, np.sign(standing.scores)
    sentiment = side * np.clip(side * wanted, least_share * np.abs(scores), most)
    return np.where(standing.is_open, np.where(scores, sentiment, cues), scores)
