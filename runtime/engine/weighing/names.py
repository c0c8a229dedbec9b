"""Whether the segmenter knows a word as a name, whose characters were chosen to please and express nothing."""

from typing import Any

from lexc.runtime.engine.weighing.case import Weighed
from lexc.runtime.engine.weighing.idioms import IDIOM_LENGTH
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.model.evidence import Evidence
from lexc.runtime.model.program import Program
from lexc.runtime.text.tags import IDIOM_FREE_TAGS, NAME_TAGS, PROPER_NOUN_TAGS


def name_evidence(word: str, segmenter: Any, program: Program) -> list[Weighed]:
    """The longest token speaks for the word: 福安县 is a name because 福安 is."""
    token, tag = max(segmenter.tag(word), key=lambda tagged: len(tagged[0]), default=("", ""))
    if tag not in NAME_TAGS | PROPER_NOUN_TAGS or len(token) < max(2, len(word) - 1):
        return []
    # The segmenter takes many idioms for people and places, and so it does any two characters that it has not met.
    is_doubtful = (len(word) == IDIOM_LENGTH and tag not in IDIOM_FREE_TAGS) or (
        len(token) == 2 and not segmenter.has_word(token)
    )
    listing = program.words.get(token)
    if is_doubtful or (listing and abs(listing.score) >= SENTIMENT_THRESHOLD):
        return []
    charge = program.tuned.proper_noun_charge if tag in PROPER_NOUN_TAGS else program.tuned.name_charge
    return [Weighed(Evidence("name", 0.0, note=f"the segmenter takes {token} for a name"), 0.0, charge)]
