"""Finds the sentiment words that a corpus uses as subjects, names and terms, as film reviews use 战争."""

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.occurrences import share_of_uses
from lexc.runtime.building.deciding.vocabulary import Vocabulary
from lexc.runtime.building.evidence.texts import Leanings
from lexc.runtime.building.logistic import Floats
from lexc.runtime.model.program import DEGREE, NEGATOR, Program
from lexc.runtime.text.tags import NAME_TAGS, NOUN_TAGS

Flags = NDArray[np.bool_]


def find_topics(vocabulary: Vocabulary, scores: Floats, leanings: Leanings, program: Program) -> Flags:
    """Such a word is evaluated and never graded, and its texts are no more on its side than any others."""
    units, tuned = vocabulary.units, program.tuned
    operators = {*program.members(DEGREE), *program.members(NEGATOR)}
    is_operator = np.array([word in operators for word in units.words])
    is_thing = np.zeros(len(scores), bool)
    is_thing[: len(vocabulary.read.units.tags)] = [t in NOUN_TAGS or t in NAME_TAGS for t in vocabulary.read.units.tags]
    uses = np.bincount(units.stream, minlength=len(scores))
    is_common = (scores != 0) & (uses >= tuned.topic_uses)
    is_graded = share_of_uses(units, is_operator, -1, tuned.ungraded_uses) >= tuned.topic_graded
    agreement = np.sign(scores) * leanings.log_odds
    # Where all texts have much the same tone, no word leans far, so the graded words set the standard.
    usual = np.median(agreement[is_common & is_graded]) if (is_common & is_graded).any() else 0.0
    found: Flags = (
        is_common
        & ~is_graded
        & (is_thing | (share_of_uses(units, is_operator, 1, tuned.ungraded_uses) >= tuned.topic_subject))
        & (agreement + 1 / np.sqrt(np.maximum(uses, 1)) < tuned.topic_lean * usual)
    )
    return found
