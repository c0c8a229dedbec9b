"""Entries for the corpus's common phrases, such as 很脏 and 价格高. lexc reads those by rule; other tools cannot."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from lexc.runtime.building.deciding.vocabulary import Vocabulary
from lexc.runtime.engine.interpreter import Interpreter
from lexc.runtime.model.entry import Entry, rounded
from lexc.runtime.model.evidence import clamp


def phrase_entries(
    vocabulary: Vocabulary,
    rules: Interpreter,
    entries: Mapping[str, Entry],
    changed: Collection[str],
    weights: Sequence[float],
) -> Iterator[Entry]:
    """`changed` holds the words that the build has made or unmade as sentiment words, since `rules` read the corpus."""
    faintest = rules.engine.program.tuned.neutral_band
    for unit in vocabulary.phrases:
        text = vocabulary.units.words[unit]
        parts = {text[start:end] for start in range(len(text)) for end in range(start + 1, len(text) + 1)}
        if text in entries or not parts.isdisjoint(changed):
            continue
        # A phrase that owes its value to its context has none alone, or as with 就更好了 the opposite one.
        phrase = rules.composed(text)
        if phrase and abs(phrase.score) > faintest and phrase.score * vocabulary.read.scores[unit] >= 0:
            words = (entries.get(part.text) for part in rules.scorer.reader.table[text].parts if part.score)
            gain = next((word.weight / word.score for word in words if word and word.score), 1.0)
            fitted = weights[unit] if weights[unit] * phrase.score > 0 and phrase.confidence < 1 else 0.0
            weight = rounded(fitted or clamp(phrase.score * gain))
            yield replace(phrase, weight=weight, frequency=int(vocabulary.frequencies[unit]))
