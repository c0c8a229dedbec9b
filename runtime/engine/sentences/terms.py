"""What each token or phrase means to the scorer, worked out once and remembered."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct

from lexc.runtime.engine.sentences.frames import Frames
from lexc.runtime.engine.words.engine import Engine
from lexc.runtime.model import program as names
from lexc.runtime.model.entry import Entry
from lexc.runtime.text.script import is_han
from lexc.runtime.text.tags import NAME_TAGS, NOUN_TAGS, is_functional

PLAIN, CUE, CLAUSE_END, SENTENCE_END, SENTIMENT = range(5)
NEGATOR, DOUBLE_NEGATOR, DEGREE, DEGREE_AFTER, CONTRAST, CONCESSION, SUPPOSITION = range(5, 12)
ENDS = (CLAUSE_END, SENTENCE_END)
_OPERATOR_LISTS = {
    names.SUPPOSITION: SUPPOSITION,
    names.CONCESSION: CONCESSION,
    names.CONTRAST: CONTRAST,
    names.DEGREE_AFTER: DEGREE_AFTER,
    names.DEGREE: DEGREE,
    names.NEGATOR: NEGATOR,
    names.DOUBLE_NEGATOR: DOUBLE_NEGATOR,
}
_SENTENCE_MARKS = frozenset("。！？!?；;\n\r…")
_SURE = 0.75
_LONGEST_OPERATOR = 3
_REMEMBERED_TERMS, _REMEMBERED_PHRASES = 200_000, 50_000


class Term(Struct, frozen=True, gc=False):
    text: str
    role: int
    score: float = 0.0
    """Of a word; an operator that is also a sentiment word has one too."""
    weight: float = 1.0
    """Of a degree word."""
    initial: str = ""
    followers: str = ""
    """The characters with which a longer entry or operator goes on from it."""
    opens: int = 0
    closes: int = 0
    """Bits of `Frames`."""
    cut: int = 0
    """Where the segmenter may have joined the start of a word to what precedes it, as in 不难/吃."""
    split: int = 0
    """Where to part a token that the segmenter guessed at, and that has a sentiment word at one end."""


END_OF_TEXT = Term("", SENTENCE_END)


class Terms(dict[str, Term]):
    """Threads may fill it at once, since each would store the same."""

    def __init__(
        self, entries: Mapping[str, Entry], judge: Callable[[str], Entry | None], engine: Engine, segmenter: Any
    ) -> None:
        super().__init__()
        self._entries, self._judge, self._engine, self._segmenter = entries, judge, engine, segmenter
        self._frames = Frames(engine.program)
        self.open_ended = self._frames.open_ended
        program = engine.program
        self._operators = {
            word: (role, weight)
            for name, role in _OPERATOR_LISTS.items()
            for word, weight in program.members(name).items()
        }
        self._function_words, self._opaque = program.members(names.FUNCTION_WORDS), program.members(names.OPAQUE)
        silenced = (word for line in program.listings if line.decides and not line.score for word in line.words)
        self.phrases = {word for word, entry in entries.items() if entry.kind != "neutral"}
        self.phrases.update(self._operators, silenced, self._opaque)
        self.followers: dict[str, str] = {}
        for word in self.phrases:
            for end in range(1, len(word)):
                if word[end] not in (known := self.followers.get(word[:end], "")):
                    self.followers[word[:end]] = known + word[end]
        self.composed = lru_cache(_REMEMBERED_PHRASES)(self._compose)

    def __missing__(self, token: str) -> Term:
        if len(self) >= _REMEMBERED_TERMS:
            self.clear()
        role, score, weight = self._meaning(token)
        cut = split = 0
        if len(token) > 1 and token not in self._operators and token not in self._opaque and is_han(token):
            guessed = token not in self.phrases and not self._segmenter.has_word(token)
            cut, split = self._cut(token, guessed), self._split(token) if guessed and not role else 0
        followers = self.followers.get(token, "") + (self.followers[token[cut:]] if cut else "")
        self[token] = term = Term(
            token, role, score, weight, token[0], followers, *self._frames.ends(token), cut, split
        )
        return term

    def _compose(self, phrase: str) -> float | None:
        """What a rule makes of a run of tokens, unless the run is an entry or a `word` line has spoken."""
        listed = phrase in self.phrases or phrase in self._engine.program.words
        firing = None if listed else self._engine.first_firing(phrase)
        return firing.evidence.value if firing else None

    def _meaning(self, token: str) -> tuple[int, float, float]:
        entry = self._entries.get(token)
        if token in self._operators:
            role, weight = self._operators[token]
            return role, entry.score if entry and entry.kind == "sentiment" else 0.0, weight
        if entry is None and token.isalnum():
            entry = self._unlisted(token)
        if entry and entry.kind != "neutral":
            return SENTIMENT if entry.kind == "sentiment" else CUE, entry.score, 1.0
        if not any(map(str.isalnum, token)):
            return CLAUSE_END if _SENTENCE_MARKS.isdisjoint(token) else SENTENCE_END, 0.0, 1.0
        return NEGATOR if self._negates(token) else PLAIN, 0.0, 1.0

    def _unlisted(self, token: str) -> Entry | None:
        entry = self._judge(token)
        if entry and entry.decided_by not in ("word", "rule"):
            tags = self._segmenter.tag(token)
            if any(tag in NAME_TAGS or is_functional(word, tag) for word, tag in tags):
                return None
            # Most nouns only name things, and one character is little to go on.
            if entry.confidence < _SURE and (len(token) == 1 or tags[0][1] in NOUN_TAGS):
                return None
        return entry

    def _negates(self, token: str) -> bool:
        """Whether the token is a negator with a function word or a degree word stuck to it, as 也不 and 不很 are."""
        for at in range(1, min(len(token), _LONGEST_OPERATOR + 1)):
            head, tail = token[:at], token[at:]
            if head in self._operators or tail in self._operators:
                for negator, other in ((head, tail), (tail, head)):
                    if self._role(negator) == NEGATOR and (
                        other in self._function_words or self._role(other) == DEGREE
                    ):
                        return token not in self._opaque
        return False

    def _cut(self, token: str, guessed: bool) -> int:
        for at in range(min(len(token) - 1, _LONGEST_OPERATOR), 0, -1):
            if token[at:] in self.followers and (guessed or self._role(token[:at]) in (NEGATOR, DEGREE)):
                return at
        return 0

    def _split(self, token: str) -> int:
        for at in range(1, min(len(token), names.LONGEST_WORD)):
            for half in (token[:at], token[at:]):
                if (entry := self._entries.get(half)) and entry.kind == "sentiment":
                    return 0 if any(tag in NAME_TAGS for _, tag in self._segmenter.tag(token)) else at
        return 0

    def _role(self, text: str) -> int:
        return self._operators.get(text, (PLAIN,))[0]
