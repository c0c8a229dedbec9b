"""The words and phrases of a corpus that the default method weighs, each with what is known before the texts speak."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.candidates import Candidates
from lexc.runtime.building.corpus.counts import Corpus, Ids
from lexc.runtime.building.corpus.phrases import Ngrams, Units, count_ngrams, join_phrases
from lexc.runtime.engine.weighing.case import Case
from lexc.runtime.engine.weighing.judge import Judge
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.evidence import sign
from lexc.runtime.model.program import NEGATOR


@dataclass(frozen=True)
class Vocabulary:
    units: Units
    frequencies: NDArray[np.int64]
    known: dict[int, Entry | Case]
    """By the id of the unit."""
    barred: set[int]
    """Known words that may not become cues, or if unlisted entries at all: names and function words."""
    collocations: set[int]
    """These may become cues, and nothing more."""


def gather_vocabulary(
    corpus: Corpus, judge: Judge, min_count: int, asked: set[str], examine: bool = True
) -> Vocabulary:
    """Without `examine`, which takes half the time, each known word is an empty case."""
    program = judge.engine.program
    stated = {word for word, line in program.words.items() if line.decides or abs(line.score) >= SENTIMENT_THRESHOLD}
    levels = count_ngrams(corpus, min_count, stated | asked)
    candidates = Candidates(corpus, judge.engine, min_count)
    words = stated | {text for level in levels for text in candidates.coinages(level)}
    words |= {text for level in levels for text in _composed(level, corpus, candidates, judge)}
    pairs = set(candidates.collocations(levels[0])) - words - asked
    units = join_phrases(corpus, levels, (words | pairs | asked).__contains__)
    frequencies, standing = _count(corpus, units)
    tokens = len(corpus.words)
    eligible, spelled = candidates.content.tolist(), candidates.spelled.tolist()
    deciding = any(rule.decides for rule in program.rules)
    known: dict[int, Entry | Case] = {}
    for unit, (word, frequency) in enumerate(zip(units.words, frequencies.tolist(), strict=True)):
        frequent = standing[unit] >= min_count and (unit >= tokens or spelled[unit] or _is_symbol(word))
        if frequency and (frequent or word in stated or word in asked or (deciding and judge.engine.decision(word))):
            known[unit] = judge.examine(word, word in asked) if examine else Case(word, ())
    barred = {unit for unit in known if unit < tokens and not eligible[unit] and not _is_symbol(units.words[unit])}
    return Vocabulary(
        units, frequencies, known, barred, {unit for unit in known if unit >= tokens and units.words[unit] in pairs}
    )


def _count(corpus: Corpus, units: Units) -> tuple[NDArray[np.int64], list[int]]:
    """How often each unit occurs, and how often outside a longer phrase. A sample gives estimates for phrases."""

    def scaled(ids: Ids) -> NDArray[np.int64]:
        counts = np.bincount(ids, minlength=len(units.words))
        return np.asarray(np.rint(counts * (corpus.total_tokens / len(corpus.tokens))), np.int64)

    joined = units.stream != corpus.tokens[units.starts]
    frequencies = scaled(units.stream[joined])
    frequencies[: len(corpus.words)] += corpus.counts
    return frequencies, (frequencies - scaled(np.delete(corpus.tokens, units.starts[~joined]))).tolist()


def _is_symbol(word: str) -> bool:
    """An emoji."""
    return len(word) == 1 and "\U0001f300" <= word <= "\U0001faff" and not "\U0001f3fb" <= word <= "\U0001f3ff"


def _composed(level: Ngrams, corpus: Corpus, candidates: Candidates, judge: Judge) -> list[str]:
    """The runs that a rule gives a polarity which their tokens would not, such as 价格高 and not 很满意."""
    engine, found = judge.engine, []
    negators = engine.program.members(NEGATOR)
    for row in candidates.framed(level):
        text = level.texts[row]
        if firing := engine.first_firing(text):
            tokens = [corpus.words[token] for token in level.tokens[row]]
            plain = sum(map(engine.stated_score, tokens)) * (-1 if any(token in negators for token in tokens) else 1)
            if firing.rule.decides or (firing.evidence.value and sign(plain) != sign(firing.evidence.value)):
                found.append(text)
    return found
