"""The words and phrases of a corpus that the default method weighs, and what the rules did to each use of them."""

import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.candidates import Candidates, is_picture
from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.building.corpus.passages import PassageReader
from lexc.runtime.building.corpus.phrases import Units, count_ngrams, join_phrases
from lexc.runtime.building.corpus.reading import ReadCorpus, read_corpus
from lexc.runtime.engine.interpreter import Interpreter
from lexc.runtime.text.script import HAN

_is_short_phrase = re.compile(f"[{HAN}]{{2,5}}").fullmatch


@dataclass(frozen=True)
class Vocabulary:
    read: ReadCorpus
    units: Units
    frequencies: NDArray[np.int64]
    candidates: list[int]
    """The ids of the words that may become entries."""
    barred: set[int]
    """Those that may not become cues, or if unlisted entries at all: names and function words."""
    collocations: set[int]
    """Those that may become cues, and nothing more."""
    phrases: list[int]
    """Frequent runs that the engine reads by rule: tokens that it parts, and phrases that it gives a value."""


def gather_vocabulary(
    corpus: Corpus, rules: Interpreter, min_count: int, asked: Collection[str], passages: PassageReader
) -> Vocabulary:
    read, reader = read_corpus(corpus, rules, passages), rules.scorer.reader
    meanings = reader.meanings
    levels = count_ngrams(read, min_count, asked)
    candidates = Candidates(read.units, meanings, min_count)
    frequent = np.flatnonzero(corpus.counts >= min_count).tolist()
    glued = [unit for unit in frequent if reader.table[corpus.words[unit]].parts]
    words = {corpus.words[unit] for unit in glued} | {text for level in levels for text in candidates.coinages(level)}
    # As an entry, a word with a part that rules read would hide that part from them. A cue hides nothing.
    pairs = {word for word in words if not meanings.fixed.isdisjoint(part.text for part in reader.table[word].parts)}
    pairs = (pairs | (set(candidates.collocations(levels[0])) - words)).difference(asked)
    units = join_phrases(read, levels, (words | pairs).union(asked).__contains__)
    standing = np.rint(
        np.bincount(units.stream, minlength=len(units.words)) * (corpus.total_tokens / len(corpus.tokens))
    )
    frequencies = standing.astype(np.int64)
    frequencies[: len(corpus.words)] = np.maximum(frequencies[: len(corpus.words)], corpus.counts)
    single = len(read.units.words)
    is_frequent, is_opinion = (standing >= min_count).tolist(), (read.scores != 0).tolist()
    is_content, is_spelled = candidates.content.tolist(), candidates.spelled.tolist()
    chosen = [
        unit
        for unit, (word, frequency) in enumerate(zip(units.words, frequencies.tolist(), strict=True))
        if (is_frequent[unit] and word not in read.phrases and (unit >= single or is_spelled[unit] or is_picture(word)))
        or (frequency and (word in asked or word in meanings.words))
        or (unit < single and is_opinion[unit] and word not in read.phrases and meanings.is_decided(word))
    ]
    barred = {unit for unit in chosen if unit < single and not is_content[unit] and not is_picture(units.words[unit])}
    collocations = {unit for unit in chosen if units.words[unit] in pairs}
    made = [unit for unit, word in enumerate(read.units.words) if is_frequent[unit] and word in read.phrases]
    phrases = [unit for unit in dict.fromkeys(glued + made) if _is_short_phrase(units.words[unit])]
    return Vocabulary(read, units, frequencies, chosen, barred - collocations, collocations, phrases)
