"""Finds terms wherever the segmenter cuts them, and not inside unrelated words."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Generic, TypeVar

import ahocorasick

from lexc.runtime.engine.categories.passage import Passage
from lexc.runtime.engine.sentences.meanings import LATIN, closed_up
from lexc.runtime.engine.sentences.places import Span
from lexc.runtime.engine.sentences.reader import Reader
from lexc.runtime.model.categories import TERM_PREFIXES, TERM_SUFFIXES, is_wildcard
from lexc.runtime.model.program import LONGEST_WORD
from lexc.runtime.text.tags import ADJECTIVE_TAGS, NAME_TAGS, NOUN_TAGS, is_functional

Meaning = TypeVar("Meaning")

_REMEMBERED = 100_000
_NAMING_TAGS = NOUN_TAGS | NAME_TAGS | ADJECTIVE_TAGS
_LITERAL = re.compile(r"[^*?]+")
_DECIMAL_POINT = re.compile(r"[0-9][.,][0-9]").match


class Seams:
    """Says where a term may start and end."""

    def __init__(self, reader: Reader) -> None:
        segmenter, program = reader.meanings.segmenter, reader.meanings.program
        self._reader, self._is_word, self._tag = reader, segmenter.has_word, segmenter.tag
        self._prefixes, self._suffixes = ("".join(program.members(name)) for name in (TERM_PREFIXES, TERM_SUFFIXES))
        self._is_seam = lru_cache(_REMEMBERED)(self._judged)

    def hold(self, passage: Passage, start: int, end: int) -> bool:
        text = passage.text
        if (text[start].isascii() and _inside_latin(text, start)) or (
            text[end - 1].isascii() and _inside_latin(text, end)
        ):
            return False
        first, first_end = token = passage.token_at(start)
        last, last_end = token if end <= first_end else passage.token_at(end - 1)
        # Where the segmenter does not know a term, it may give an end of it to a neighbour: 对流/计算 for 对/流计算.
        is_character, is_cut = end - start == 1, last > start and end - start > 2
        opens = start == first or self._is_seam(text[first:first_end], start - first, True, is_character)
        if not (opens or (is_cut and self._stands_alone(text[first:start]))):
            return False
        if end == last_end or self._is_seam(text[last:last_end], end - last, False, is_character):
            return True
        next_end = passage.token_at(last_end)[1] if last_end < len(text) else last_end
        return is_cut and (self._stands_alone(text[end:last_end]) or self._stands_alone(text[end:next_end]))

    def _stands_alone(self, rest: str) -> bool:
        """Whether what a term leaves of a token is a word. One character must be a function word."""
        return bool(self._is_word(rest)) if len(rest) > 1 else is_functional(rest, self._tag(rest)[0][1])

    def _judged(self, token: str, at: int, opens: bool, is_character: bool) -> bool:
        """Whether a term may start, or else end, at that place in the token."""
        outside, inside = (token[:at], token[at:]) if opens else (token[at:], token[:at])
        if token[at - 1].isascii() or token[at].isascii():
            return True
        is_affix = not outside.strip(self._prefixes if opens else self._suffixes)
        # What the segmenter only guessed to be a word is no reason to miss a term. But 爱 is in 不爱, and not in 爱豆.
        if not self._is_word(token):
            return is_affix or not is_character or (len(token) == 2 and self._tag(outside)[0][1] not in _NAMING_TAGS)
        if is_character:
            # 很怕 holds 怕, as a `split` rule says, and 太阳 holds no 阳.
            return inside in (part.text for part in self._reader.table[token].parts if part.score)
        return len(inside) > 1 and (is_affix or (len(outside) > 1 and bool(self._is_word(outside))))


def _inside_latin(text: str, offset: int) -> bool:
    if not 0 < offset < len(text):
        return False
    if text[offset - 1] in LATIN:
        return text[offset] in LATIN or _DECIMAL_POINT(text, offset - 1) is not None
    return offset > 1 and _DECIMAL_POINT(text, offset - 2) is not None


class _Wildcard:
    """A `*` stands for the rest of a word, and between two texts also for one whole word. A `?` is one character."""

    def __init__(self, term: str) -> None:
        self._open_start, self._open_end = term[0] == "*", term[-1] == "*"
        pieces = [piece for piece in term.split("*") if piece]
        # A piece of `?` alone has no text to look for, and joins the next.
        while not _LITERAL.search(pieces[0]):
            pieces[:2], self._open_start = [pieces[0] + pieces[1]], True
        self.key = _LITERAL.findall(pieces[0])[0]
        self._lead = pieces[0].index(self.key)
        self._pieces = [(re.compile(re.escape(piece).replace(r"\?", r"\w")), len(piece)) for piece in pieces]

    def span(self, passage: Passage, key_start: int) -> Span | None:
        text = passage.text
        start = end = reach = key_start - self._lead
        for piece, length in self._pieces:
            if start < 0 or not (found := piece.search(text, end, reach + length)):
                return None
            end = found.end()
            reach = _word_end(passage, end)
        if self._open_end and end < len(text) and passage.token_at(end)[0] < end:
            end = reach
        return _word_start(passage, start) if self._open_start else start, end


def _word_end(passage: Passage, offset: int) -> int:
    if offset == len(passage.text):
        return offset
    end, limit = offset, min(passage.token_at(offset)[1], offset + LONGEST_WORD)
    while end < limit and passage.text[end].isalnum():
        end += 1
    return end


def _word_start(passage: Passage, offset: int) -> int:
    start, limit = offset, max(passage.token_at(offset)[0], offset - LONGEST_WORD)
    while start > limit and passage.text[start - 1].isalnum():
        start -= 1
    return start


class Finder(Generic[Meaning]):
    """One pass finds all the terms, and none hides another."""

    def __init__(self, terms: Iterable[tuple[str, Meaning]], seams: Seams) -> None:
        self._seams = seams
        meanings: dict[str, list[Meaning]] = {}
        for term, meaning in terms:
            meanings.setdefault(closed_up(term), []).append(meaning)
        by_key: dict[str, list[tuple[_Wildcard | None, list[Meaning]]]] = {}
        for term, meant in meanings.items():
            wildcard = _Wildcard(term) if is_wildcard(term) else None
            by_key.setdefault(wildcard.key if wildcard else term, []).append((wildcard, meant))
        self._automaton = ahocorasick.Automaton()
        for key, held in by_key.items():
            self._automaton.add_word(key, (len(key), held))
        self._automaton.make_automaton()

    def find(self, passage: Passage, anywhere: bool = False) -> Iterator[tuple[int, int, list[Meaning]]]:
        """With `anywhere`, inside unrelated words too."""
        if not self._automaton:
            return
        edges = None
        for last, (length, held) in self._automaton.iter(passage.text):
            edges = edges or set(passage.edges)
            for wildcard, meant in held:
                start, end = last + 1 - length, last + 1
                if wildcard:
                    if not (span := wildcard.span(passage, start)):
                        continue
                    start, end = span
                if (start in edges and end in edges) or anywhere or self._seams.hold(passage, start, end):
                    yield start, end, meant
