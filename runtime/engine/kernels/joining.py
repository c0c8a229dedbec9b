"""Joins the units that spell a longer word, leftmost-longest, and notes the cues that lie over several."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.engine.kernels.machine import Kernel, inner
from lexc.runtime.engine.kernels.rows import Row, layout
from lexc.runtime.engine.kernels.trie import ROOT, Trie, child

PAIR_HASHES = 1 << 19
_LONGEST_OPERATOR = 3
_SPACE = ord(" ")
_A, _Z, _ZERO, _NINE = map(ord, "az09")


class UnitRow(Row):
    value: float
    """Its score, until the rules have had their say."""
    cue: float
    number: int
    """Which unit it is, counted from 1."""
    code: int
    length: int
    """How many characters of the tokens it takes."""
    is_word: bool
    may_be_cut: bool
    """For an opinion that may be an operator and the start of another word, as in 不难/吃."""
    cue_units: int
    """The length of a cue of several units that starts here. It lies over them, and so hides none from a rule."""
    cue_node: int


class Ending(Row):
    """What the string of a node is."""

    is_cue: bool
    is_word: bool
    is_fixed: bool
    is_negator: bool
    is_operator: bool
    goes_on: bool


UNIT, ENDING = layout(UnitRow), layout(Ending)
UnitRows = NDArray[UnitRow]
Characters = NDArray[np.int32]
Nodes = NDArray[np.int32]
_Grown = tuple[int, int, int, int]
"""The longest word and the unit after it; the longest cue and how many units it has."""


class Words(NamedTuple):
    trie: Trie
    endings: NDArray[Ending]
    """This and `units` have a row for each node."""
    units: UnitRows
    """A word's row is blank until `join` has asked for it."""
    pairs: NDArray[np.bool_]
    """By `pair_hash`, whether two characters may follow each other in a word. Between most units, they may not."""


@Kernel
def join(rows: bytes, text: bytes, words: Words, joined: UnitRows, blanks: Nodes) -> tuple[int, int, int]:
    """Takes the units' rows, and their characters in UTF-32. The last unit ends the text, and is never joined.

    Gives the number of joined units, of the words among those given, and of the blanks to fill before another try.
    """
    given, count = np.frombuffer(rows, UNIT), 0
    for unit in given:
        count += unit.is_word
    size, blank_count = _join(given, np.frombuffer(text, np.int32)[1:], words, joined, blanks)
    return size, int(count), blank_count


@inner
def _join(given: UnitRows, text: Characters, words: Words, joined: UnitRows, blanks: Nodes) -> tuple[int, int]:
    at = offset = size = blank_count = cue_first = cue_end = 0
    while at < len(given):
        unit, middle = given[at], offset + given[at].length
        head = rest = ROOT
        if at + 2 >= len(given) or not words.pairs[pair_hash(text[middle - 1], text[middle])]:
            joined[size] = unit
            at, offset, size = at + 1, middle, size + 1
            continue
        own = _node(words.trie, ROOT, text, offset, middle)
        word, end, cue, cue_units = _longest(words, own, given, at + 1, text, middle)
        if word == ROOT and unit.may_be_cut:
            head, remainder = _cut(words, text, offset, middle)
            word, end, _, _ = _longest(words, remainder, given, at + 1, text, middle)
            word = _if_opinion(words, word)
        if word == ROOT and own != ROOT and given[at + 1].length > 1:
            word, rest = _reaching_into(words, own, text, middle, middle + given[at + 1].length)
            head, word, end = ROOT, _if_opinion(words, word), at + 2
        if word == ROOT:
            joined[size], end = unit, at + 1
            if cue != ROOT and cue_end <= size:
                cue_first, cue_end = size, size + cue_units
                joined[size].cue_units, joined[size].cue_node = cue_units, cue
            size += 1
        else:
            if cue_end > size:
                joined[cue_first].cue_units = cue_end = 0
            for node in (head, word, rest):
                if node != ROOT:
                    joined[size], blanks[blank_count] = words.units[node], node
                    size, blank_count = size + 1, blank_count + (not words.units[node].number)
        while at < end:
            offset += given[at].length
            at += 1
    return size, int(blank_count)


@inner
def pair_hash(first: Any, second: Any) -> Any:
    """Of two characters, or of two arrays of them."""
    return (first * 1021 + second) & (PAIR_HASHES - 1)


@inner
def _if_opinion(words: Words, word: int) -> int:
    """A blank passes for one, and so is asked for."""
    return word if words.units[word].value or not words.units[word].number else ROOT


@inner
def _longest(words: Words, node: int, given: UnitRows, at: int, text: Characters, offset: int) -> _Grown:
    """What a node grows into, with the units from `at` on."""
    word = cue = ROOT
    word_end = cue_units = 0
    for following in range(at, len(given) - 1):
        # Only a space makes the segmenter cut between two Latin letters.
        if node != ROOT and _is_latin(text[offset - 1]) and _is_latin(text[offset]):
            node = child(words.trie, node, _SPACE)
        if node == ROOT:
            break
        node = _node(words.trie, node, text, offset, offset + given[following].length)
        offset += given[following].length
        if words.endings[node].is_word:
            word, word_end = node, following + 1
        elif words.endings[node].is_cue:
            cue, cue_units = node, following + 2 - at
    return word, word_end, cue, cue_units


@inner
def _cut(words: Words, text: Characters, start: int, end: int) -> tuple[int, int]:
    """The longest operator that leaves the start of a word, and that start."""
    for middle in range(min(end - 1, start + _LONGEST_OPERATOR), start, -1):
        head, rest = _node(words.trie, ROOT, text, start, middle), _node(words.trie, ROOT, text, middle, end)
        if words.endings[head].is_operator and words.endings[rest].goes_on:
            return head, rest
    return ROOT, ROOT


@inner
def _reaching_into(words: Words, node: int, text: Characters, start: int, end: int) -> tuple[int, int]:
    """A word whose end the segmenter joined to a word of the grammar, as in 好/看到; and what is left."""
    trie, endings = words.trie, words.endings
    word = _node(trie, node, text, start, end - 1)
    if not endings[word].is_word or endings[node].is_negator or endings[_node(trie, ROOT, text, start, end)].is_word:
        return ROOT, ROOT
    rest = _node(trie, ROOT, text, end - 1, end)
    return word if rest != ROOT and endings[_node(trie, ROOT, text, start + 1, end)].is_fixed else ROOT, rest


@inner
def _node(trie: Trie, node: int, text: Characters, start: int, end: int) -> int:
    for at in range(start, end):
        node = child(trie, node, text[at])
        if node == ROOT:
            break
    return node


@inner
def _is_latin(character: int) -> bool:
    return _A <= character <= _Z or _ZERO <= character <= _NINE
