"""Learns which side a word such as 大 takes about each target, from the opinions that stand near the two."""

from collections.abc import Container, Iterator

import numpy as np
from msgspec.structs import replace

from lexc.runtime.building.corpus.counts import Flags
from lexc.runtime.building.corpus.reading import ReadCorpus
from lexc.runtime.building.logistic import Floats
from lexc.runtime.building.targets import Places, Subjects, learn_targets
from lexc.runtime.engine.words.engine import polar_score
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.pairs import GENERAL_PAIR, LEARNED, PairLine, pairs_of
from lexc.runtime.model.program import CONCESSION, CONTRAST, DEGREE, NEGATOR, Program
from lexc.runtime.model.targets import KNOWN_TARGET, PAIR_CANDIDATE, PAIR_DEGREE
from lexc.runtime.text.listing import first_few
from lexc.runtime.text.tags import NOUN_TAGS

_MOST_PAIRS = 100
"""Each is two rules, which every text pays for."""
_SIDES = {True: "praise", False: "blame"}
_CORE_GRAMMAR = "core/grammar.rules"


def with_targets_and_pairs(program: Program, read: ReadCorpus) -> tuple[Program, list[str]]:
    """With a note on the pairs, since they change scores."""
    subjects = Subjects(read, program)
    targets = learn_targets(subjects)
    lines = _learn_pairs(subjects, {*targets, *program.members(KNOWN_TARGET)})
    shown = [f"{line.targets[0]}{line.words[0]} ({_SIDES[line.score > 0]})" for line in lines]
    notes = [f"Learned which side these take in this corpus: {first_few(shown)}"] if lines else []
    return replace(_with_pairs(program, lines), targets=targets), notes


def without_hiding_cues(entries: tuple[Entry, ...], program: Program, asked: Container[str]) -> tuple[Entry, ...]:
    """The corpus was read before its pairs were known, so 裤子长 may have become a cue, which `explain` would show."""
    spelled = {pair.target + pair.word for pair in pairs_of(program) if pair.origin == "corpus"}
    return tuple(e for e in entries if not (e.word in spelled and e.kind == "cue" and e.word not in asked))


def _learn_pairs(subjects: Subjects, things: Container[str]) -> list[PairLine]:
    """The surest first. A pack's pair is among them only if this corpus has it on the other side."""
    corpus, program = subjects.read.units, subjects.program
    qualities = [word for word in program.members(PAIR_CANDIDATE) if not _is_decided(word, program)]
    said = {(pair.word, pair.target): pair for pair in pairs_of(program)}
    lines: list[PairLine] = []
    for thing, word, side, uses in _clear_pairs(subjects, qualities):
        target, score = corpus.words[thing], side * program.tuned.pair_strength
        pair = said.get((word, target))
        is_new = pair.origin == "pack" and pair.score * score < 0 if pair else polar_score(word, program) * score <= 0
        if is_new and (target in things or corpus.tags[thing] in NOUN_TAGS):
            grounds = f"learned from {uses:,} uses, mostly beside {_SIDES[score > 0]}"
            text = f"word {word} ~> {score:+g} about {target}  # {grounds}"
            lines.append(PairLine((word,), (target,), score, f"{LEARNED}{len(lines) + 1}", text))
    return lines[:_MOST_PAIRS]


def _clear_pairs(subjects: Subjects, qualities: list[str]) -> Iterator[tuple[int, str, int, int]]:
    """Each is a target's id, a quality, its side and its number of uses. Every use has one vote."""
    tokens, tuned = subjects.read.units.tokens, subjects.program.tuned
    quality_of, is_excess = _qualities_in(subjects, qualities)
    # In 酒店老客户, the quality belongs to the next word.
    is_said = (quality_of[tokens] >= 0) & ~np.roll(subjects.is_nameable & ~subjects.is_first, -1)
    places, lasts = subjects.before(np.flatnonzero(is_said))
    tone = _Tone(subjects)
    negators = np.cumsum(subjects.holds(NEGATOR)[tokens])
    is_denied = (negators[places] - negators[lasts]) % 2 == 1
    # Whoever finds a thing 太 or 有点 so-and-so wants less of that, however pleased they are with the rest.
    is_too_much = (is_excess[tokens[places]] | is_excess[tokens[places - 1]]) & ~is_denied
    votes = np.where(is_too_much, -1, tone.leans(places) * np.where(is_denied, -1, 1))
    is_heard = ~np.isnan(votes)
    keys = (tokens[lasts].astype(np.int64) * len(qualities) + quality_of[tokens[places]])[is_heard]
    kinds, which, uses = np.unique(keys, return_inverse=True, return_counts=True)
    # 变速箱油 is a name, and so nobody says 很 or 不 in the middle of it.
    is_graded = (places > lasts + 1) | ~subjects.holds(PAIR_CANDIDATE)[tokens[places]]
    graded = np.bincount(which, is_graded[is_heard], len(kinds))
    leans = np.bincount(which, votes[is_heard], len(kinds)) / np.maximum(uses, 1)
    # In a corpus of praise, a pair that says nothing has praise around it too.
    surprises = np.minimum(np.abs(leans), np.sign(leans) * (leans - tone.usual)) * np.sqrt(uses) / tone.spread
    is_clear = (graded >= tuned.pair_uses) & (np.abs(leans) >= tuned.pair_lean) & (surprises >= tuned.pair_surprise)
    for at in sorted(np.flatnonzero(is_clear).tolist(), key=lambda at: -round(surprises[at], 6)):
        thing, quality = divmod(int(kinds[at]), len(qualities))
        yield thing, qualities[quality], int(np.sign(leans[at])), int(uses[at])


def _with_pairs(program: Program, lines: list[PairLine]) -> Program:
    """They are tried after the user's lines and the rules of direction, and before the packs' pairs."""
    lists, rules = dict(program.lists), program.sentence_rules
    later = (at for at, rule in enumerate(rules) if rule.name == GENERAL_PAIR or rule.place.startswith(_CORE_GRAMMAR))
    at, learned = next(later, len(rules)), [rule for line in lines for rule in line.lowered(lists)]
    return replace(program, lists=lists, sentence_rules=(*rules[:at], *learned, *rules[at:]))


def _is_decided(word: str, program: Program) -> bool:
    return word in program.words and program.words[word].decides


def _qualities_in(subjects: Subjects, qualities: list[str]) -> tuple[Places, Flags]:
    """For each word, which quality it is or -1, and whether it tells of excess. A rule may have made 太小 one word."""
    program, numbers = subjects.program, {word: at for at, word in enumerate(qualities)}
    degrees = program.members(DEGREE)
    excessive = degrees.keys() - program.members(PAIR_DEGREE).keys()
    graded = {degree + word: (degree, at) for degree in degrees for word, at in numbers.items()}
    graded = {text: graded[text] for text in subjects.read.phrases & graded.keys()}
    numbers |= {text: at for text, (_, at) in graded.items()}
    excessive |= {text for text, (degree, _) in graded.items() if degree in excessive}
    words = subjects.read.units.words
    return np.array([numbers.get(word, -1) for word in words]), np.array([word in excessive for word in words])


class _Tone:
    """Neighbouring opinions mostly agree, unless a word such as 但是 stands between them."""

    def __init__(self, subjects: Subjects) -> None:
        read = subjects.read
        tokens, self._reach = read.units.tokens, subjects.program.tuned.pair_reach
        self._sides = np.sign(read.scores[tokens] * read.effects)
        self._sums, self._counts = (np.append(0, np.cumsum(column)) for column in (self._sides, np.abs(self._sides)))
        is_turn = subjects.is_first | subjects.holds(CONTRAST, CONCESSION)[tokens]
        self._turns = np.append(np.flatnonzero(is_turn), len(tokens))
        opinions = np.flatnonzero(self._sides)
        around, sides = self._around(opinions), self._sides[opinions]
        praised, blamed = (around[(sides == side) & ~np.isnan(around)] for side in (1, -1))
        self._middle, self._scale, self.usual, self.spread = 0.0, np.nan, 0.0, 1.0
        if len(praised) and len(blamed) and praised.mean() > blamed.mean():
            self._middle, self._scale = (praised.mean() + blamed.mean()) / 2, (praised.mean() - blamed.mean()) / 2
            leans = self.leans(opinions)
            self.usual, self.spread = float(np.nanmean(leans)), float(np.nanstd(leans))

    def leans(self, places: Places) -> Floats:
        """1 for a place with as much praise around it as praise usually has, and -1 for blame. NaN with neither."""
        return (self._around(places) - self._middle) / self._scale

    def _around(self, places: Places) -> Floats:
        stretch = np.searchsorted(self._turns, places, "right")
        starts = np.maximum(places - self._reach, self._turns[stretch - 1])
        ends = np.minimum(places + self._reach + 1, self._turns[stretch])
        total = self._sums[ends] - self._sums[starts] - self._sides[places]
        count = self._counts[ends] - self._counts[starts] - np.abs(self._sides[places])
        found: Floats = np.divide(total, count, out=np.full(len(places), np.nan), where=count > 0)
        return found
