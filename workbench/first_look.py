"""What an edit does to words and sentences by the rules alone, which can be told long before its build is done."""

from itertools import islice
from typing import NamedTuple

from lexc.runtime.building.build import Build
from lexc.runtime.building.edits import Edit, edit_between
from lexc.runtime.engine.interpreter import Interpreter
from lexc.runtime.engine.sentences.meanings import COMPOSED
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.program import Program
from lexc.runtime.text.script import normalize
from lexc.runtime.text.segmenter import segmenter
from lexc.workbench.sample import Sample

_WORDS_TRIED, _SENTENCES_TRIED, _SHOWN = 100, 100, 10
_NOTICEABLE = 0.01


class Move(NamedTuple):
    text: str
    old: float
    new: float


class FirstLook(NamedTuple):
    words: list[Move]
    sentences: list[Move]
    """The furthest moved first."""
    tried: int
    """How many sentences were read."""

    def described(self) -> str:
        lines = [*map(_line, self.words[:_SHOWN])]
        if self.sentences:
            lines += [f"  {len(self.sentences)} of the {self.tried} sentences tried:", *map(_line, self.shown)]
        return "\n".join(["A first look, by the rules alone:", *lines, ""]) if lines else ""

    @property
    def shown(self) -> list[Move]:
        return self.sentences[:_SHOWN]


class LastBuild:
    """Making one does the work that need not wait for an edit. `program` is as it was compiled."""

    def __init__(self, program: Program, lexicon: Lexicon, sample: Sample) -> None:
        self._program, self._lexicon, self.sample = program, lexicon, sample
        self._rules = lexicon.rules_alone
        used = (pair for pair in lexicon.by_normal_form.items() if pair[1].frequency and pair[1].decided_by != COMPOSED)
        # A cue such as 没有地毯 is several words, and to judge it as one would give a figure that no text gets.
        is_word = segmenter(self._rules.dictionary).has_word
        used = ((word, entry) for word, entry in used if entry.kind == "sentiment" or is_word(word))
        self._commonest = [word for word, _ in sorted(used, key=lambda pair: -pair[1].frequency)]
        if sample.normal:
            self._rules.scorer.reader.expect(None)

    def first_look(self, program: Program) -> FirstLook:
        edit = edit_between(self._program, program)
        if edit and not edit.triggers:
            return FirstLook([], [], 0)
        rules = Interpreter(self._lexicon.method, program, dictionary=self._rules.dictionary)
        sentences = [*dict.fromkeys(islice(self.sample.sentences_touched(edit), _SENTENCES_TRIED))]
        words = self._words(edit, rules) if edit else []
        return FirstLook(words, self._sentences(sentences, rules) if sentences else [], len(sentences))

    def _words(self, edit: Edit, rules: Interpreter) -> list[Move]:
        """Those that the edit names, and the corpus's commonest that it touches."""
        program = rules.engine.program
        named = sorted(word for word in edit.triggers if _listed(word, program) != _listed(word, self._program))
        tried = islice(dict.fromkeys([*named, *filter(edit.touches, self._commonest)]), _WORDS_TRIED)
        moves = (Move(word, _judged(word, self._rules), _judged(word, rules)) for word in tried)
        return [move for move in moves if move.old != move.new]

    def _sentences(self, sentences: list[str], rules: Interpreter) -> list[Move]:
        rules.scorer.reader.expect(normalize("\n".join(sentences)))
        old, new = ([one.score or 0.0 for one in side.scorer.score_many(sentences)] for side in (self._rules, rules))
        moves = [move for move in map(Move, sentences, old, new) if abs(move.new - move.old) >= _NOTICEABLE]
        return sorted(moves, key=lambda move: -abs(move.new - move.old))


class Series:
    """Gives a first look at each build that follows another with the same settings."""

    def __init__(self) -> None:
        self._running: Build | None = None
        self._last: tuple[Build, LastBuild] | None = None

    def starting(self, job: Build) -> str:
        self._running = job
        if self._last is None or self._last[0].settings != job.settings:
            return ""
        return self._last[1].first_look(job.program).described()

    def finished(self, lexicon: Lexicon) -> None:
        if job := self._running:
            sample = self._last[1].sample if self._last and self._last[0].corpus is job.corpus else Sample(job.settings)
            self._last = job, LastBuild(job.program, lexicon, sample)


def _judged(word: str, rules: Interpreter) -> float:
    return rules.finished(rules.words.judge(word)).score


def _listed(word: str, program: Program) -> float | None:
    return listing.score if (listing := program.words.get(word)) else None


def _line(move: Move) -> str:
    return f"  {move.old:+.2f} -> {move.new:+.2f}  {move.text}"
