"""Asks the engine whether a term is negated: an opinion is put in its place, and the phrase rules read the clause."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from lexc.runtime.engine.categories.passage import Passage
from lexc.runtime.engine.sentences.places import Span
from lexc.runtime.engine.sentences.reader import Reader
from lexc.runtime.engine.weighing.judge import Judge
from lexc.runtime.engine.words.engine import polar_score
from lexc.runtime.model.categories import CATEGORY_TERM
from lexc.runtime.model.evidence import sign
from lexc.runtime.model.program import NEGATOR, Listing, Program
from lexc.runtime.model.sentence_rules import OPINIONS, PHRASE, SentenceRule

# No normalized text has capitals.
_STAND_INS = {1: "PRAISE", -1: "BLAME"}
_SIDES = {word: side for side, word in _STAND_INS.items()}
_REMEMBERED = 50_000
_REACH = 64
"""In characters. It keeps the time linear in a text with no punctuation."""


class Negation:
    """It knows no corpus, so a count is the same in every build of the rules."""

    def __init__(self, program: Program, segmenter: Any) -> None:
        self._program, self._segmenter = program, segmenter
        self._negators = program.members(NEGATOR)
        self._find_negator = re.compile("|".join(map(re.escape, self._negators)) or "(?!)").search
        self._reversals = lru_cache(_REMEMBERED)(self._read)

    def negated(self, passage: Passage, spans: Sequence[Span]) -> Iterator[bool]:
        """For each of the spans, which are in order and apart. Those of a clause are read together, as a list is."""
        for (left, right), group in groupby(spans, lambda span: passage.clause_around(*span)):
            inside = list(group)
            left, right = max(left, inside[0][0] - _REACH), min(right, inside[-1][1] + _REACH)
            sides = [sign(polar_score(passage.text[start:end], self._program)) for start, end in inside]
            # 影响 or 失去 reverses praise, but only a negator denies a thing that has no side.
            has_negator = self._find_negator(passage.text, left, right) is not None
            if not (has_negator or any(sides)):
                yield from [False] * len(inside)
                continue
            tokens = []
            for (start, end), side in zip(inside, sides, strict=True):
                tokens += [*passage.tokens_in(left, start), _STAND_INS[side or 1]]
                left = end
            reversals = self._reversals((*tokens, *passage.tokens_in(left, right)))
            yield from (found and (has_negator or side != 0) for found, side in zip(reversals, sides, strict=True))

    def fused(self, terms: Iterable[str]) -> Iterator[tuple[str, str]]:
        """The words, such as 不如意, in which the segmenter keeps a negator and a term together. Each with its term."""
        short = [negator for negator in self._negators if len(negator) == 1]
        pairs = ((negator + term, term) for term in terms for negator in short)
        return (pair for pair in pairs if len(pair[1]) > 1 and self._segmenter.cut(pair[0]) == [pair[0]])

    def _read(self, tokens: tuple[str, ...]) -> list[bool]:
        reading = self._reader.read([token for token in tokens if token != " "])
        denied = {phrase.first for phrase in reading.phrases() if phrase.end - phrase.first == 1 and not phrase.factor}
        stand_ins = ((at, unit.text) for at, unit in enumerate(reading.units) if unit.text in _SIDES)
        return [at in denied or reading.values[at] * _SIDES[word] < 0 for at, word in stand_ins]

    @cached_property
    def _reader(self) -> Reader:
        program = self._program
        stand_ins = (Listing((word,), side / 2, True, "") for word, side in _SIDES.items())
        program = replace(
            program,
            lists=program.lists | {CATEGORY_TERM: dict.fromkeys(_SIDES, 1.0)},
            listings=(*program.listings, *stand_ins),
            rules=tuple(replace(rule, one_word=True) for rule in program.rules),
            sentence_rules=tuple(filter(_keeps_opinions, program.sentence_rules)),
        )
        return Reader(Judge(program, (), None, ()), {}, self._segmenter)


def _keeps_opinions(rule: SentenceRule) -> bool:
    """A rule that silences an opinion, or scores it anew, would hide whether it is negated."""
    if rule.kind != "phrase":
        return rule.kind == "split"
    if rule.source is not None:
        return rule.factor != 0
    taken = (step.over if step.kind == "gap" else step.names for step in rule.pattern[slice(*rule.focus)])
    return bool(rule.becomes) or all({*OPINIONS, PHRASE}.isdisjoint(names) for names in taken)
