"""What each token or phrase means to the scorer, worked out once and remembered."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from lexc.runtime.corpus.frames import Frames
from lexc.runtime.corpus.tags import NAME_TAGS, NOUN_TAGS, is_functional
from lexc.runtime.lexicon.entry import Entry
from lexc.runtime.rules import program as names
from lexc.runtime.rules.engine import Engine
from lexc.runtime.script import is_han

PLAIN, CUE, SENTIMENT, CLAUSE_END, SENTENCE_END = range(5)
NEGATOR, DOUBLE_NEGATOR, DEGREE, DEGREE_AFTER, CONTRAST, CONCESSION, SUPPOSITION = range(5, 12)
_OPERATOR_LISTS = {
    names.SUPPOSITION: SUPPOSITION,
    names.CONCESSION: CONCESSION,
    names.CONTRAST: CONTRAST,
    names.DEGREE_AFTER: DEGREE_AFTER,
    names.DEGREE: DEGREE,
    names.NEGATOR: NEGATOR,
    names.DOUBLE_NEGATOR: DOUBLE_NEGATOR,
}
_SENTENCE_ENDS = frozenset("。！？!?；;\n\r…")
_SURE = 0.75
_REMEMBERED_TERMS = 300_000


class Term(NamedTuple):
    role: int
    score: float
    """Of a word; an operator that is also a sentiment word has one too."""
    weight: float
    """Of a degree word."""
    grows: bool
    """Whether a longer entry or operator begins with it."""
    opens: int
    closes: int
    """Bits of `Frames`."""
    cut: int
    """Where the segmenter may have joined an operator to the start of another word, as in 不难/吃; else 0."""
    split: int
    """Where to part a token that the segmenter guessed at, and that has a sentiment word at one end; else 0."""


class Terms(dict[str, Term | None]):
    """None is for a token that means nothing. Threads may fill it at once, since each would store the same."""

    def __init__(
        self, entries: Mapping[str, Entry], judge: Callable[[str], Entry | None], engine: Engine, segmenter: Any
    ) -> None:
        super().__init__()
        self._entries, self._judge, self._engine, self._segmenter = entries, judge, engine, segmenter
        self._frames = Frames(engine)
        self.open_ended = self._frames.open_ended
        program = engine.program
        self._operators = {
            word: (role, weight)
            for name, role in _OPERATOR_LISTS.items()
            for word, weight in program.members(name).items()
        }
        self._function_words = program.members(names.FUNCTION_WORDS)
        silenced = (word for line in program.listings if line.decides and not line.score for word in line.words)
        self.phrases = {word for word, entry in entries.items() if entry.kind != "neutral"}
        self.phrases.update(self._operators, silenced, program.members(names.OPAQUE))
        self.beginnings = {word[:end] for word in self.phrases for end in range(1, len(word))}

    def __missing__(self, token: str) -> Term | None:
        if len(self) >= _REMEMBERED_TERMS:
            self.clear()
        role, score, weight = self._meaning(token)
        split = 0 if role else self._split(token)
        term = Term(role, score, weight, token in self.beginnings, *self._frames.ends(token), self._cut(token), split)
        self[token] = found = term if role or any(term[3:]) else None
        return found

    def composed(self, phrase: str) -> float | None:
        """What a rule makes of a run of tokens, unless a `word` line has spoken."""
        firing = None if phrase in self._engine.program.words else self._engine.first_firing(phrase)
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
            return CLAUSE_END if _SENTENCE_ENDS.isdisjoint(token) else SENTENCE_END, 0.0, 1.0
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
        if token in self._engine.program.members(names.OPAQUE):
            return False
        return any(
            self._role(negator) == NEGATOR and (other in self._function_words or self._role(other) == DEGREE)
            for at in range(1, min(len(token), 4))
            for negator, other in ((token[at:], token[:at]), (token[:at], token[at:]))
        )

    def _cut(self, token: str) -> int:
        if not is_han(token) or token in self._operators or token in self._engine.program.members(names.OPAQUE):
            return 0
        for at in range(min(len(token) - 1, 3), 0, -1):
            # A token that the segmenter has only guessed at may be cut anywhere.
            if token[at:] in self.beginnings and (
                self._role(token[:at]) in (NEGATOR, DEGREE)
                or not (token in self.phrases or self._segmenter.has_word(token))
            ):
                return at
        return 0

    def _split(self, token: str) -> int:
        if token in self.phrases or not is_han(token) or self._segmenter.has_word(token):
            return 0
        halves = ((at, half) for at in range(1, min(len(token), 6)) for half in (token[:at], token[at:]))
        at = next((at for at, half in halves if half in self._entries and self._entries[half].kind == "sentiment"), 0)
        return at and (0 if any(tag in NAME_TAGS for _, tag in self._segmenter.tag(token)) else at)

    def _role(self, text: str) -> int:
        return self._operators.get(text, (PLAIN,))[0]
