"""Spells a clause for the target rules, which see each word's part of speech as well as its lists."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from lexc.runtime.engine.sentences.alphabet import BLAMING, PAUSE, PLAIN, PRAISING, Alphabet, Nature
from lexc.runtime.engine.sentences.reader import Reader
from lexc.runtime.model.program import DEGREE, NEGATOR, NUMERALS, OPERATORS, WORD_END
from lexc.runtime.model.sentence_rules import NUMBER, SentenceRule
from lexc.runtime.model.targets import KNOWN_TAG, KNOWN_TARGET, NEVER_TARGET, TAG_MARK, tag_member

CURSOR = "<cursor>"
"""A list of one symbol, which stands after the opinion whose target is sought."""
_SIDE_MARKS = {True: "\n+", False: "\n-"}
"""No word holds a line break, so a word with one of these after it can stand for that word as an opinion."""
_SIDE_NATURES = {"\n+": PRAISING, "\n-": BLAMING}
_UNKNOWN_TAG = "x"
_REMEMBERED = 400_000


class Tagger:
    """Tags a word by itself, so that its tag is the same in every text."""

    def __init__(self, reader: Reader) -> None:
        self._tag, program = reader.meanings.segmenter.tag, reader.meanings.program
        self._never = {word for name in (NEVER_TARGET, *OPERATORS) for word in program.members(name)}
        members = (word for aspect in program.aspects if aspect.origin == "own" for word in aspect.members)
        # An aspect holds the opinions that imply it too.
        own = (word for word in members if not any(reader.read(reader.tokens(word)).values))
        listed = {*program.members(KNOWN_TARGET), *own, *program.targets} - self._never
        self.known = {word for word in listed if not word.endswith(WORD_END)}
        self._known_endings, self._never_endings = _endings(listed), _endings(self._never)

    def tag(self, word: str) -> str:
        """As a list writes it. Nothing for a word that is never a target."""
        if word in self._never or word.endswith(self._never_endings) or not word[0].isalnum():
            return ""
        if word in self.known or word.endswith(self._known_endings):
            return KNOWN_TAG
        tagged = self._tag(word, False)
        return tag_member(word, tagged[0][1] if len(tagged) == 1 else _UNKNOWN_TAG)


class Symbols(dict[str, str]):
    """The character of each word where it is no opinion. Threads may fill it at once."""

    def __init__(self, rules: Sequence[SentenceRule], reader: Reader, tagger: Tagger) -> None:
        super().__init__()
        self._meaning, self._tag = reader.meanings.meaning, tagger.tag
        program = reader.meanings.program
        self._numerals = program.members(NUMERALS)
        named = {NEGATOR, DEGREE, *(name for rule in rules for step in rule.pattern for name in step.names)}
        lists = {name: program.members(name) for name in named}
        pieces = {word: reader.pieces(word) for members in lists.values() for word in members if not _is_tag(word)}
        self._named = {piece: tagger.tag(piece) for run in pieces.values() for piece in run}
        by_tag: dict[str, list[str]] = {}
        for word, tag in self._named.items():
            by_tag.setdefault(tag, []).append(word)
        opinions = {word for word in self._named if reader.table.word(word).score}

        def spelled_out(members: dict[str, float]) -> dict[str, float]:
            tagged = (word for tag in members for word in by_tag.get(tag, ()))
            sided = (word + mark for word in members if word in opinions for mark in _SIDE_NATURES)
            return dict.fromkeys([*members, *tagged, *sided], 1.0)

        def pieces_of(member: str) -> Sequence[str]:
            return [member] if member in self._named else pieces.get(member, [member])

        lists = {name: spelled_out(members) for name, members in lists.items()} | {CURSOR: {CURSOR: 1.0}}
        self.alphabet = Alphabet(rules, replace(program, lists=lists), self._nature, pieces_of)
        self.known, self.cursor = self.alphabet.code(KNOWN_TAG, PLAIN), self.alphabet.code(CURSOR, PLAIN)

    def __missing__(self, word: str) -> str:
        if len(self) >= _REMEMBERED:
            self.clear()
        nature = self._nature(word)
        is_told_by_tag = nature is PLAIN and word not in self._named
        code = self[word] = self.alphabet.code(self._tag(word) if is_told_by_tag else word, nature)
        return code

    def of_opinion(self, word: str, is_praise: bool) -> str:
        """It keeps its lists, and has no tag."""
        mark = _SIDE_MARKS[is_praise]
        return self.alphabet.code(word + mark, _SIDE_NATURES[mark])

    def _nature(self, word: str) -> Nature:
        if (word.isalpha() and word[0] not in self._numerals) or word == CURSOR or _is_tag(word):
            return PLAIN
        if word[-2:] in _SIDE_NATURES and word[:-2].strip():
            return _SIDE_NATURES[word[-2:]]
        nature = self._meaning(word)[2]
        return nature if PAUSE in nature or NUMBER in nature else PLAIN


def _endings(members: Iterable[str]) -> tuple[str, ...]:
    return tuple(member[:-1] for member in members if member.endswith(WORD_END) and len(member) > 1)


def _is_tag(member: str) -> bool:
    return member.startswith(TAG_MARK) and member[1:].isalnum()
