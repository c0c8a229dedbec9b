"""Which entries deserve a person's time."""

from collections import deque
from collections.abc import Collection
from typing import NamedTuple

from lexc.runtime.engine.sentences.meanings import COMPOSED
from lexc.runtime.engine.weighing.mild import is_mild
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.evidence import Evidence
from lexc.workbench.review.cues import is_faint_cue, lean_of
from lexc.workbench.review.set_aside import words_set_aside
from lexc.workbench.review.spelling import fits_a_rule_file
from lexc.workbench.review.survey import Lean, Stake, Survey, recorded_leans

_LEAST_DOUBT = 0.01
_SET_ASIDE_DOUBT = 0.3
_BORNE_OUT = 0.05
"""What is left of the doubt of a listed word whose texts clearly agree with it."""
_CUE_DOUBT = 0.05
"""The chance that a cue whose texts are all on one side is really a sentiment word."""
_ROWS_TO_A_CUE = 10


class Disagreement(NamedTuple):
    entry: Entry
    rules: Evidence
    lean: Lean


class Question(NamedTuple):
    word: str
    """Normalized."""
    entry: Entry
    meaning: Entry | None
    """Of a word that the build set aside, what the rules alone make of it."""
    disagreement: Disagreement | None
    texts_at_stake: int | None
    """How many texts owe their polarity to the word's counting, or not counting, as an opinion."""


def disagreements(lexicon: Lexicon, survey: Survey | None) -> dict[str, Disagreement]:
    """Words that the rules put on one side and the texts on the other, the weightiest first."""
    found = {}
    leans = recorded_leans(lexicon) or (survey.leans if survey else {})
    for word, entry in lexicon.by_normal_form.items():
        stated = [piece for piece in entry.evidence if piece.source not in ("corpus", "embedding")]
        if not (entry.frequency and stated) or abs(stated[0].value) < SENTIMENT_THRESHOLD:
            continue
        lean, is_meant = leans.get(word), entry.kind == "sentiment" or stated[0].source == "word"
        if lean and lean.is_clear and lean.value * stated[0].value < 0 and is_meant:
            found[word] = Disagreement(entry, stated[0], lean)
    return dict(sorted(found.items(), key=lambda pair: -pair[1].entry.frequency * abs(pair[1].lean.value)))


def worth_reviewing(lexicon: Lexicon, survey: Survey | None, reviewed: Collection[str]) -> list[Question]:
    """By how much of the corpus a decision would change, times the doubt that one is needed."""
    disputed, aside, listed = disagreements(lexicon, survey), words_set_aside(lexicon), lexicon.program.words
    provenance = lexicon.compiled.provenance
    only_attested = bool(provenance.counts) and not provenance.inputs_of("words")

    def is_open(word: str, entry: Entry) -> bool:
        if word in reviewed or (word in listed and listed[word].decides) or not fits_a_rule_file(word):
            return False
        # Agreeing with a mild word's score would make an opinion of it.
        if is_mild(entry):
            return False
        if word in aside or word in disputed:
            return True
        # A phrase follows its words, and a loose pair that got a line would hide its words from the rules.
        is_pair = entry.kind == "cue" and survey is not None and word in survey.unfit
        is_derived = entry.decided_by == COMPOSED and only_attested
        return bool(entry.frequency or not only_attested) and not (is_derived or is_pair or is_faint_cue(entry))

    def other_weight(word: str, entry: Entry) -> float:
        """After the likeliest decision: a word comes back, a cue becomes an opinion, or an opinion goes."""
        return aside[word].meaning.score if word in aside else entry.weight if entry.kind == "cue" else 0.0

    def doubt(word: str, entry: Entry) -> float:
        if word in aside:
            return max(1 - entry.confidence, _SET_ASIDE_DOUBT)
        if entry.kind == "cue":
            return _CUE_DOUBT * lean_of(entry) ** 2
        lean = survey.leans.get(word) if survey and word in listed else None
        left = _BORNE_OUT if lean and lean.is_clear and lean.value * entry.score > 0 else 1
        return left * max(1 - entry.confidence, abs(disputed[word].lean.value) if word in disputed else 0, _LEAST_DOUBT)

    entries = {**lexicon.by_normal_form, **{word: found.entry for word, found in aside.items()}}
    entries = {word: entry for word, entry in entries.items() if is_open(word, entry)}
    others = {word: other_weight(word, entry) for word, entry in entries.items()}
    stakes = survey.stakes(others) if survey else {}

    def urgency(word: str) -> tuple[float, float]:
        entry, stake = entries[word], stakes.get(word, Stake(0, 0.0))
        change = stake.turned + stake.moved if survey else entry.frequency * abs(others[word] or entry.weight)
        return -change * doubt(word, entry), -doubt(word, entry)

    questions = [
        Question(
            word,
            entries[word],
            aside[word].meaning if word in aside else None,
            disputed.get(word),
            stakes[word].turned if word in stakes else None,
        )
        for word in sorted(entries, key=urgency)
    ]
    return _with_cues_spread(questions)


def _with_cues_spread(questions: list[Question]) -> list[Question]:
    """A large corpus has thousands of cues, and they must not crowd out the words that texts are scored by."""
    spread: list[Question] = []
    cues: deque[Question] = deque()
    placed = 0
    for question in questions:
        (cues if question.entry.kind == "cue" and not question.meaning else spread).append(question)
        if cues and len(spread) + 1 >= _ROWS_TO_A_CUE * (placed + 1):
            spread.append(cues.popleft())
            placed += 1
    return [*spread, *cues]
