"""A program at work: the one door to judging a word or a phrase, and to scoring a text."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from lexc.runtime.engine.weighing.case import Case
from lexc.runtime.engine.weighing.cswp_judge import CswpJudge
from lexc.runtime.engine.weighing.idioms import may_be_idiom
from lexc.runtime.engine.weighing.judge import Judge
from lexc.runtime.engine.weighing.mild import as_texts_read_them, at_full_strength
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.method import Method
from lexc.runtime.model.opinion import Opinion, TextScore
from lexc.runtime.model.program import Program, SynonymGroup
from lexc.runtime.text.script import normalize
from lexc.runtime.text.segmenter import UserDictionary, segmenter

if TYPE_CHECKING:
    from lexc.runtime.engine.categories.counting import Categorizer
    from lexc.runtime.engine.sentences.scoring import Scorer

_FEW_CHARACTERS = 5000
"""So many are read sooner than the machine code is loaded."""


class Interpreter:
    """Words must be normalized. `entries` gives a lexicon's, and is called only when a text is to be read."""

    def __init__(
        self,
        method: Method,
        program: Program,
        entries: Callable[[], Mapping[str, Entry]] = dict,
        corrected: Mapping[str, float] | None = None,
        dictionary: UserDictionary = (),
        synonyms: Iterable[SynonymGroup] = (),
    ) -> None:
        self.method, self._entries, self.dictionary = method, entries, dictionary
        self._corrected, self.synonyms = corrected, tuple(synonyms)
        self._is_starting = self._is_told = False
        synonyms = self.synonyms
        self.words = Judge(program, synonyms, corrected, dictionary) if method.weighs else CswpJudge(program, synonyms)
        """The judge of single words."""
        self.engine = self.words.engine
        self.engine.read_part = self._read_part

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process sets up its own."""
        program = self.engine.program
        return Interpreter, (self.method, program, self._entries, self._corrected, self.dictionary, self.synonyms)

    def judge(self, word: str) -> Entry:
        """Of a word or a phrase that has no entry."""
        found = self.examine(word)
        return self.finished(found if isinstance(found, Entry) else found.entry())

    def finished(self, entry: Entry) -> Entry:
        """As a lexicon holds it."""
        return at_full_strength(entry, self.engine.program) if self.method.weighs else entry

    def examine(self, word: str) -> Entry | Case:
        """As `judge`, but a word that is to be weighed stays open to more evidence."""
        phrase = self.composed(word)
        if phrase and not may_be_idiom(phrase, self.engine.program):
            return phrase
        found = self.words.examine(word, asked=True)
        if not phrase:
            return found
        return replace(found, is_phrase=True) if isinstance(found, Case) else phrase

    def composed(self, phrase: str) -> Entry | None:
        """What reading makes of a phrase. None for a single word, and for a listed one that reading leaves as it is."""
        if not self.method.weighs or len(phrase) < 2:
            return None
        if (listing := self.engine.program.words.get(phrase)) is None:
            return self.scorer.composed(phrase)
        if listing.decides or abs(listing.score) >= SENTIMENT_THRESHOLD:
            return None
        # 一般 is neutral among other words, and a verdict alone.
        found = self.scorer.composed(phrase) if self.scorer.is_scored_by_rule(phrase) else None
        return found if found and found.kind == "sentiment" else None

    @cached_property
    def scorer(self) -> "Scorer":
        from lexc.runtime.engine.sentences.reader import Reader
        from lexc.runtime.engine.sentences.scoring import Scorer

        self._is_starting = True
        entries = as_texts_read_them(self._entries(), self.engine.program)
        scorer = Scorer(Reader(self.words, entries, segmenter(self.dictionary)))
        self._is_starting = False
        return scorer

    def expect(self, texts: Sequence[str]) -> None:
        """Sets up no more than these texts repay. Whoever scores without saying this is taken to have many."""
        self._is_told = True
        if not self.expect_if_much(texts):
            self.scorer.reader.expect(normalize("\n".join(texts)))

    def expect_if_much(self, texts: Iterable[str]) -> bool:
        """Sets up in full, with machine code, if these texts or words are enough to repay it."""
        is_much = any(size > _FEW_CHARACTERS for size in accumulate(map(len, texts)))
        if is_much:
            self.scorer.reader.expect_much_text()
        return is_much

    @cached_property
    def score(self) -> Callable[[str], TextScore]:
        """Scores a text as it is given, and counts its categories."""
        self._expect_much_unless_told()
        return self.categorizer.score if self.engine.program.categories else self.scorer.score

    def score_many(self, texts: Sequence[str]) -> Iterator[TextScore]:
        self.expect(texts)
        return map(self.score, texts) if self.engine.program.categories else self.scorer.score_many(texts)

    @cached_property
    def opinions(self) -> Callable[[str], tuple[Opinion, ...]]:
        self._expect_much_unless_told()
        return self.scorer.opinions

    def _expect_much_unless_told(self) -> None:
        if not self._is_told:
            self.scorer.reader.expect_much_text()

    @cached_property
    def categorizer(self) -> "Categorizer":
        from lexc.runtime.engine.categories.counting import Categorizer

        return Categorizer(self.scorer)

    def _read_part(self, part: str) -> float | None:
        is_starting = self._is_starting or self.scorer.reader.is_starting
        return (self._stand_in if is_starting else self).scorer.reader.value_of_phrase(part)

    @cached_property
    def _stand_in(self) -> "Interpreter":
        """A reader starts by reading the lists' members, and a shape may ask for a part of one before it is ready."""
        program = self.engine.program
        other = Interpreter(self.method, program, self._entries, self._corrected, self.dictionary, self.synonyms)
        other.engine.read_part = lambda part: None
        return other
