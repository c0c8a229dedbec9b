"""A text's opinions as records: one for each target."""

from collections.abc import Callable, Iterator

from lexc.runtime.engine.sentences.places import Aimed, placing
from lexc.runtime.engine.sentences.reading import Reading
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.evidence import clamp
from lexc.runtime.model.opinion import DIGITS, Opinion


def records(
    text: str, normal: str, reading: Reading, aimed: list[Aimed], entry_of: Callable[[str], Entry | None]
) -> Iterator[Opinion]:
    """A score is what the words mean, and so leaves out how much they weigh in the lexicon's corpus."""
    place, units, values = placing(normal, reading.units), reading.units, reading.values
    for found in aimed:
        if found.clause is None:
            continue
        unit, value = units[found.unit], values[found.unit]
        if not (found.is_made or unit.origin) and (entry := entry_of(unit.text)) and entry.kind == "sentiment":
            value *= entry.score / unit.score
        score, (start, end) = round(clamp(value), DIGITS), place(found.phrase)
        phrase, word, clause = text[start:end], text[slice(*place(found.word))], text[slice(*place(found.clause))]
        if not found.targets:
            yield Opinion("", phrase, score, word, clause, start, end, None, None)
        for first, last in map(place, found.targets):
            yield Opinion(text[first:last], phrase, score, word, clause, start, end, first, last)
        for first, last in map(place, found.rivals):
            yield Opinion(text[first:last], phrase, -score, word, clause, start, end, first, last)


def word_record(text: str, entry: Entry) -> Opinion:
    word, start = text.strip(), len(text) - len(text.lstrip())
    return Opinion("", word, entry.score, word, word, start, start + len(word), None, None)
