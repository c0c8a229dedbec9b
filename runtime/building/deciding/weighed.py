"""The default build: what each word means, and how much it tells in this corpus."""

import math
from collections.abc import Iterator
from itertools import chain

import numpy as np
from msgspec.structs import replace

from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.building.corpus.occurrences import Occurrences, find_occurrences, share_of_uses
from lexc.runtime.building.deciding.decisions import BuildInputs, Decisions
from lexc.runtime.building.deciding.phrase_entries import phrase_entries
from lexc.runtime.building.deciding.vocabulary import gather_vocabulary
from lexc.runtime.building.deciding.weights import Standing, weights_from_labels, weights_from_leanings
from lexc.runtime.building.evidence.texts import Leanings, measure_leanings
from lexc.runtime.building.evidence.topics import find_topics
from lexc.runtime.building.evidence.vectors import with_general_vectors
from lexc.runtime.building.logistic import Floats
from lexc.runtime.building.neutral_band import unlabelled_band
from lexc.runtime.engine.interpreter import Interpreter
from lexc.runtime.engine.sentences.meanings import COMPOSED
from lexc.runtime.engine.weighing.case import Case, Verdict
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.model.entry import Entry, make_entry, rounded
from lexc.runtime.model.evidence import Evidence, sigmoid
from lexc.runtime.model.method import DEFAULT
from lexc.runtime.model.numbers import NEUTRAL_BAND
from lexc.runtime.model.program import DEGREE, NEVER_OVERTURNED
from lexc.runtime.model.settings import DECISIONS
from lexc.runtime.text.listing import first_few
from lexc.runtime.text.script import is_han
from lexc.runtime.text.tags import NOUN_TAGS

TOPIC = "this corpus uses it as a subject, a name or a term"
OVERTURNED = "this corpus uses it on the other side"
_BARRED = "the segmenter tags it as a name or a function word"


def decide_by_weighing(inputs: BuildInputs) -> Decisions:
    rules = Interpreter(DEFAULT, inputs.program, dictionary=inputs.dictionary, synonyms=inputs.synonyms)
    # Even a rebuild that reads no passage reads the corpus's words and phrases.
    rules.expect_if_much(chain(inputs.asked or (), inputs.corpus.words if inputs.corpus else ()))
    decisions = _CorpusWeighing(inputs, inputs.corpus, rules).run() if inputs.corpus else Decisions(rules.engine, [])
    with_general_words = not inputs.settings.corpus_only if inputs.corpus else inputs.asked is None
    done = {entry.word for entry in (*decisions.entries, *decisions.set_aside)}
    asked, listed = dict.fromkeys(inputs.asked or ()), inputs.program.words
    words = (w for w in asked | dict.fromkeys(inputs.general_words() if with_general_words else ()) if w not in done)
    # To read every listed word as a phrase too would double a build's time.
    examined = [rules.words.examine(w) if w in listed and w not in asked else rules.examine(w) for w in words]
    decisions.entries.extend(map(_entry, _with_embeddings(examined, inputs)))
    decisions.entries[:] = map(rules.finished, decisions.entries)
    return decisions


def _with_embeddings(examined: list[Entry | Case], inputs: BuildInputs) -> Iterator[Entry | Case]:
    cases = [inputs.variants.heard_on(found) for found in examined if isinstance(found, Case)]
    heard = with_general_vectors(cases, inputs.program)
    if similarity := inputs.similarity:
        weight = inputs.program.tuned.embedding_direction, 0.0
        heard = (case.plus(similarity.evidence(case.word), weight) for case in heard)
    return (next(heard) if isinstance(found, Case) else found for found in examined)


def _entry(found: Entry | Case) -> Entry:
    return found if isinstance(found, Entry) else found.entry()


def _verdict(found: Entry | Case) -> Verdict:
    if isinstance(found, Case):
        return found.verdict()
    return Verdict(found.score, found.kind == "sentiment", found.confidence)


class _CorpusWeighing:
    def __init__(self, inputs: BuildInputs, corpus: Corpus, rules: Interpreter) -> None:
        self._inputs, self._rules, self._asked = inputs, rules, set(inputs.asked or ())
        self._tuned, self._has_labels = inputs.program.tuned, bool(inputs.labels.any())
        self._vocabulary = vocabulary = gather_vocabulary(
            corpus, rules, inputs.settings.min_count, self._asked, inputs.passages
        )
        words, meanings = vocabulary.units.words, rules.scorer.reader.meanings
        self._has_word, self._operators = meanings.segmenter.has_word, meanings.operators
        self._read_with = np.pad(vocabulary.read.scores, (0, len(words) - len(vocabulary.read.scores)))
        # An opinion that will have no entry still tells of its text's side.
        self._standing = Standing(self._read_with.copy(), np.zeros(len(words), bool))
        self._known: dict[int, Entry | Case] = {}
        self._by_rules: dict[int, Entry | Case] = {}
        """Before the vectors and the texts had their say."""
        self._demoted: dict[int, str] = {}
        """Sentiment words that are none in this corpus, each with the reason."""
        self._fixed = fixed = meanings.fixed
        for unit in vocabulary.candidates:
            word = words[unit]
            if word in self._asked:
                found = rules.examine(word)
            else:
                # A list's member, such as 偏高, may be an opinion by rule, and then no cue can stand in for it.
                phrase = rules.composed(word) if word in fixed or word in vocabulary.read.phrases else None
                found = phrase if phrase and phrase.kind == "sentiment" else rules.words.examine(word)
            self._by_rules[unit] = found
        opinions = {unit: found for unit, found in self._by_rules.items() if not self._is_no_opinion(unit, found)}
        heard = dict(zip(opinions, _with_embeddings([*opinions.values()], inputs), strict=True))
        for unit, found in (self._by_rules | heard).items():
            self._take(unit, found)
        for unit in vocabulary.phrases:
            self._standing.is_open[unit] |= unit not in self._known and bool(self._read_with[unit])

    def _take(self, unit: int, found: Entry | Case) -> None:
        score, is_polar, confidence = _verdict(found)
        is_polar = is_polar and not self._is_no_opinion(unit, found)
        is_fixed = isinstance(found, Entry) and (confidence == 1 or found.decided_by == COMPOSED)
        self._known[unit], self._standing.scores[unit] = found, score * is_polar
        self._standing.is_open[unit] = not is_fixed and (is_polar or self._may_be_cue(unit))

    def _is_no_opinion(self, unit: int, found: Entry | Case) -> bool:
        """Whatever the evidence. A guess at a word of the grammar would hide it from the rules that name it."""
        if isinstance(found, Entry) or found.composed or found.word in self._asked:
            return False
        return unit in self._vocabulary.barred or unit in self._vocabulary.collocations or found.word in self._fixed

    def _may_be_cue(self, unit: int) -> bool:
        """Guessed sides would make noise of names and function words, but labels can show that 居然 or 你们 tells."""
        vocabulary = self._vocabulary
        return unit not in vocabulary.barred or (
            self._has_labels and vocabulary.units.words[unit] not in self._operators
        )

    def run(self) -> Decisions:
        standing, labels, tuned = self._standing, self._inputs.labels, self._tuned
        found = find_occurrences(self._vocabulary.units, (standing.scores != 0) | standing.is_open)
        blamed = np.where(standing.scores < 0, tuned.blame_in_tone, 1) * standing.scores
        leanings = measure_leanings(found, blamed, labels, tuned)
        self._demote_topics(found, blamed)
        leanings = measure_leanings(found, weights_from_leanings(standing, leanings, tuned), labels, tuned)
        self._hear_texts(leanings)
        if self._has_labels:
            self._overturn(leanings)
            fitted = weights_from_labels(standing, found, leanings, labels, tuned)
        else:
            fitted = weights_from_leanings(standing, leanings, tuned)
        decisions = self._decisions(fitted.tolist(), leanings)
        decisions.numbers[NEUTRAL_BAND] = unlabelled_band(found, standing.scores, fitted, tuned)
        return decisions

    def _demote(self, chosen: np.ndarray, reason: str) -> None:
        program = self._inputs.program
        reviewed = (word for line in program.listings if line.file == DECISIONS.name for word in line.words)
        protected = {*program.members(NEVER_OVERTURNED), *reviewed}
        for unit in np.flatnonzero(chosen & self._standing.is_open).tolist():
            if (found := self._known.get(unit)) is None:
                continue
            # Pleased writers say 有点小 more than angry ones do, and what a rule says of it holds all the same.
            if found.word not in protected and not (isinstance(found, Case) and found.composed):
                self._demoted[unit], self._standing.scores[unit] = reason, 0.0

    def _demote_topics(self, found: Occurrences, scores: Floats) -> None:
        def leans_by(tones: Floats) -> Floats:
            return measure_leanings(found, tones, self._inputs.labels, self._tuned).log_odds

        self._demote(find_topics(self._vocabulary, scores, self._inputs.program, leans_by), TOPIC)

    def _overturn(self, leanings: Leanings) -> None:
        """Guessed sides are not enough for this: 复苏 is commonest in texts about a slump."""
        scores, tuned = self._standing.scores, self._tuned
        against = -np.sign(scores)
        is_clear = (against * leanings.surprise >= tuned.overturning_surprise) & (
            against * leanings.log_odds >= tuned.overturning_lean
        )
        self._demote(is_clear & (scores != 0), OVERTURNED)

    def _hear_texts(self, leanings: Leanings) -> None:
        """The texts have a say in whether an unlisted word is a sentiment word, and on which side."""
        units = self._vocabulary.units
        degree_words, tuned = self._inputs.program.members(DEGREE), self._tuned
        graded = share_of_uses(
            units, np.array([word in degree_words for word in units.words]), -1, tuned.ungraded_uses
        ).tolist()
        values = np.tanh(leanings.log_odds / 2).tolist()
        for unit, found in self._known.items():
            if isinstance(found, Case) and self._standing.is_open[unit] and unit not in self._demoted:
                charge = tuned.graded_charge * graded[unit] or self._charge_if_never_graded(unit)
                self._take(unit, found.plus(Evidence("corpus", values[unit]), (tuned.corpus_direction, 0.0), charge))

    def _charge_if_never_graded(self, unit: int) -> float:
        """A lone character, or a word that the segmenter only guessed at, is then mostly a name or a piece of one."""
        word, tags = self._vocabulary.units.words[unit], self._vocabulary.read.units.tags
        if word not in self._asked and is_han(word) and (len(word) == 1 or not self._has_word(word)):
            return self._tuned.name_charge
        return self._tuned.ungraded_noun_charge if unit < len(tags) and tags[unit] in NOUN_TAGS else 0.0

    def _decisions(self, fitted: list[float], leanings: Leanings) -> Decisions:
        decisions = Decisions(self._rules.engine, [], read=self._vocabulary.read)
        frequencies, scores = self._vocabulary.frequencies.tolist(), self._standing.scores.tolist()
        is_open, read_with = self._standing.is_open.tolist(), self._read_with.tolist()
        for unit, found in self._known.items():
            kept, word = decisions.entries, found.word
            if scores[unit] and is_open[unit]:
                entry = self._weighed(_entry(found), fitted[unit], unit, leanings)
            elif scores[unit]:
                entry = _with_texts_shown(_entry(found), unit, leanings)
            elif fitted[unit]:
                entry = self._cue(found, fitted[unit], unit, leanings)
            elif unit in self._demoted:
                entry = self._set_aside(word, self._demoted[unit])
                kept = kept if word in self._asked else decisions.set_aside
            elif isinstance(found, Entry) or word in self._asked:
                entry = _entry(found)
            elif word in self._fixed:
                continue
            elif read_with[unit] or (
                unit not in self._vocabulary.collocations and _verdict(self._by_rules[unit]).polar
            ):
                entry, kept = _entry(found), decisions.set_aside
                if entry.kind == "sentiment":
                    entry = self._set_aside(word, _BARRED)
            else:
                continue
            kept.append(replace(entry, frequency=frequencies[unit]))
        entries = {entry.word: entry for entry in (*decisions.set_aside, *decisions.entries)}
        # A word that only ever stands inside phrases was read with no score, and has not changed for that.
        standing_alone = np.unique(self._vocabulary.units.stream).tolist()
        changed = {
            self._known[unit].word
            for unit in standing_alone
            if unit in self._known and bool(scores[unit]) != bool(read_with[unit])
        }
        decisions.entries.extend(phrase_entries(self._vocabulary, self._rules, entries, changed, fitted))
        self._record_demoted(decisions, fitted, frequencies)
        return decisions

    def _set_aside(self, word: str, reason: str) -> Entry:
        return make_entry(
            word, 0.0, "neutral", self._tuned.set_aside_confidence, [Evidence("corpus", 0.0, note=reason)]
        )

    def _record_demoted(self, decisions: Decisions, fitted: list[float], frequencies: list[int]) -> None:
        commonest = sorted(self._demoted, key=lambda unit: (-frequencies[unit], self._known[unit].word))
        if topics := [self._known[unit].word for unit in commonest if self._demoted[unit] == TOPIC]:
            decisions.notes.append(f"Set aside as this field's subjects, names and terms: {first_few(topics)}")
        for unit in commonest:
            if self._demoted[unit] == OVERTURNED:
                decisions.corrected[self._known[unit].word] = rounded(fitted[unit])

    def _weighed(self, entry: Entry, weight: float, unit: int, leanings: Leanings) -> Entry:
        """The texts of a listed word have no share in its score, and are shown for the sake of its weight."""
        share = math.fsum(piece.share for piece in entry.evidence if piece.source == "corpus")
        evidence = [piece for piece in entry.evidence if piece.source != "corpus"]
        similarity = self._inputs.similarity
        if entry.decided_by == "word" and similarity and (nearest := similarity.evidence(entry.word)):
            evidence.append(replace(nearest, share=0.0))
        evidence.append(_texts(unit, leanings, share))
        return replace(
            make_entry(entry.word, entry.score, entry.kind, entry.confidence, evidence), weight=rounded(weight)
        )

    def _cue(self, found: Entry | Case, weight: float, unit: int, leanings: Leanings) -> Entry:
        """Its score is the connotation that a line gives it, if any."""
        is_listed = isinstance(found, Entry)
        score = found.score if isinstance(found, Entry) and abs(found.score) < SENTIMENT_THRESHOLD else 0.0
        evidence = [_texts(unit, leanings, 1.0, self._demoted.get(unit, ""))]
        evidence += [replace(piece, share=0.0) for piece in (_entry(found).evidence if is_listed else ())]
        confidence = min(
            sigmoid(self._tuned.cue_confidence * abs(leanings.surprise[unit])), self._tuned.weighed_confidence
        )
        return replace(make_entry(found.word, score, "cue", confidence, evidence), weight=rounded(weight))


def _texts(unit: int, leanings: Leanings, share: float, reason: str = "") -> Evidence:
    value, surprise = rounded(math.tanh(leanings.log_odds[unit] / 2)), round(float(leanings.surprise[unit]), 1) + 0.0
    return Evidence("corpus", value, share, reason, usual=rounded(leanings.positive_rate), surprise=surprise)


def _with_texts_shown(entry: Entry, unit: int, leanings: Leanings) -> Entry:
    """They have no say on a decided word, and its author should still see where they disagree."""
    if entry.decided_by == COMPOSED:
        return entry
    return replace(entry, evidence=(*entry.evidence, _texts(unit, leanings, 0.0)))
