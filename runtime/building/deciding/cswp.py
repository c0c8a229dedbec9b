"""The CSWP paper's build: its candidates are the adjectives."""

from msgspec.structs import replace

from lexc.runtime.building.deciding.decisions import BuildInputs, Decisions
from lexc.runtime.engine.weighing.cswp_judge import CswpJudge
from lexc.runtime.text.tags import ADJECTIVE_TAGS


def decide_by_cswp(inputs: BuildInputs) -> Decisions:
    corpus, similarity = inputs.corpus, inputs.similarity
    frequencies: dict[str, int] = {}
    candidates = list(inputs.asked or [])
    if corpus:
        frequencies = corpus.frequencies()
        candidates += [word for word, tag in zip(corpus.words, corpus.tags, strict=True) if tag in ADJECTIVE_TAGS]
        decided = (word for word, listing in inputs.program.words.items() if listing.decides)
        candidates += [word for word in decided if word in frequencies or not inputs.settings.corpus_only]
    elif inputs.asked is None:
        candidates = inputs.general_words()
    judge = CswpJudge(inputs.program, inputs.synonyms)
    entries = [
        replace(
            judge.judge(word, similarity.evidence(word) if similarity else None), frequency=frequencies.get(word, 0)
        )
        for word in dict.fromkeys(candidates)
    ]
    decisions = Decisions(judge.engine, entries)
    if not inputs.synonyms and not inputs.program.thesaurus:
        decisions.notes.append("The synonym fallback had no thesaurus; give one with --synonyms.")
    return decisions
