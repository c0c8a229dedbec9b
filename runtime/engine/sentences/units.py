"""What each token is to the reader, worked out when it is first met."""

from collections.abc import Callable
from functools import cache
from sys import intern

from msgspec import Struct
from msgspec.structs import replace

from lexc.runtime.engine.sentences.alphabet import PLAIN, Nature
from lexc.runtime.engine.sentences.meanings import NOTHING, Meaning, Meanings
from lexc.runtime.engine.sentences.splitting import Splitter
from lexc.runtime.model.evidence import Evidence
from lexc.runtime.text.script import is_han

_REMEMBERED = 400_000
_LONGEST_OPERATOR = 3


class Unit(Struct, frozen=True, gc=False):
    text: str
    code: str
    """Its character in the alphabet."""
    score: float
    cue: float
    is_word: int
    initial: str
    """Empty for a token with parts, so that one test finds both those and the joins."""
    followers: str
    """The characters with which a longer word goes on from it."""
    parts: tuple["Unit", ...] = ()
    cut: int = 0
    """Where the segmenter may have joined the start of a word to an operator, as in 不难/吃."""
    origin: Evidence | None = None
    """For a run of words that a `rule` or a `shape` has taken."""


class Units(dict[str, Unit]):
    """Threads may fill it at once, since each would store the same."""

    __slots__ = ("_bound", "_followers", "_has_word", "_split", "_words", "code", "meanings")

    def __init__(self, meanings: Meanings, splitter: Splitter, code: Callable[[str, Nature], str]) -> None:
        super().__init__()
        self.meanings, self._split, self.code = meanings, splitter.split, code
        self._words: dict[str, Unit] = {}
        self._followers, self._has_word = meanings.followers.get, meanings.segmenter.has_word
        self._bound = cache(self._as_bound)

    def __missing__(self, token: str) -> Unit:
        if len(self) >= _REMEMBERED:
            self.clear()
            self._words.clear()
        meanings = self.meanings
        is_open = token not in meanings.words and token.isalnum() and not token.isdigit()
        unit = self[token] = (is_open and self._open(token)) or self.made(token, meanings.meaning(token))
        return unit

    def word(self, text: str) -> Unit:
        """The unit of a known word, or of a piece of a token."""
        if (unit := self._words.get(text)) is None:
            unit = self._words[text] = self.made(text, self.meanings.meaning(text))
        return unit

    def made(self, text: str, meaning: Meaning, origin: Evidence | None = None) -> Unit:
        score, cue, nature = meaning
        followers, cut = self._followers(text, ""), 0
        if score and text[0] in self.meanings.operator_initials and text not in self.meanings.fixed:
            for at in range(min(len(text) - 1, _LONGEST_OPERATOR), 0, -1):
                if text[:at] in self.meanings.operators and (further := self._followers(text[at:])):
                    followers, cut = followers + further, at
                    break
        # The scan reads these for every token. An int adds faster than a bool, and a shared string stays in the cache.
        is_word, initial = 1 if text.isalnum() or any(map(str.isalnum, text)) else 0, intern(text[0])
        return Unit(text, self.code(text, nature), score, cue, is_word, initial, followers, (), cut, origin)

    def _open(self, token: str) -> Unit | None:
        """A token that is no sentiment word and no word of the grammar: decided, parted or weighed, if any applies."""
        meanings = self.meanings
        entry, is_listed = meanings.entries.get(token), token in meanings.listings
        if entry and entry.kind == "neutral":
            # It holds no opinion, but a rule may need its parts: asking about 很小 must not hide them in 房间很小.
            parts = tuple(map(self.word, self._split(token) or ()))
            return _parted(token, parts) if parts and not any(part.score for part in parts) else None
        if meanings.rules_decide and not is_listed and (decision := meanings.judge.engine.decision(token)):
            return self.made(token, meanings.opinion(token, decision.value) if decision.value else NOTHING)
        if pieces := self._split(token):
            return _parted(token, tuple(map(self.word, pieces)))
        if is_listed:
            return None
        is_guess = len(token) > 1 and not self._has_word(token) and is_han(token) is not None
        if not entry and (found := meanings.judge.in_running_text(token, meanings.segmenter, is_guess)):
            return self.made(token, meanings.opinion(token, found.score))
        # The segmenter's guesses change with their context, and what a rule matches must not.
        return _parted(token, tuple(map(self._bound, token))) if is_guess else None

    def _as_bound(self, character: str) -> Unit:
        """Inside a name or a new word, a character holds no opinion, unless a line decides that it does."""
        unit, listing = self.word(character), self.meanings.listings.get(character)
        if unit.score and ((listing and listing.decides) or character in self.meanings.fixed):
            return unit
        return replace(unit, code=self.code(character, PLAIN) if unit.score else unit.code, score=0.0, cue=0.0)


def _parted(token: str, parts: tuple[Unit, ...]) -> Unit:
    return Unit(token, "", 0.0, 0.0, 1, "", "", parts)
