"""The default judgement of one word: what decides it, or else what is listed, or else the weighed evidence."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from lexc.runtime.engine.weighing.case import Case, Weighed, weigh
from lexc.runtime.engine.weighing.idioms import IDIOM_LENGTH
from lexc.runtime.engine.weighing.morphemes import read_morphemes
from lexc.runtime.engine.weighing.names import name_evidence
from lexc.runtime.engine.weighing.parts import listed_parts
from lexc.runtime.engine.weighing.synonyms import Thesaurus
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD, Engine, polar_score
from lexc.runtime.model.entry import Entry, make_entry
from lexc.runtime.model.evidence import Evidence, clamp
from lexc.runtime.model.numbers import Numbers
from lexc.runtime.model.program import LONGEST_WORD, NEGATIVE, POSITIVE, Listing, Program, SynonymGroup, unanchored
from lexc.runtime.text.script import is_han
from lexc.runtime.text.segmenter import UserDictionary, segmenter
from lexc.runtime.text.tags import IDIOM_TAGS, NAME_TAGS, NOUN_TAGS, SET_PHRASE_TAGS, is_functional


class Judge:
    """Words must be normalized."""

    def __init__(
        self,
        program: Program,
        synonyms: Iterable[SynonymGroup] = (),
        corrected: Mapping[str, float] | None = None,
        dictionary: UserDictionary = (),
    ) -> None:
        self.engine = Engine(program, corrected)
        self._numbers, self._dictionary = program.tuned, dictionary
        self._thesaurus = Thesaurus((*program.thesaurus, *synonyms))

    def judge(self, word: str) -> Entry:
        found = self.examine(word, asked=True)
        return found if isinstance(found, Entry) else found.entry()

    def sentiment(self, word: str) -> Entry | None:
        """The word's entry if it is a sentiment word, which is quicker to learn than why it is not."""
        found = self.examine(word)
        if isinstance(found, Entry):
            return found if found.kind == "sentiment" else None
        return found.entry() if found.verdict().polar else None

    def in_running_text(self, word: str, segmenter: Any, is_guess: bool) -> Entry | None:
        """The entry of an unlisted token, if it is a sentiment word. Most are names and things, so this is strict."""
        is_telling = not is_guess and (self._has_telling_morpheme(word) or word in self._thesaurus)
        if not (is_telling or self.engine.leans_clearly(word)):
            return None if is_guess else self._as_set_phrase(word, segmenter)
        entry = self.sentiment(word)
        if entry and entry.decided_by != "rule":
            tags = segmenter.tag(word)
            if any(tag in NAME_TAGS or is_functional(piece, tag) for piece, tag in tags):
                return None
            # One character is little to go on.
            if entry.confidence < self._numbers.sure_unlisted and (len(word) == 1 or tags[0][1] in NOUN_TAGS):
                return None
        return entry

    def _has_telling_morpheme(self, word: str) -> bool:
        telling = self._telling
        return not telling.keys().isdisjoint(word) and any(text in word for c in word for text in telling.get(c, ()))

    def _as_set_phrase(self, word: str, segmenter: Any) -> Entry | None:
        """An idiom says much with mild characters, and a dictionary token such as 怕麻烦 hides a listed word."""
        if not 2 < len(word) <= IDIOM_LENGTH or self._numbers.sure_idiom == 1:
            return None
        holds_opinion = any(polar_score(part, self.engine.program) for part in (word[:2], word[-2:]))
        if not (holds_opinion or len(word) == IDIOM_LENGTH):
            return None
        tag = segmenter.tag(word)[0][1]
        entry = self.sentiment(word) if tag in (SET_PHRASE_TAGS if holds_opinion else IDIOM_TAGS) else None
        return entry if entry and entry.confidence >= self._numbers.sure_idiom else None

    @cached_property
    def _telling(self) -> dict[str, list[str]]:
        """The morphemes that make a token worth weighing, by their last character."""
        program = self.engine.program
        found: dict[str, list[str]] = {}
        for text, weight in (pair for name in (POSITIVE, NEGATIVE) for pair in program.members(name).items()):
            if weight >= program.tuned.telling_morpheme:
                found.setdefault(unanchored(text)[-1], []).append(unanchored(text))
        return found

    def examine(self, word: str, asked: bool = False) -> Entry | Case:
        """The entry of a word that is decided or listed. Any other word is a case, open to more evidence."""
        numbers = self._numbers
        if decision := self.engine.decision(word):
            return make_entry(word, decision.value, "sentiment" if decision.value else "neutral", 1.0, [decision])
        if listing := self.engine.program.words.get(word):
            return listed_entry(word, listing, numbers)
        if len(word) > LONGEST_WORD:
            return Case(word, numbers, ())
        rule = self.engine.rule_lean(word)
        if rule and not rule.value:
            return make_entry(word, 0.0, "neutral", numbers.neutral_rule_confidence, [rule])
        pieces = [weigh(rule, (numbers.rule_direction, numbers.rule_charge))] if rule else []
        # A rule that speaks clearly has accounted for the morphemes and parts: 不太满意 owes nothing more to 满意.
        composed = rule.value if rule and abs(rule.value) >= SENTIMENT_THRESHOLD else 0.0
        if not composed:
            pieces += self._morphemes(word) + self._parts(word)
            # Running text has its own tags, which know the word's context.
            pieces += name_evidence(word, segmenter(self._dictionary), self.engine.program) if asked and pieces else []
        return Case(word, numbers, (*pieces, *self._synonyms(word)), composed, asked)

    def _morphemes(self, word: str) -> list[Weighed]:
        reading = read_morphemes(self.engine.scan(word), self._numbers)
        if not (reading.support or reading.charge):
            return []
        evidence = Evidence("morphemes", math.tanh(reading.direction / 2), support=reading.support)
        charge = reading.charge + self._numbers.written_morpheme_charge * reading.written
        return [Weighed(evidence, reading.direction, charge, reading.written)]

    def _parts(self, word: str) -> list[Weighed]:
        if not (len(word) > 2 and is_han(word) and (parts := listed_parts(word, self.engine))):
            return []
        numbers, total = self._numbers, sum(score for _, score in parts)
        charge = numbers.neutral_part_charge * sum(not score for _, score in parts)
        evidence = Evidence("parts", clamp(total), support=tuple(parts))
        return [weigh(evidence, (numbers.parts_direction, numbers.parts_charge), charge)]

    def _synonyms(self, word: str) -> list[Weighed]:
        if word not in self._thesaurus:
            return []
        listed = self.engine.program.words
        votes = [(other, listed[other].score) for other in self._thesaurus.synonyms(word) if other in listed]
        votes += [(f"not {other}", -listed[other].score) for other in self._thesaurus.antonyms(word) if other in listed]
        if not votes:
            return []
        numbers = self._numbers
        voters = len(votes) + numbers.silent_synonyms
        # A group that mixes the sides holds antonyms or several senses, and so says little.
        total, size = sum(score for _, score in votes), sum(abs(score) for _, score in votes)
        value = total / voters * abs(total) / size if size else 0.0
        neutral = sum(abs(score) < SENTIMENT_THRESHOLD for _, score in votes) / voters
        evidence = Evidence("synonyms", value, support=tuple(votes))
        charge = numbers.neutral_synonyms_charge * neutral
        return [weigh(evidence, (numbers.synonyms_direction, numbers.synonyms_charge), charge)]


def listed_entry(word: str, listing: Listing, numbers: Numbers) -> Entry:
    """The entry of a `word ... ~>` line."""
    size = abs(listing.score)
    polar = size >= SENTIMENT_THRESHOLD
    if polar:
        confidence = numbers.clear_confidence if size >= numbers.clear_strength else numbers.faint_confidence
    else:
        confidence = numbers.connotation_confidence if size else numbers.neutral_confidence
    evidence = (Evidence("word", listing.score, place=listing.place_of(word)),)
    return Entry(
        word,
        listing.score,
        "sentiment" if polar else "neutral",
        confidence,
        0,
        "",
        "word",
        evidence,
        listing.score if polar else 0.0,
    )
