"""Which entries deserve a person's time."""

from collections.abc import Collection
from typing import NamedTuple

from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.evidence import Evidence
from lexc.workbench.review.spelling import fits_a_rule_file
from lexc.workbench.review.survey import Survey

_LEAST_DOUBT = 0.01
_LESSER_STAKE = 0.5
"""A wrong cue does less harm than a wrong sentiment word."""


class Disagreement(NamedTuple):
    entry: Entry
    rules: Evidence
    corpus: float
    texts: str


def disagreements(lexicon: Lexicon, survey: Survey | None) -> dict[str, Disagreement]:
    """Words that the rules put on one side and the texts on the other, the weightiest first."""
    found = {}
    for word, entry in lexicon.by_normal_form.items():
        stated = [piece for piece in entry.evidence if piece.source not in ("corpus", "embedding")]
        if not (entry.frequency and stated) or abs(stated[0].value) < SENTIMENT_THRESHOLD:
            continue
        if survey:
            lean = survey.leans.get(word)
            heard = [(lean.value, str(lean))] if lean and lean.is_clear else []
        else:
            heard = [(p.value, p.note) for p in entry.evidence if p.source == "corpus"]
            heard = [pair for pair in heard if abs(pair[0]) >= SENTIMENT_THRESHOLD]
        if heard and heard[0][0] * stated[0].value < 0 and (entry.kind == "sentiment" or stated[0].source == "word"):
            found[word] = Disagreement(entry, stated[0], *heard[0])
    return dict(sorted(found.items(), key=lambda pair: -pair[1].entry.frequency * abs(pair[1].corpus)))


def worth_reviewing(lexicon: Lexicon, survey: Survey | None, reviewed: Collection[str]) -> list[tuple[str, Entry]]:
    """The open entries with their normal forms, by how many occurrences each is likely to get wrong."""
    disputed, listed = disagreements(lexicon, survey), lexicon.program.words
    provenance = lexicon.compiled.provenance
    only_attested = bool(provenance.counts) and not any(source.role == "words" for source in provenance.inputs)

    def urgency(pair: tuple[str, Entry]) -> tuple[float, float]:
        word, entry = pair
        doubt = max(1 - entry.confidence, abs(disputed[word].corpus) if word in disputed else 0, _LEAST_DOUBT)
        return -entry.frequency * doubt * (1 if entry.kind == "sentiment" else _LESSER_STAKE), -doubt

    return sorted(
        (
            (word, entry)
            for word, entry in lexicon.by_normal_form.items()
            if (entry.frequency or not only_attested)
            and word not in reviewed
            and not (word in listed and listed[word].decides)
            and fits_a_rule_file(word)
        ),
        key=urgency,
    )
