"""What tells most about a lexicon's corpus, for the report and the workbench. Each list has the most telling first."""

from collections.abc import Iterable

from lexc.runtime.engine.sentences.meanings import COMPOSED
from lexc.runtime.engine.weighing.mild import is_mild
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.lexicon.summary import LEFT_OVER, AspectTotals, Summary
from lexc.runtime.model.entry import Entry
from lexc.workbench.review.cues import is_faint_cue, lean_of

STATED = ("word", "rule", COMPOSED)
"""The sources that give a score outright, where the others are weighed."""
_FEWEST_USES, _TEXTS_TO_A_USE = 3, 500
_MOST_ASPECTS = 20


def commonest(lexicon: Lexicon) -> list[Entry]:
    """The sentiment words that the corpus has, or with no corpus all of them. Texts read a mild one as no opinion."""
    has_corpus = bool(lexicon.compiled.provenance.counts)
    found = (e for e in lexicon.compiled.entries if e.kind == "sentiment" and (e.frequency or not has_corpus))
    return sorted((entry for entry in found if not is_mild(entry)), key=lambda entry: -entry.frequency)


def strongest(lexicon: Lexicon) -> list[Entry]:
    """Among the words in regular use. A phrase such as 非常好 only follows its words."""
    found = [entry for entry in commonest(lexicon) if entry.decided_by != COMPOSED]
    fewest = max(_FEWEST_USES, lexicon.compiled.provenance.counts.get("texts", 0) / _TEXTS_TO_A_USE)
    regular = [entry for entry in found if entry.frequency >= fewest]
    return sorted(regular or found, key=lambda entry: -abs(entry.score))


def learned(lexicon: Lexicon) -> list[Entry]:
    """The corpus's sentiment words that no line lists and no rule makes."""
    return [entry for entry in commonest(lexicon) if entry.frequency and entry.decided_by not in STATED]


def telling_cues(lexicon: Lexicon) -> list[Entry]:
    """Words such as 退款, which are no opinion, and yet keep to the texts of one side."""
    found = (entry for entry in lexicon.compiled.entries if entry.kind == "cue" and not is_faint_cue(entry))
    return sorted(found, key=lambda entry: -entry.frequency * lean_of(entry) ** 2)


def discussed_aspects(lexicon: Lexicon, texts: Iterable[str]) -> list[AspectTotals]:
    summary = Summary()
    for text in texts if lexicon.program.aspects else ():
        summary.add(lexicon.opinions(text))
    return [aspect for aspect in summary.totals().get((), []) if aspect.aspect not in LEFT_OVER][:_MOST_ASPECTS]
