"""Sets how small a score a neutral text has, for the lexicon that a build has made."""

import math

import numpy as np
from msgspec.structs import replace

from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.building.labels import Labels
from lexc.runtime.lexicon.lexicon import Lexicon

_NAME = "neutral_band"
_FEWEST_NEUTRAL, _MOST_TEXTS = 30, 4000
_BANDS = np.arange(0, 71, 2) / 100


def with_neutral_band(lexicon: Lexicon, corpus: Corpus, labels: Labels) -> Lexicon:
    """The user's own `set` line wins."""
    if _NAME in lexicon.program.own_numbers:
        return lexicon
    compiled, notes = lexicon.compiled, lexicon.compiled.provenance.notes
    if labels.is_neutral.sum() < _FEWEST_NEUTRAL:
        band = _grown_with_weights(lexicon)
    else:
        band = _best_for_labels(lexicon, corpus, labels)
        note = f"The neutral labels set the neutral band: a text is neutral unless its score is over {band:g} in size."
        notes = (*notes, note)
    return Lexicon(
        replace(
            compiled,
            program=replace(compiled.program, numbers=compiled.program.numbers | {_NAME: band}),
            provenance=replace(compiled.provenance, notes=notes),
        )
    )


def _grown_with_weights(lexicon: Lexicon) -> float:
    """Weights make most scores larger, and that alone should give no text a side."""
    used = [entry for entry in lexicon.values() if entry.frequency and entry.kind == "sentiment"]
    weights = math.fsum(entry.frequency * abs(entry.weight) for entry in used)
    scores = math.fsum(entry.frequency * abs(entry.score) for entry in used)
    band = lexicon.program.tuned.neutral_band
    return round(band * weights / scores, 2) if weights > scores else band


def _best_for_labels(lexicon: Lexicon, corpus: Corpus, labels: Labels) -> float:
    """By the mean F1 of the three polarities."""
    chosen = np.flatnonzero((labels.sides != 0) | labels.is_neutral)[:_MOST_TEXTS]
    results = [lexicon.score(text) for text in corpus.passages(chosen.tolist())]
    scores = np.array([(result.score or 0.0) * bool(result.positive + result.negative) for result in results])
    truth = labels.sides[chosen]

    def mean_f1(band: float) -> float:
        found = np.sign(scores) * (np.abs(scores) > band)
        pairs = [(found == side, truth == side) for side in (1, 0, -1)]
        return float(np.mean([2 * (a & b).sum() / max(a.sum() + b.sum(), 1) for a, b in pairs]))

    return float(max(_BANDS, key=mean_f1))
