"""Morphemes and exceptions that the rules lack. Each is tried on the words before it is proposed."""

import math
from collections.abc import Iterator, Mapping
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from lexc.runtime.engine.interpreter import Interpreter
from lexc.runtime.engine.sentences.meanings import COMPOSED, WordJudge
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.evidence import sign
from lexc.runtime.model.program import NEGATIVE, NEGATOR, NEVER_OVERTURNED, OPAQUE, POSITIVE, PRIVATIVE, Program
from lexc.runtime.text.script import is_han
from lexc.workbench.evaluation import SIDES
from lexc.workbench.review.decisions import Decision
from lexc.workbench.review.doubts import disagreements
from lexc.workbench.review.pasting import pasted
from lexc.workbench.review.spelling import comment, fits_a_rule_file, spelled
from lexc.workbench.review.survey import Lean, Survey

_LISTS = {1: POSITIVE, -1: NEGATIVE}
_LEAST_DECISIONS, _LEAST_CORPUS_WORDS = 2, 3
_AGREEMENT = 0.75
_EXCEPTION_SURPRISE, _PAST_SMALL_COMPLAINTS = 3.0, 0.6
_WORDS_NAMED = 8


class Suggestion(NamedTuple):
    lines: list[str]
    grounds: str
    changes: dict[int, list[str]]
    """The words that would move to each side, most frequent first."""

    def __str__(self) -> str:
        effects = [comment(f"Would make {SIDES[side]}: {' '.join(words)}") for side, words in self.changes.items()]
        return "\n".join([comment(self.grounds), *effects, *self.lines])


class _Edit(NamedTuple):
    text: str
    grounds: str
    joins: str = ""
    leaves: str = ""
    """With neither a list to join nor one to leave, the edit makes the word neutral."""

    def lines(self) -> list[str]:
        text = spelled(self.text)
        lines = [f"list {self.leaves} -= {text}"] if self.leaves else []
        if self.joins:
            lines.append(f"opaque {text}" if self.joins == OPAQUE else f"list {self.joins} += {text}")
        return lines or [f"word {text} -> 0"]


def suggest(lexicon: Lexicon, survey: Survey | None, decisions: Mapping[str, Decision], most: int) -> list[Suggestion]:
    """What review decisions point to comes first; then the corpus's morphemes and exceptions, by turns."""
    adviser = _Adviser(lexicon, survey, decisions)
    from_corpus = zip_longest(adviser.tried(adviser.corpus_morphemes()), adviser.tried(adviser.corpus_exceptions()))
    found = chain(adviser.tried(adviser.from_decisions()), filter(None, chain.from_iterable(from_corpus)))
    return list(islice(found, most))


def _side(entry: Entry | None) -> int:
    return sign(entry.score) if entry and entry.kind == "sentiment" else 0


class _Adviser:
    def __init__(self, lexicon: Lexicon, survey: Survey | None, decisions: Mapping[str, Decision]) -> None:
        self._lexicon, self._survey, self._entries = lexicon, survey, lexicon.by_normal_form
        self._decided = {
            word: sign(d.score or 0)
            for word, d in decisions.items()
            if d.decides or abs(d.score or 0) >= SENTIMENT_THRESHOLD
        }
        self._program = pasted(lexicon.program, (decision.line() for decision in decisions.values()), decisions)
        self._judge = self._judge_by(self._program)
        self._leans: Mapping[str, Lean] = survey.leans if survey else {}
        self._frequencies = survey.frequencies if survey else {w: e.frequency for w, e in self._entries.items()}
        words = {*self._entries, *self._decided, *(set(survey.examined) - survey.unfit if survey else ())}
        self._holders: dict[str, list[str]] = {}
        for word in sorted(words, key=lambda word: (-self._frequencies.get(word, 0), word)):
            for character in dict.fromkeys(word):
                self._holders.setdefault(character, []).append(word)
        self._operators = {*self._program.members(PRIVATIVE), *self._program.members(NEGATOR)}
        self._proposed: set[str] = set()

    def _judge_by(self, program: Program) -> WordJudge:
        return Interpreter(self._lexicon.method, program).words

    def from_decisions(self) -> Iterator[_Edit]:
        program = self._program
        open_lines = (replace(s, words=tuple(w for w in s.words if w not in self._decided)) for s in program.listings)
        unaided = self._judge_by(replace(program, listings=tuple(open_lines)))
        wrong = {word: side for word, side in self._decided.items() if _side(unaided.sentiment(word)) != side}
        for morpheme in sorted({character for word in wrong for character in word}):
            votes = {word: self._decided[word] for word in self._plain_holders(morpheme) if word in self._decided}
            for side in (1, -1, 0):
                voters = [word for word, vote in votes.items() if vote == side]
                if len(voters) >= max(_LEAST_DECISIONS, _AGREEMENT * len(votes)) and wrong.keys() & voters:
                    yield from self._morpheme(morpheme, side, f"You marked {_some(voters)} as {SIDES[side]}.")
        for word, side in wrong.items():
            if not side and len(word) > 1 and word not in program.members(OPAQUE):
                grounds = f"You marked {word} as neutral, but its morphemes still count inside longer words."
                yield _Edit(word, grounds, joins=OPAQUE)

    def corpus_morphemes(self) -> Iterator[_Edit]:
        """Characters whose words lean one way so consistently that the character is the likely cause."""
        ranked = []
        for morpheme in self._holders.keys() - (self._survey.unfit if self._survey else set()):
            leans = {word: self._leans[word] for word in self._plain_holders(morpheme) if word in self._leans}
            side = sign(sum(lean.surprise for lean in leans.values()))
            voters = [word for word, lean in leans.items() if lean.is_clear and sign(lean.value) == side]
            # One word, and the longer words that are built on it, make one witness.
            voters = [word for word in voters if not any(len(o) > 1 and o != word and o in word for o in voters)]
            agreeing = sum(sign(lean.value) == side for lean in leans.values())
            # Where only cues lean, the character marks a topic and not a sentiment.
            evaluative = 2 * sum(_side(self._entries.get(word)) == side for word in voters) >= len(voters)
            is_consistent = len(voters) >= _LEAST_CORPUS_WORDS and agreeing >= _AGREEMENT * len(leans)
            if is_consistent and evaluative and self._listed_words_agree(morpheme, side):
                strength = abs(sum(lean.surprise for lean in leans.values())) / math.sqrt(len(leans))
                ranked.append((-strength, morpheme, side, voters))
        for _, morpheme, side, voters in sorted(ranked):
            yield from self._morpheme(morpheme, side, f"In the corpus, {_some(voters)} lean {SIDES[side]}.")

    def _listed_words_agree(self, morpheme: str, side: int) -> bool:
        """Guests complain of 噪音 and 隔音, but 音乐 and 发音 show that 音 itself blames nothing."""
        listed = self._program.words.items()
        scores = [line.score for word, line in listed if morpheme in word and self._operators.isdisjoint(word)]
        return sum(score * side >= SENTIMENT_THRESHOLD for score in scores) >= _AGREEMENT * len(scores)

    def corpus_exceptions(self) -> Iterator[_Edit]:
        for word, found in disagreements(self._lexicon, self._survey).items():
            listing = self._program.words.get(word)
            decided = (listing is not None and listing.decides) or word in self._program.members(NEVER_OVERTURNED)
            beyond_chance = word not in self._leans or abs(self._leans[word].surprise) >= _EXCEPTION_SURPRISE
            # Content customers make small complaints, so a negative word among positive texts proves little.
            telling = beyond_chance and not 0 < found.lean.value < _PAST_SMALL_COMPLAINTS
            # A phrase follows its words, and a line for it would hide them from the rules.
            is_word = found.entry.kind == "sentiment" and found.entry.decided_by != COMPOSED
            if is_word and telling and not decided and fits_a_rule_file(word):
                source, side = found.rules.place or f"its {found.rules.source}", sign(found.rules.value)
                yield _Edit(word, f"{word} is {SIDES[side]} by {source}, but leans {SIDES[-side]} here: {found.lean}.")

    def tried(self, edits: Iterator[_Edit]) -> Iterator[Suggestion]:
        for edit in edits:
            if edit.text not in self._proposed and (changes := self._changes(edit)) and self._borne_out(changes):
                self._proposed.add(edit.text)
                yield Suggestion(edit.lines(), edit.grounds, changes)

    def _changes(self, edit: _Edit) -> dict[int, list[str]]:
        judge = self._judge_by(pasted(self._program, edit.lines(), [edit.text]))
        changes: dict[int, list[str]] = {}
        for word in self._holders.get(edit.text[0], ()):
            if edit.text in word and word not in self._decided:
                side = _side(judge.sentiment(word))
                if side not in (_side(self._judge.sentiment(word)), _side(self._entries.get(word))):
                    changes.setdefault(side, []).append(word)
        # A morpheme that moves no word but itself is no generalisation.
        idle = (edit.joins or edit.leaves) and [*chain(*changes.values())] == [edit.text]
        return {} if idle else changes

    def _borne_out(self, changes: dict[int, list[str]]) -> bool:
        """False if the corpus clearly puts a word on the other side from where the edit would."""
        leans = ((side, self._leans.get(word)) for side, words in changes.items() for word in words)
        return not any(lean and lean.is_clear and lean.value * side < 0 for side, lean in leans)

    def _plain_holders(self, morpheme: str) -> list[str]:
        """A negated word says nothing straightforward of its morphemes."""
        if not is_han(morpheme):
            return []
        return [word for word in self._holders[morpheme] if self._operators.isdisjoint(word)]

    def _morpheme(self, morpheme: str, side: int, grounds: str) -> Iterator[_Edit]:
        held = {name: self._program.members(name).get(morpheme) for name in _LISTS.values()}
        joins = _LISTS.get(side, "")
        leaves = next((name for name, weight in held.items() if weight and name != joins), "")
        if leaves or (joins and held[joins] != 1):
            yield _Edit(morpheme, grounds, joins, leaves)


def _some(words: list[str]) -> str:
    rest = len(words) - _WORDS_NAMED
    return " ".join(words[:_WORDS_NAMED]) + (f" and {rest} more" if rest > 0 else "")
