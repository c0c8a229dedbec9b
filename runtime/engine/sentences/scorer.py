"""Scores a text: walks its words, and applies negation, degree and contrast."""

from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from lexc.runtime.engine.sentences.phrases import LONGEST_FRAME, asks, longest_term
from lexc.runtime.engine.sentences.terms import (
    CONCESSION,
    CONTRAST,
    CUE,
    DEGREE,
    DEGREE_AFTER,
    END_OF_TEXT,
    ENDS,
    NEGATOR,
    SENTENCE_END,
    SENTIMENT,
    SUPPOSITION,
    Term,
    Terms,
)
from lexc.runtime.model.opinion import DIGITS, Match, TextScore
from lexc.runtime.text.script import normalize

_NEGATION_REACH, _CUE_NEGATION_REACH, _DEGREE_REACH = 4, 2, 2
"""In tokens."""
_NEGATED_PRAISE, _NEGATED_BLAME = -1.1, -0.3
"""不干净 is a full complaint, and 不脏 is faint praise."""
_CUE_WEIGHT = 0.8
_STRONGEST_DEGREE = 2.0
_BEFORE_CONTRAST, _AFTER_CONTRAST = 0.4, 1.1
_UNASSERTED = 0.5
"""For a clause that concedes or supposes."""
_DAMPING = 0.5
"""Keeps one mild word from giving a text the score of many strong ones."""
_SPACES = frozenset(" \u3000\t\u00a0\u200b")
_FAR = -100
_END_MARKS = [END_OF_TEXT] * LONGEST_FRAME


class _Found(NamedTuple):
    first: int
    last: int
    score: float
    value: float
    kind: str
    modifiers: tuple[str, ...]


class Scorer:
    def __init__(self, terms: Terms, cut: Callable[[str], list[str]]) -> None:
        self._terms, self._cut = terms, cut

    def score(self, text: str) -> TextScore:
        if not text or text.isspace():
            return TextScore(text, None, 0, 0, 0, self.matches)
        return TextScore(text, *self._walk(self._line(normalize(text)), None), self.matches)

    def matches(self, text: str) -> tuple[Match, ...]:
        normal = normalize(text)
        line = self._line(normal)
        found: list[_Found] = []
        self._walk(line, found)
        offsets = [offset for offset, character in enumerate(normal) if character not in _SPACES]
        edges = list(accumulate((len(term.text) for term in line), initial=0))
        spans = ((offsets[edges[match.first]], offsets[edges[match.last + 1] - 1] + 1, match) for match in found)
        return tuple(
            Match(
                text[start:end], start, end, m.score, round(m.value, DIGITS), m.kind, tuple(filter(None, m.modifiers))
            )
            for start, end, m in spans
        )

    def _line(self, normal: str) -> list[Term]:
        tokens, terms = self._cut(normal), self._terms
        if not _SPACES.isdisjoint(tokens):
            tokens = [token for token in tokens if token not in _SPACES]
        return [*map(terms.__getitem__, tokens), *_END_MARKS]

    def _walk(self, line: list[Term], found: list[_Found] | None) -> tuple[float, int, int, int]:
        """The score, and the counts of positive, negative and all words.

        Scoring spends its time in this loop, so its state lives in local variables.
        """
        terms = self._terms
        open_ended = terms.open_ended
        words = len(line) - len(_END_MARKS)
        total = size = sentence = sentence_size = latest = 0.0
        positive = negative = sentence_start = 0
        negated = graded = matched = _FAR
        degree = scale = stress = 1.0
        negator = grader = framer = stresser = ""
        last = -1
        following = line[0]
        while True:
            at = last = last + 1
            term, following = following, line[at + 1]
            if (
                (term.followers and following.initial in term.followers)
                or term.split
                or (
                    term.opens
                    and term.opens
                    & (
                        open_ended
                        | following.closes
                        | line[at + 2].closes
                        | line[at + 3].closes
                        | line[at + 4].closes
                        | line[at + 5].closes
                    )
                )
            ):
                term, last = longest_term(terms, line, at)
                following = line[last + 1]
            role = term.role
            if not role:
                continue
            if role == CUE:
                # 没人打扫 is no praise for negating a negative cue.
                flipped = at - negated <= _CUE_NEGATION_REACH and term.score > 0
                value = term.score * scale * (-_CUE_WEIGHT if flipped else _CUE_WEIGHT)
                sentence += value
                sentence_size += value if value > 0 else -value
                if found is not None:
                    found.append(_Found(at, last, term.score, value, "cue", (negator * flipped, framer, stresser)))
                continue
            if role <= SENTENCE_END:
                if role == SENTENCE_END:
                    total, size = total + sentence, size + sentence_size
                    if term is END_OF_TEXT:
                        return round(total / (size + _DAMPING), DIGITS) + 0.0, positive, negative, words
                    sentence = sentence_size = 0.0
                    stress, stresser, sentence_start = 1.0, "", len(found or ())
                words -= 1
                negated = graded = _FAR
                scale, framer = stress, ""
                continue
            if role == CONTRAST:
                sentence, sentence_size = sentence * _BEFORE_CONTRAST, sentence_size * _BEFORE_CONTRAST
                scale = stress = _AFTER_CONTRAST
                negated, framer, stresser = _FAR, "", term.text
                _rescale(found, sentence_start, _BEFORE_CONTRAST, term.text)
            if role == SENTIMENT or (term.score and not _is_operator(role, following)):
                if following.role == NEGATOR and asks(terms, line, at, last):
                    last += 2
                    following = line[last + 1]
                    continue
                flipped, scaled = at - negated <= _NEGATION_REACH, at - graded <= _DEGREE_REACH
                latest = term.score * scale * degree if scaled else term.score * scale
                if flipped:
                    latest *= _NEGATED_PRAISE if term.score > 0 else _NEGATED_BLAME
                sentence += latest
                if latest > 0:
                    positive, sentence_size = positive + 1, sentence_size + latest
                else:
                    negative, sentence_size = negative + 1, sentence_size - latest
                if found is not None:
                    modifiers = negator * flipped, grader * scaled, framer, stresser
                    found.append(_Found(at, last, term.score, latest, "sentiment", modifiers))
                negated = graded = _FAR
                matched = last
            elif role == NEGATOR:
                # A second negator close behind the first cancels it.
                negated, negator = _FAR if at - negated <= _CUE_NEGATION_REACH else last, term.text
            elif at - matched == 1 and (role == DEGREE_AFTER or (role == DEGREE and following.role in ENDS)):
                sentence += latest * (term.weight - 1)
                sentence_size += abs(latest * term.weight) - abs(latest)
                _rescale(found, -1, term.weight, term.text)
            elif role == DEGREE:
                weight = term.weight
                if at - negated <= _NEGATION_REACH:
                    # 不是很好 is milder than 不好, where 很不好 is stronger.
                    negated, weight = last, 1 / weight if weight > 1 else weight
                degree = min(weight * degree if at - graded == 1 else weight, _STRONGEST_DEGREE)
                graded, grader = last, term.text
            elif role in (CONCESSION, SUPPOSITION):
                scale, framer = stress * _UNASSERTED, term.text


def _is_operator(role: int, following: Term) -> bool:
    """Whether a sentiment word only modifies here: 好 does in 好难吃, and 希望 does not in 充满希望."""
    if role == SUPPOSITION:
        return following.role not in ENDS
    return role != CONTRAST and following.role in (SENTIMENT, DEGREE, NEGATOR)


def _rescale(found: list[_Found] | None, first: int, factor: float, modifier: str) -> None:
    if found:
        found[first:] = [m._replace(value=m.value * factor, modifiers=(*m.modifiers, modifier)) for m in found[first:]]
