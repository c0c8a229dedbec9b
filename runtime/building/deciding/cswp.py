"""The CSWP paper's build: its candidates are the adjectives."""

from msgspec.structs import replace

from lexc.runtime.building.deciding.decisions import Decisions, Material
from lexc.runtime.engine.weighing.cswp_judge import CswpJudge
from lexc.runtime.text.tags import ADJECTIVE_TAGS


def decide_by_cswp(material: Material) -> Decisions:
    corpus, similarity = material.corpus, material.similarity
    frequencies: dict[str, int] = {}
    candidates = list(material.asked or [])
    if corpus:
        frequencies = dict(zip(corpus.words, corpus.counts.tolist(), strict=True))
        candidates += [word for word, tag in zip(corpus.words, corpus.tags, strict=True) if tag in ADJECTIVE_TAGS]
        decided = (word for word, listing in material.program.words.items() if listing.decides)
        candidates += [word for word in decided if word in frequencies or not material.settings.corpus_only]
    elif material.asked is None:
        candidates = material.general_words()
    judge = CswpJudge(material.program, material.synonyms)
    entries = [
        replace(
            judge.judge(word, similarity.evidence(word) if similarity else None), frequency=frequencies.get(word, 0)
        )
        for word in dict.fromkeys(candidates)
    ]
    return Decisions(judge.engine, entries)
