"""The CSWP paper's build: its candidates are the adjectives."""

from msgspec.structs import replace

from lexc.runtime.building.deciding.decisions import BuildInputs, Decisions
from lexc.runtime.engine.weighing.cswp_judge import CswpJudge


def decide_by_cswp(inputs: BuildInputs) -> Decisions:
    corpus, similarity = inputs.corpus, inputs.similarity
    frequencies: dict[str, int] = {}
    candidates = list(inputs.asked or [])
    if corpus:
        frequencies = corpus.frequencies()
        candidates += corpus.adjectives()
        named = [word for word, listing in inputs.program.words.items() if listing.decides]
        # A seed of the user's own is a candidate whatever its tag.
        named += similarity.seeds if similarity else []
        candidates += [word for word in named if word in frequencies or not inputs.settings.corpus_only]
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
