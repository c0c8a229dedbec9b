"""Words such as 合作 and 压力, which praise or blame in a dictionary, and which plain texts use all the time.

The build and the reader know such a word by its connotation. Only its entry gives its full strength.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.model.entry import Entry, rounded
from lexc.runtime.model.evidence import Evidence, clamp
from lexc.runtime.model.program import MILD_SENTIMENT, Program

_NOTE = f"in `{MILD_SENTIMENT}`, so a text reads it as a connotation"


def mild_strength(word: str, program: Program) -> float:
    """0 unless the word's line gives it a connotation on that side, so any other line for it wins."""
    strength = program.members(MILD_SENTIMENT).get(word, 0.0)
    if not (strength and (listing := program.words.get(word))) or listing.decides:
        return 0.0
    is_connotation = listing.score * strength > 0 and abs(listing.score) < SENTIMENT_THRESHOLD
    return clamp(strength) if is_connotation else 0.0


def at_full_strength(entry: Entry, program: Program) -> Entry:
    """A mild word's entry as a sentiment word. It stays a cue where its corpus uses it on the other side."""
    strength = mild_strength(entry.word, program)
    if not strength or entry.weight * strength < 0 or entry.score * strength <= 0:
        return entry
    listing, numbers = program.words[entry.word], program.tuned
    line = Evidence("word", listing.score, note=_NOTE, place=listing.place_of(entry.word))
    return replace(
        entry,
        score=strength,
        kind="sentiment",
        confidence=numbers.mild_confidence,
        decided_by=line.source,
        evidence=(line, *(replace(piece, share=0.0) for piece in entry.evidence if piece.source == "corpus")),
        weight=entry.weight or rounded(numbers.connotation_weight * listing.score),
    )


def is_mild(entry: Entry) -> bool:
    return bool(entry.evidence) and entry.evidence[0].note == _NOTE


def as_texts_read_them(entries: Mapping[str, Entry], program: Program) -> dict[str, Entry]:
    """With each mild word a cue again if a corpus gave it its weight, and otherwise left to its line."""
    found = dict(entries)
    for word in program.members(MILD_SENTIMENT):
        if (entry := found.get(word)) and is_mild(entry):
            if any(piece.source == "corpus" for piece in entry.evidence):
                found[word] = replace(entry, score=entry.evidence[0].value, kind="cue")
            else:
                del found[word]
    return found
