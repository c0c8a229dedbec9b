"""The words that the rules alone call sentiment, and that a build did not: topics, names and overturned words."""

from typing import NamedTuple

from lexc.runtime.building.deciding.weighed import TOPIC
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.entry import Entry


class SetAside(NamedTuple):
    entry: Entry
    """What the build made of it: a neutral word, or a cue."""
    meaning: Entry
    """What the rules alone make of it, and what a decision brings back."""


def words_set_aside(lexicon: Lexicon) -> dict[str, SetAside]:
    """By their normal forms, the commonest first."""
    entries = {entry.word: entry for entry in lexicon.compiled.set_aside} | {
        word: entry
        for word, entry in lexicon.by_normal_form.items()
        if entry.kind != "sentiment" and (word in lexicon.compiled.corrected or is_topic(entry))
    }
    commonest = sorted(entries, key=lambda word: (-entries[word].frequency, word))
    meanings = ((word, lexicon.rules.words.sentiment(word)) for word in commonest)
    return {word: SetAside(entries[word], meaning) for word, meaning in meanings if meaning}


def is_topic(entry: Entry) -> bool:
    return any(piece.source == "corpus" and piece.note.startswith(TOPIC) for piece in entry.evidence)
