"""What an unlisted word's general vector says of its side, and of whether it takes one."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from msgspec.structs import replace

from lexc.runtime.building.vectors.general import Levels, general_vectors, shipped_arrays
from lexc.runtime.engine.weighing.case import Case, Weighed
from lexc.runtime.model.evidence import Evidence, sigmoid
from lexc.runtime.model.program import LONGEST_WORD, Program

# A vector is made from the word's characters, so it has heard much of what these sources say.
_OVERLAPPING = ("morphemes", "parts", "name")
_BATCH = 256


class Probe:
    """A network of one hidden layer, in whole numbers. scripts/fit_probe.py fits it to the core vocabulary."""

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self._hidden, self._hidden_bias, self._output, self._output_bias = (
            arrays[name].astype(np.float64) for name in ("hidden", "hidden_bias", "output", "output_bias")
        )
        self._scale = float(arrays["scale"])

    def log_odds(self, levels: Levels) -> Any:
        """The direction and the charge, of one vector or of each row."""
        units = np.maximum(levels @ self._hidden + self._hidden_bias, 0)
        return self._scale * (units @ self._output + self._output_bias)


@cache
def shipped_probe() -> Probe:
    return Probe(shipped_arrays("probe"))


def with_general_vectors(cases: Sequence[Case], program: Program) -> Iterator[Case]:
    for start in range(0, len(cases), _BATCH):
        batch = cases[start : start + _BATCH]
        found = {at: levels for at, case in enumerate(batch) if (levels := _levels(case)) is not None}
        odds = shipped_probe().log_odds(np.array([*found.values()])).tolist() if found else []
        heard = dict(zip(found, odds, strict=True))
        yield from (_heard(program, case, *heard[at]) if at in heard else case for at, case in enumerate(batch))


def _levels(case: Case) -> Levels | None:
    if case.is_told() or not case.numbers.vectors_say or not 1 < len(case.word) <= LONGEST_WORD:
        return None
    return general_vectors().levels(case.word)


def _heard(program: Program, case: Case, direction: float, charge: float) -> Case:
    word, numbers, vectors = case.word, case.numbers, general_vectors()
    evidence = Evidence("vectors", math.tanh(direction / 2), note=f"{sigmoid(charge):.0%} likely to take a side")
    if word in vectors:
        say, listed = numbers.vectors_say, program.words
        support = tuple((other, listed[other].score) for other in vectors.nearest(word) if other in listed)
        evidence = replace(evidence, support=support)
    else:
        say = numbers.vectors_say * numbers.placed_vector_say
        evidence = replace(evidence, note=f"{evidence.note}, placed by {' '.join(vectors.pieces(word))}")
    # The probe's charge already allows for the word's length.
    charge = numbers.vectors_charge * charge - numbers.charge_by_length(len(word))
    charge += 0.0 if case.asked else numbers.vectors_text_charge
    kept = 1 - say * numbers.vectors_overlap
    pieces = (
        replace(piece, direction=kept * piece.direction, charge=kept * piece.charge)
        if piece.evidence.source in _OVERLAPPING
        else piece
        for piece in case.pieces
    )
    return replace(case, pieces=(*pieces, Weighed(evidence, say * numbers.vectors_direction * direction, say * charge)))
