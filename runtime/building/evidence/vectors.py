"""What an unlisted word's general vector says of its side, and of whether it takes one."""

import math
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from msgspec.structs import replace

from lexc.runtime.building.vectors.general import Levels, general_vectors, shipped_arrays
from lexc.runtime.engine.interpreter import Interpreter
from lexc.runtime.engine.sentences.meanings import COMPOSED
from lexc.runtime.engine.weighing.case import Case, Weighed
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.evidence import Evidence, sigmoid
from lexc.runtime.model.program import CHARGE, DEGREE, LONGEST_WORD, NEGATIVE, NEGATOR, POSITIVE, TILT, Program
from lexc.runtime.text.script import is_han

# A vector is made from the word's characters, so it has heard much of what these sources say.
_OVERLAPPING = ("morphemes", "parts", "name")
_MORPHEMES = (POSITIVE, NEGATIVE, TILT, CHARGE)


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


def examine_asked(word: str, rules: Interpreter) -> Entry | Case:
    """A rare word is often cut in pieces and read as a phrase. If that finds nothing, it is weighed whole."""
    found, program = rules.examine(word, asked=True), rules.engine.program
    is_open = program.tuned.vectors_say and isinstance(found, Entry) and _is_blank(found) and is_han(word)
    return rules.words.examine(word, asked=True) if is_open and not _is_modified_word(word, program) else found


def _is_modified_word(word: str, program: Program) -> bool:
    """不小心 is a true phrase. As a word of its own, 很低 would hide its 低 from the rule that reads 价格很低."""
    operators = program.members(NEGATOR) | program.members(DEGREE)
    lists = [members for name, members in program.lists.items() if name not in _MORPHEMES]
    rests = (word[end:] for end in range(1, len(word)) if word[:end] in operators)
    return any(rest in program.words or any(rest in members for members in lists) for rest in rests)


def _is_blank(entry: Entry) -> bool:
    """Whether it is a phrase with no opinion in it, and not one that a rule silenced."""
    return entry.kind == "neutral" and all(
        piece.source == COMPOSED and all(step.name == "word" for step in piece.steps) for piece in entry.evidence
    )


def _is_clear_vote(evidence: Evidence) -> bool:
    return evidence.source == "synonyms" and abs(evidence.value) >= SENTIMENT_THRESHOLD


def with_general_vector(case: Case, program: Program) -> Case:
    """What a rule, a written morpheme or clear synonyms say of a word stands, since a vector knows nothing of them."""
    word, numbers = case.word, case.numbers
    is_told = case.composed or any(piece.is_written or _is_clear_vote(piece.evidence) for piece in case.pieces)
    if is_told or not numbers.vectors_say or not 1 < len(word) <= LONGEST_WORD:
        return case
    vectors = general_vectors()
    if (levels := vectors.levels(word)) is None:
        return case
    direction, charge = shipped_probe().log_odds(levels).tolist()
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
