"""Learns from labels with a neutral class how small a score a neutral text has."""

import numpy as np
from msgspec.structs import replace

from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.building.labels import Labels
from lexc.runtime.lexicon.lexicon import Lexicon

_NAME = "neutral_band"
_FEWEST_NEUTRAL, _MOST_TEXTS = 30, 4000
_BANDS = np.arange(0, 71, 2) / 100


def with_neutral_band(lexicon: Lexicon, corpus: Corpus, labels: Labels) -> Lexicon:
    """With the band that gives the best mean F1 of the three polarities. The user's own `set` line wins."""
    if labels.is_neutral.sum() < _FEWEST_NEUTRAL or _NAME in lexicon.program.own_numbers:
        return lexicon
    chosen = np.flatnonzero((labels.sides != 0) | labels.is_neutral)[:_MOST_TEXTS]
    results = [lexicon.score(text) for text in corpus.passages(chosen.tolist())]
    scores = np.array([(result.score or 0.0) * bool(result.positive + result.negative) for result in results])
    truth = labels.sides[chosen]

    def mean_f1(band: float) -> float:
        found = np.sign(scores) * (np.abs(scores) > band)
        pairs = [(found == side, truth == side) for side in (1, 0, -1)]
        return float(np.mean([2 * (a & b).sum() / max(a.sum() + b.sum(), 1) for a, b in pairs]))

    band, compiled = float(max(_BANDS, key=mean_f1)), lexicon.compiled
    note = f"The neutral labels set the neutral band: a text is neutral unless its score is over {band:g} in size."
    return Lexicon(
        replace(
            compiled,
            program=replace(compiled.program, numbers=compiled.program.numbers | {_NAME: band}),
            provenance=replace(compiled.provenance, notes=(*compiled.provenance.notes, note)),
        )
    )
