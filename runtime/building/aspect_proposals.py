"""Groups the targets that a corpus often judges and that no aspect holds."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.building.logistic import Floats
from lexc.runtime.building.vectors.general import general_vectors
from lexc.runtime.engine.aspects import fields_of
from lexc.runtime.model.aspect import Aspect
from lexc.runtime.model.numbers import Numbers
from lexc.runtime.model.pairs import pairs_of
from lexc.runtime.model.program import Program
from lexc.runtime.model.targets import KNOWN_TARGET, PAIR_CANDIDATE
from lexc.runtime.text.tags import NOUN_TAGS

_REACH = 3
"""In tokens, from a target to what is said of it."""
_TARGETS_COMPARED = 200

Said = Mapping[str, Counter[str]]
"""For each target, the opinions that follow it."""


def propose_aspects(program: Program, corpus: Corpus) -> list[Aspect]:
    """The most judged target founds a group. Each next one joins the group that it is most like, or founds its own."""
    tuned, fields, said = program.tuned, fields_of(program.aspects), _said_of_targets(program, corpus)
    judged = {target: opinions.total() for target, opinions in said.items()}
    least = max(tuned.aspect_uses, tuned.aspect_share * sum(judged.values()))
    loose = [target for target in judged if not any(groups.of_target(target) for groups in fields)]
    loose = sorted(loose, key=lambda target: (-judged[target], target))[:_TARGETS_COMPARED]
    if not loose or judged[loose[0]] < least:
        return []
    likeness = _likeness(loose, said, tuned)
    groups: dict[int, list[str]] = {}
    for number, target in enumerate(loose):
        founders = list(groups)
        if founders and likeness[number, founders].max() >= tuned.aspect_likeness:
            groups[founders[likeness[number, founders].argmax()]].append(target)
        elif judged[target] >= least:
            groups[number] = [target]
    return [Aspect(words[0], dict.fromkeys(words, 1.0), origin="corpus") for words in groups.values()]


def _said_of_targets(program: Program, corpus: Corpus) -> Said:
    """From the bare tokens. In the corpus as it is read, rules have taken 噪音 and 油耗 into their opinions."""
    listed, qualities, tokens, words = program.words, program.members(PAIR_CANDIDATE), corpus.tokens, corpus.words
    known = {*program.members(KNOWN_TARGET), *(pair.target for pair in pairs_of(program))}
    nouns = {word for word, tag in zip(words, corpus.tags, strict=True) if word in program.targets and tag in NOUN_TAGS}
    is_target = np.array([len(word) > 1 and (word in known or word in nouns) for word in words], bool)
    is_opinion = np.array([word in qualities or (word in listed and listed[word].score != 0) for word in words], bool)
    is_between = np.array([word.isalnum() for word in words], bool) & ~is_opinion & ~is_target
    starts = np.flatnonzero(is_target[tokens])
    ends = np.repeat(np.cumsum(corpus.lengths), corpus.lengths)[starts]
    pairs = []
    for step in range(1, _REACH + 1):
        starts, ends = starts[starts + step < ends], ends[starts + step < ends]
        following = tokens[starts + step]
        pairs.append((tokens[starts].astype(np.int64) * len(words) + following)[is_opinion[following]])
        starts, ends = starts[is_between[following]], ends[is_between[following]]
    said: dict[str, Counter[str]] = {}
    kinds, counts = np.unique(np.concatenate(pairs), return_counts=True)
    for kind, count in zip(kinds.tolist(), counts.tolist(), strict=True):
        said.setdefault(words[kind // len(words)], Counter())[words[kind % len(words)]] = count
    return said


def _likeness(targets: list[str], said: Said, tuned: Numbers) -> Floats:
    """Vectors alone would put 时间 with 空间, for the character that they share. What is said of the two parts them."""
    vectors = general_vectors().vectors(targets)
    placed = [targets.index(word) for word in vectors.words]
    meanings = np.zeros((len(targets), vectors.matrix.shape[1]))
    meanings[placed] = vectors.unit_rows()
    opinions = _unit_profiles([said[target] for target in targets])
    likeness = (1 - tuned.aspect_opinions) * meanings @ meanings.T + tuned.aspect_opinions * opinions @ opinions.T
    holds = np.array([[one in other or other in one for other in targets] for one in targets])
    # Rounded, so that every machine makes the same groups.
    rounded: Floats = np.maximum(likeness, holds).round(4)
    return rounded


def _unit_profiles(profiles: list[Counter[str]]) -> Floats:
    columns = {word: column for column, word in enumerate(sorted(set().union(*profiles)))}
    counts = np.zeros((len(profiles), len(columns)))
    for row, profile in enumerate(profiles):
        counts[row, [columns[word] for word in profile]] = list(profile.values())
    # The root keeps 好, which is said of everything, from drowning the rest.
    unit: Floats = np.sqrt(counts / counts.sum(axis=1, keepdims=True))
    return unit
