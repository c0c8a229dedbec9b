"""The default build: general knowledge of each word, adjusted by the corpus."""

import math

import numpy as np
from msgspec.structs import replace

from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.building.corpus.occurrences import find_occurrences, graded_shares
from lexc.runtime.building.deciding.decisions import BuildInputs, Decisions
from lexc.runtime.building.deciding.vocabulary import gather_vocabulary
from lexc.runtime.building.evidence.texts import Leanings, fit_to_labels, measure_leanings
from lexc.runtime.building.logistic import Floats
from lexc.runtime.engine.weighing import weights
from lexc.runtime.engine.weighing.case import Case, Verdict
from lexc.runtime.engine.weighing.judge import Judge
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.model.entry import Entry, Kind, make_entry
from lexc.runtime.model.evidence import Evidence, sigmoid, sign
from lexc.runtime.model.program import DEGREE, NEGATOR, NEVER_OVERTURNED
from lexc.runtime.text.tags import NOUN_TAGS

_ROUNDS = 2
_SENTIMENT_GAIN, _CUE_GAIN = 0.45, 0.35
"""Score for each unit of log-odds."""
_LEAN_KEPT = 0.25
_FAINTEST, _STRONGEST_CUE = 0.02, 0.6
_CUE_SURPRISE, _LABELLED_CUE_SURPRISE, _WEAKEST_CUE = 1.3, 0.0, 0.03
_OVERTURNING_SURPRISE, _OVERTURNING_ODDS = 5.0, 1.0


def decide_by_weighing(inputs: BuildInputs) -> Decisions:
    judge = Judge(inputs.program, inputs.synonyms)
    decisions = _CorpusWeighing(inputs, inputs.corpus, judge).run() if inputs.corpus else Decisions(judge.engine, [])
    words = list(inputs.asked or [])
    with_general_words = not inputs.settings.corpus_only if inputs.corpus else inputs.asked is None
    if with_general_words:
        words += inputs.general_words()
    done = {entry.word for entry in (*decisions.entries, *decisions.set_aside)}
    for word in dict.fromkeys(words):
        if word not in done:
            found = _with_embedding(judge.examine(word, asked=True), inputs)
            decisions.entries.append(found if isinstance(found, Entry) else found.entry())
    return decisions


def _with_embedding(found: Entry | Case, inputs: BuildInputs) -> Entry | Case:
    if isinstance(found, Case) and inputs.similarity:
        return found.plus(inputs.similarity.evidence(found.word), weights.EMBEDDING)
    return found


def _verdict(found: Entry | Case) -> Verdict:
    return (
        found.verdict()
        if isinstance(found, Case)
        else Verdict(found.score, found.kind == "sentiment", found.confidence)
    )


class _CorpusWeighing:
    def __init__(self, inputs: BuildInputs, corpus: Corpus, judge: Judge) -> None:
        self._judge, self._asked, self._tags = judge, set(inputs.asked or ()), corpus.tags
        self._vocabulary = vocabulary = gather_vocabulary(corpus, judge, inputs.settings.min_count, self._asked)
        self._similarity = inputs.similarity
        self._labels = inputs.labels
        self._known = {unit: _with_embedding(found, inputs) for unit, found in vocabulary.known.items()}
        size = len(vocabulary.units.words)
        self._prior, self._polar, self._movable = np.zeros(size), np.zeros(size, bool), np.zeros(size, bool)
        self._reversible = np.zeros(size, bool)
        for unit in self._known:
            self._take_prior(unit)

    def _take_prior(self, unit: int) -> None:
        found, vocabulary = self._known[unit], self._vocabulary
        score, polar, _ = _verdict(found)
        unfit = unit in vocabulary.barred or unit in vocabulary.collocations
        if unfit and isinstance(found, Case) and not found.composed and found.word not in self._asked:
            score, polar = 0.0, False
        decided = isinstance(found, Entry) and found.confidence == 1
        self._prior[unit], self._polar[unit] = score, polar
        self._movable[unit] = not decided and (polar or unit not in vocabulary.barred)
        # Pleased writers say 有点小 more than angry ones do, and it is a complaint all the same.
        composed = isinstance(found, Case) and found.composed
        self._reversible[unit] = not composed and found.word not in self._judge.engine.program.members(NEVER_OVERTURNED)

    def run(self) -> Decisions:
        vocabulary = self._vocabulary
        negators = self._judge.engine.program.members(NEGATOR)
        found = find_occurrences(vocabulary.units, self._polar | self._movable, negators)
        scores = self._prior * self._polar
        for number in range(_ROUNDS):
            leanings = measure_leanings(found, scores, self._labels, first_round=not number)
            if number == _ROUNDS - 1:
                self._hear_texts(leanings)
            wanted = np.where(
                self._polar,
                self._prior + _SENTIMENT_GAIN * leanings.log_odds,
                _LEAN_KEPT * self._prior + _CUE_GAIN * leanings.log_odds,
            )
            scores = self._bounded(wanted, leanings, _CUE_SURPRISE)
        if self._labels.any():
            wanted = fit_to_labels(found, wanted, self._polar, self._labels)
            scores = self._bounded(wanted, leanings, _LABELLED_CUE_SURPRISE)
        return self._decisions(scores.tolist(), leanings)

    def _hear_texts(self, leanings: Leanings) -> None:
        """The texts have a say in whether an unlisted word is a sentiment word, and on which side."""
        graded = graded_shares(self._vocabulary.units, self._judge.engine.program.members(DEGREE)).tolist()
        values = np.tanh(leanings.log_odds / 2).tolist()
        for unit, found in self._known.items():
            if isinstance(found, Case) and self._movable[unit]:
                is_thing = not graded[unit] and unit < len(self._tags) and self._tags[unit] in NOUN_TAGS
                charge = weights.UNGRADED_NOUN_CHARGE if is_thing else weights.GRADED_CHARGE * graded[unit]
                self._known[unit] = found.plus(Evidence("corpus", values[unit]), weights.CORPUS, charge)
                self._take_prior(unit)

    def _bounded(self, wanted: Floats, leanings: Leanings, cue_surprise: float) -> Floats:
        """A sentiment word keeps its side unless the evidence is strong, and a cue stays weaker than strong words."""
        side, size = np.sign(self._prior), np.abs(self._prior)
        gain, room = side * wanted - size, np.maximum(1 - size, 1e-9)
        sentiment = side * np.maximum(
            size + np.where(gain > 0, room * np.tanh(gain / room), gain), np.minimum(size, _FAINTEST)
        )
        cue = _STRONGEST_CUE * np.tanh(wanted / _STRONGEST_CUE)
        cue *= (
            (np.abs(leanings.surprise) >= cue_surprise) & (np.abs(cue) >= _WEAKEST_CUE) & (cue * leanings.log_odds > 0)
        )
        overturned = (
            self._reversible
            & (-side * leanings.surprise >= _OVERTURNING_SURPRISE)
            & (-side * leanings.log_odds >= _OVERTURNING_ODDS)
            & (-side * cue >= SENTIMENT_THRESHOLD)
        )
        return np.where(self._movable, np.where(self._polar & ~overturned, sentiment, cue), self._prior * self._polar)

    def _decisions(self, scores: list[float], leanings: Leanings) -> Decisions:
        decisions = Decisions(self._judge.engine, [])
        frequencies = self._vocabulary.frequencies.tolist()
        for unit, found in self._known.items():
            score, before = scores[unit], self._vocabulary.known[unit]
            if score and self._movable[unit]:
                entry = self._adjusted(unit, score, leanings)
                if self._polar[unit] and entry.kind == "cue":
                    decisions.corrected[entry.word] = entry.score
                decisions.entries.append(replace(entry, frequency=frequencies[unit]))
            elif isinstance(found, Entry):
                decisions.entries.append(replace(found, frequency=frequencies[unit]))
            elif found.word in self._asked:
                decisions.entries.append(replace(found.entry(), frequency=frequencies[unit]))
            elif _verdict(before).polar and unit not in self._vocabulary.collocations:
                entry = found.entry()
                if unit in self._vocabulary.barred:
                    entry = make_entry(
                        found.word,
                        0.0,
                        "neutral",
                        0.8,
                        [Evidence("corpus", 0.0, note="the segmenter tags it as a name or a function word")],
                    )
                decisions.set_aside.append(replace(entry, frequency=frequencies[unit]))
        return decisions

    def _adjusted(self, unit: int, score: float, leanings: Leanings) -> Entry:
        found, prior = self._known[unit], float(self._prior[unit])
        kind: Kind = "sentiment" if self._polar[unit] and sign(score) == sign(prior) else "cue"
        kept = prior if self._polar[unit] else _LEAN_KEPT * prior
        share = abs(score - kept) / (abs(score - kept) + abs(kept))
        earlier = found.evidence() if isinstance(found, Case) else list(found.evidence)
        if isinstance(found, Entry) and self._similarity and (nearest := self._similarity.evidence(found.word)):
            earlier.append(replace(nearest, share=0.0))
        if unit in self._vocabulary.collocations and not prior:
            earlier = []
        heard = sum(piece.share for piece in earlier if piece.source == "corpus")
        evidence = [replace(piece, share=piece.share * (1 - share)) for piece in earlier if piece.source != "corpus"]
        positive, negative = float(leanings.positive[unit]), float(leanings.negative[unit])
        note = (
            f"{positive:.0f} positive and {negative:.0f} negative texts; {leanings.positive_rate:.0%} positive is usual"
        )
        evidence.append(Evidence("corpus", math.tanh(leanings.log_odds[unit] / 2), share + heard * (1 - share), note))
        confidence = (
            _verdict(found).confidence
            if kind == "sentiment"
            else min(sigmoid(0.6 * abs(leanings.surprise[unit])), 0.99)
        )
        return make_entry(found.word, score, kind, confidence, evidence)
