"""Which of a corpus's words and runs could be terms. 数据中台 could; 数据中 and 建设数据 could not."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from lexc.runtime.building.vectors.general import general_vectors
from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.model.program import FUNCTION_WORDS, OPERATORS, Program
from lexc.runtime.text.script import HAN, is_han
from lexc.runtime.text.segmenter import UserDictionary, segmenter
from lexc.runtime.text.tags import is_functional

_KNOWN = {name: frozenset(words.split()) for name, words in knowledge("terms").items()}
COORDINATORS, NAME_ENDINGS = _KNOWN["coordinators"], _KNOWN["name_endings"]
_PARTICLES, _AFFIXES, _PHRASE_TAGS = _KNOWN["particles"], _KNOWN["affixes"], _KNOWN["phrase_tags"]
_NEVER_FIRST, _NEVER_LAST = _KNOWN["never_first"], _KNOWN["never_last"] | NAME_ENDINGS
_is_spelled = re.compile(rf"[{HAN}a-z0-9]*[{HAN}a-z][{HAN}a-z0-9]*").fullmatch
_syllables = re.compile(r"[a-z0-9]{1,3}|.").findall
_LONGEST_TOKEN, _MOST_WORDS = 24, 3

Part = tuple[str, str]
"""A word and its tag."""


class TermTuning(NamedTuple):
    min_count: int
    longest: int
    least_cohesion: float
    word_cohesion: float
    grammatical: tuple[str, ...]
    dictionary: UserDictionary


def grammatical_words(program: Program) -> tuple[str, ...]:
    return tuple(sorted({word for name in (*OPERATORS, FUNCTION_WORDS) for word in program.members(name)}))


def is_joinable(token: str) -> bool:
    return len(token) <= _LONGEST_TOKEN and token not in _PARTICLES and bool(_is_spelled(token))


def find_terms(counts: Mapping[str, int], tokens: frozenset[str], size: int, tuning: TermTuning) -> dict[str, float]:
    """Each term with its cohesion, in code-point order. `counts` has the `tokens` and their frequent runs."""
    general, own = general_vectors(), {word for word, frequency, _ in tuning.dictionary if frequency != 0}
    terms = {text: tuning.word_cohesion for text in counts if text in general or text in own}
    new = {
        text: tuning.word_cohesion if text in tokens else _cohesion(text, counts, size)
        for text, count in counts.items()
        if count >= tuning.min_count and text not in terms and len(text) > 1
        if text in tokens or len(_syllables(text)) <= tuning.longest
    }
    cohesive = [text for text, cohesion in new.items() if cohesion >= _least_cohesion(text, tuning)]
    grammatical = frozenset(tuning.grammatical)
    for text, parts in zip(cohesive, _parts(cohesive, tuning.dictionary), strict=True):
        if _is_term(parts, grammatical):
            terms[text] = new[text]
    return dict(sorted(terms.items()))


def _least_cohesion(text: str, tuning: TermTuning) -> float:
    """A lone character has so many other uses that it seldom seems to belong: 大数据."""
    return tuning.least_cohesion / 2 if len(text) == 3 else tuning.least_cohesion


def _cohesion(text: str, counts: Mapping[str, int], size: int) -> float:
    """Normalised mutual information across its weakest joint: 0 by chance, and 1 if the two sides never part."""
    apart = max(counts.get(text[:at], 0) * counts.get(text[at:], 0) for at in range(1, len(text)))
    return min(math.log(counts[text] * size / max(apart, 1)) / math.log((size + 1) / counts[text]), 1.0)


def _parts(texts: Sequence[str], dictionary: UserDictionary) -> Iterator[list[Part]]:
    """The dictionary's words in each text. Two lone characters that make a general word are one part: 中台."""
    general = general_vectors()
    tagged = segmenter(dictionary).tag("\n".join(texts), False)
    for is_break, group in groupby(tagged, lambda part: part[0] == "\n"):
        parts: list[Part] = []
        for word, tag in () if is_break else group:
            if parts and len(parts[-1][0]) == len(word) == 1 and parts[-1][0] + word in general:
                parts[-1] = parts[-1][0] + word, ""
            else:
                parts.append((word, tag))
        if parts:
            yield parts


def _is_term(parts: Sequence[Part], grammatical: frozenset[str]) -> bool:
    words = [word for word, _ in parts]
    if len(words) == 1:
        return True
    if words[0] in _NEVER_FIRST or words[-1] in _NEVER_LAST or sum(len(word) > 1 for word in words) > _MOST_WORDS:
        return False
    # Among lone characters, one in the middle is a morpheme, whatever it is elsewhere: 线上化, 东数西算.
    if all(len(word) == 1 for word in words) and COORDINATORS.isdisjoint(words):
        parts = parts[0], parts[-1]
    return not any(
        word in grammatical or tag in _PHRASE_TAGS or is_functional(word, tag)
        for word, tag in parts
        if is_han(word) and word not in _AFFIXES
    )
