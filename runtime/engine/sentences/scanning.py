"""Turns the segmenter's tokens into units: parts what it glued, and joins the words that it cut."""

from itertools import chain

import numpy as np

from lexc.runtime.engine.kernels.joining import ENDING, PAIR_HASHES, UNIT, UnitRows, Words, join, pair_hash
from lexc.runtime.engine.kernels.trie import ROOT, trie_of
from lexc.runtime.engine.sentences.alphabet import SENTENCE_END
from lexc.runtime.engine.sentences.meanings import Meanings
from lexc.runtime.engine.sentences.units import Units

_END = "\0"
"""It stands after every text, and is in no normalized one."""
_ROW_BYTES = UNIT.itemsize


class Joinable:
    """The words and cues that tokens may be joined into."""

    def __init__(self, meanings: Meanings) -> None:
        flagged = {
            "is_word": meanings.words,
            "is_cue": meanings.cues,
            "is_fixed": meanings.fixed,
            "is_negator": meanings.negators,
            "is_operator": meanings.operators,
        }
        self.trie, nodes = trie_of([*chain.from_iterable(flagged.values())])
        self.endings = np.zeros(len(self.trie), ENDING)
        groups = dict(zip(flagged, np.split(nodes, np.cumsum([*map(len, flagged.values())])), strict=False))
        for flag, group in groups.items():
            self.endings[flag][group] = True
        self.cues = np.zeros(len(self.trie))
        self.cues[groups["is_cue"]] = [*meanings.cues.values()]
        self.endings["goes_on"][self.trie["parent"]] = True
        self.endings[ROOT] = 0
        self._parents, self._characters = self.trie["parent"], self.trie["character"]
        self.pairs, is_spaced = np.zeros(PAIR_HASHES, bool), self._characters[self._parents] == ord(" ")
        # The tokens have no space between Latin words.
        before = self._characters[np.where(is_spaced, self._parents[self._parents], self._parents)]
        self.pairs[pair_hash(before, self._characters)] = True

    def word_at(self, node: int) -> str:
        word = ""
        while node != ROOT:
            node, word = self._parents[node], chr(self._characters[node]) + word
        return word


class _Rows(dict[str, bytes]):
    __slots__ = ("_table",)

    def __init__(self, table: Units) -> None:
        self._table = table

    def __missing__(self, token: str) -> bytes:
        row = self[token] = self._table[token].row
        return row


class Scanner:
    """It is in no cycle of references, so its memory is free as soon as the reader starts afresh."""

    def __init__(self, joinable: Joinable, table: Units) -> None:
        self.table, self._joinable = table, joinable
        self._words = Words(joinable.trie, joinable.endings, np.zeros(len(joinable.trie), UNIT), joinable.pairs)
        self._rows = _Rows(table).__getitem__
        self._end = table.made(_END, (0.0, 0.0, SENTENCE_END)).row

    def scan(self, tokens: list[str], text: str) -> tuple[UnitRows, int]:
        """The rows of the units, and one that ends the text; and how many tokens were words. `text` is the tokens."""
        rows, characters = b"".join(map(self._rows, tokens)) + self._end, (text + _END).encode("utf-32")
        units = np.empty(given := len(rows) // _ROW_BYTES, UNIT)
        blanks = np.empty(given, np.int32)
        while True:
            size, words, blank_count = join.run(rows, characters, self._words, units, blanks)
            if not blank_count:
                # Every part of a token is a word, and the token counts once.
                return units[:size], words - (given - 1 - len(tokens))
            for node in set(blanks[:blank_count].tolist()):
                self._fill(node)

    def _fill(self, node: int) -> None:
        word = self._joinable.word_at(node)
        row = self.table.word(word).as_row()
        row.length -= word.count(" ")
        self._words.units[node] = row
