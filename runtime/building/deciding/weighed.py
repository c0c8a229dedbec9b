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
from lexc.runtime.engine.interpreter import Interpreter
from lexc.runtime.engine.sentences.meanings import COMPOSED
from lexc.runtime.engine.weighing.case import Case, Verdict
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.model.entry import Entry, Kind, make_entry
from lexc.runtime.model.evidence import Evidence, sigmoid, sign
from lexc.runtime.model.method import DEFAULT
from lexc.runtime.model.program import DEGREE, NEVER_OVERTURNED
from lexc.runtime.text.script import is_han
from lexc.runtime.text.tags import NOUN_TAGS

_LONGEST_PHRASE = 6
_ROUNDS = 2
_SENTIMENT_GAIN, _CUE_GAIN = 0.45, 0.35
"""Score for each unit of log-odds."""
_LEAN_KEPT = 0.25
_FAINTEST, _STRONGEST_CUE = 0.02, 0.6
_CUE_SURPRISE, _LABELLED_CUE_SURPRISE, _WEAKEST_CUE = 1.3, 0.0, 0.03
_OVERTURNING_SURPRISE, _OVERTURNING_ODDS = 5.0, 1.0


def decide_by_weighing(inputs: BuildInputs) -> Decisions:
    rules = Interpreter(DEFAULT, inputs.program, dictionary=inputs.dictionary, synonyms=inputs.synonyms)
    decisions = _CorpusWeighing(inputs, inputs.corpus, rules).run() if inputs.corpus else Decisions(rules.engine, [])
    words = list(inputs.asked or [])
    with_general_words = not inputs.settings.corpus_only if inputs.corpus else inputs.asked is None
    if with_general_words:
        words += inputs.general_words()
    done = {entry.word for entry in (*decisions.entries, *decisions.set_aside)}
    for word in dict.fromkeys(words):
        if word not in done:
            found = _with_embedding(rules.examine(word, asked=True), inputs)
            decisions.entries.append(found if isinstance(found, Entry) else found.entry())
    return decisions


def _with_embedding(found: Entry | Case, inputs: BuildInputs) -> Entry | Case:
    if isinstance(found, Case) and inputs.similarity:
        return found.plus(inputs.similarity.evidence(found.word), (found.numbers.embedding_direction, 0.0))
    return found


def _verdict(found: Entry | Case) -> Verdict:
    return (
        found.verdict()
        if isinstance(found, Case)
        else Verdict(found.score, found.kind == "sentiment", found.confidence)
    )


class _CorpusWeighing:
    def __init__(self, inputs: BuildInputs, corpus: Corpus, rules: Interpreter) -> None:
        self._inputs, self._rules, self._asked = inputs, rules, set(inputs.asked or ())
        self._vocabulary = vocabulary = gather_vocabulary(
            corpus, rules.scorer.reader, inputs.settings.min_count, self._asked
        )
        self._similarity, self._labels, self._tags = inputs.similarity, inputs.labels, vocabulary.read.units.tags
        examined = ((unit, self._examined(vocabulary.units.words[unit])) for unit in vocabulary.candidates)
        self._before = {unit: found for unit, found in examined if found}
        self._known = {unit: _with_embedding(found, inputs) for unit, found in self._before.items()}
        size = len(vocabulary.units.words)
        # An opinion too rare to become an entry still tells of its text's side.
        self._prior = np.pad(vocabulary.read.scores, (0, size - len(vocabulary.read.scores)))
        self._polar, self._movable = self._prior != 0, np.zeros(size, bool)
        self._reversible = np.zeros(size, bool)
        for unit in self._known:
            self._take_prior(unit)

    def _examined(self, word: str) -> Entry | Case | None:
        if word in self._asked:
            return self._rules.examine(word, asked=True)
        if word not in self._vocabulary.read.phrases or word in self._inputs.program.words:
            return self._rules.words.examine(word)
        # A phrase that owes its value to its context has no entry.
        entry = self._rules.composed(word) if len(word) <= _LONGEST_PHRASE and is_han(word) else None
        return entry if entry and entry.kind == "sentiment" else None

    def _take_prior(self, unit: int) -> None:
        found, vocabulary = self._known[unit], self._vocabulary
        score, polar, _ = _verdict(found)
        unfit = unit in vocabulary.barred or unit in vocabulary.collocations
        if unfit and isinstance(found, Case) and not found.composed and found.word not in self._asked:
            score, polar = 0.0, False
        decided = isinstance(found, Entry) and found.confidence == 1
        if not polar and self._polar[unit] and found.word in vocabulary.read.phrases:
            return
        self._prior[unit], self._polar[unit] = score, polar
        self._movable[unit] = not decided and (polar or unit not in vocabulary.barred)
        # Pleased writers say 有点小 more than angry ones do, and it is a complaint all the same.
        composed = found.composed if isinstance(found, Case) else found.decided_by == COMPOSED
        self._reversible[unit] = not composed and found.word not in self._rules.engine.program.members(NEVER_OVERTURNED)

    def run(self) -> Decisions:
        vocabulary = self._vocabulary
        found = find_occurrences(vocabulary.units, self._polar | self._movable)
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
        program, numbers = self._inputs.program, self._inputs.program.tuned
        graded = graded_shares(self._vocabulary.units, program.members(DEGREE), numbers.ungraded_uses).tolist()
        values = np.tanh(leanings.log_odds / 2).tolist()
        for unit, found in self._known.items():
            if isinstance(found, Case) and self._movable[unit]:
                is_thing = not graded[unit] and unit < len(self._tags) and self._tags[unit] in NOUN_TAGS
                charge = numbers.ungraded_noun_charge if is_thing else numbers.graded_charge * graded[unit]
                self._known[unit] = found.plus(
                    Evidence("corpus", values[unit]), (numbers.corpus_direction, 0.0), charge
                )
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
        decisions = Decisions(self._rules.engine, [])
        frequencies = self._vocabulary.frequencies.tolist()
        for unit, found in self._known.items():
            score, before = scores[unit], self._before[unit]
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
        return self._with_phrases(decisions)

    def _with_phrases(self, decisions: Decisions) -> Decisions:
        """Reads the phrases again with the words' new scores, so that no entry disagrees with the reading of a text."""
        inputs, vocabulary = self._inputs, self._vocabulary
        entries = {entry.word: entry for entry in (*decisions.set_aside, *decisions.entries)}
        rules = Interpreter(DEFAULT, inputs.program, lambda: entries, decisions.corrected, inputs.dictionary)
        kept = []
        for entry in decisions.entries:
            if entry.decided_by == COMPOSED or (entry.evidence and any(e.source == COMPOSED for e in entry.evidence)):
                entry = entries[entry.word] = replace(entry, decided_by=COMPOSED)
        for entry in map(entries.__getitem__, (entry.word for entry in decisions.entries)):
            if entry.decided_by == COMPOSED and (rules.scorer.score(entry.word).score or 0) * entry.score <= 0:
                entry = replace(rules.judge(entry.word), frequency=entry.frequency)
            kept.append(entry)
        for unit in vocabulary.glued:
            word = vocabulary.units.words[unit]
            if word not in entries and (phrase := rules.composed(word)) and phrase.kind == "sentiment":
                kept.append(replace(phrase, frequency=int(vocabulary.frequencies[unit])))
        decisions.entries[:] = kept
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
