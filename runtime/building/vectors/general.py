"""The word vectors that ship with lexc, and a way to place a word that they lack."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.vectors.space import Vectors
from lexc.runtime.text.script import is_han

LONGEST = 6
"""In characters, of the words that have a vector of their own."""
HIGHEST_LEVEL = 15
"""A figure takes four bits, and stands for an odd number from minus this to this."""
_BLOCK = 1024
"""So many rows stay in the processor's cache."""
_LEVELS_OF_BYTE = 2.0 * np.array([divmod(byte, 16) for byte in range(256)]) - HIGHEST_LEVEL

Levels = NDArray[np.float64]
"""A vector in whole numbers. Their sums are exact, and so the same on every machine."""


class GeneralVectors:
    """Words must be normalized. scripts/distil_vectors.py makes the arrays."""

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self.words = zlib.decompress(arrays["words"]).decode().split()
        self._rows = dict(zip(self.words, range(len(self.words)), strict=True))
        self._codes, self.scales, self._nearest = arrays["codes"], arrays["scales"], arrays["nearest"]
        self._characters = {chr(point): row for row, point in enumerate(arrays["characters"].tolist())}
        self._bound = arrays["bound"]
        """For each character, its part in a word that it begins, and in one where it comes later."""

    def __contains__(self, word: str) -> bool:
        return word in self._rows

    def vectors(self, words: Iterable[str]) -> Vectors:
        """For comparing by cosine. A word that cannot be placed is left out."""
        found = {word: levels for word in words if (levels := self.levels(word)) is not None}
        matrix = np.array(list(found.values())).reshape(-1, len(self.scales)) * self.scales
        return Vectors(tuple(found), matrix.astype(np.float32))

    def unit_rows(self, others: Sequence[str], discounts: tuple[float, float]) -> NDArray[np.float32]:
        """A row of length one for each of `words`. Each of `others` follows, between its pieces, or else zero.

        A vector owes too much to its characters, so that 香港 lies near 香蕉. `discounts` says how much of the first
        one's part to take away, and how much of the last one's.
        """
        rows = np.zeros((len(self.words) + len(others), len(self.scales)), np.float32)
        points = np.frombuffer("".join(self.words).encode("utf-32-le"), np.uint32)
        lengths = np.fromiter(map(len, self.words), np.int64)
        characters, ends = np.searchsorted(list(map(ord, self._characters)), points), np.cumsum(lengths)
        edges, shares = (characters[ends - lengths], characters[ends - 1]), ((lengths > 1) / lengths).astype(np.float32)
        parts = [(discount * self._bound[:, side]).astype(np.float32) for side, discount in enumerate(discounts)]
        levels = _LEVELS_OF_BYTE.astype(np.float32)
        for start in range(0, len(self.words), _BLOCK):
            at = slice(start, min(start + _BLOCK, len(self.words)))
            block = levels.take(self._codes[at], axis=0).reshape(-1, len(self.scales))
            block -= (parts[0][edges[0][at]] + parts[1][edges[1][at]]) * shares[at, None]
            block *= self.scales
            np.divide(block, np.sqrt(np.einsum("ij,ij->i", block, block))[:, None], out=rows[at])
        for row, word in enumerate(others, len(self.words)):
            if pieces := [self._rows[piece] for piece in self.pieces(word) if piece in self._rows]:
                rows[row] = rows[pieces].sum(axis=0)
                rows[row] /= np.linalg.norm(rows[row])
        return rows

    def levels(self, word: str) -> Levels | None:
        return self._own(word) if word in self._rows else self.placed(word)

    def placed(self, word: str) -> Levels | None:
        """The mean over the word's characters of the pieces that they lie in. None unless most of them are known."""
        parts: list[Levels] = []
        for number, piece in enumerate(self.pieces(word) if is_han(word) else ()):
            if len(piece) > 1:
                parts += [self._own(piece)] * len(piece)
            elif piece in self._characters:
                parts.append(self._bound[self._characters[piece], min(number, 1)])
        if 2 * len(parts) <= len(word):
            return None
        mean: Levels = np.rint(sum(parts[1:], parts[0].astype(np.float64)) / len(parts))
        return mean

    def pieces(self, word: str) -> list[str]:
        """The leftmost-longest shorter words that have a vector, and the characters between them."""
        if len(word) <= 2:
            return list(word)
        pieces, start = [], 0
        while start < len(word):
            ends = range(min(start + LONGEST, len(word) - (start == 0)), start + 1, -1)
            end = next((end for end in ends if word[start:end] in self._rows), start + 1)
            pieces.append(word[start:end])
            start = end
        return pieces

    def nearest(self, word: str) -> list[str]:
        """The closest words of the core vocabulary, for a word with a vector of its own."""
        return [self.words[row] for row in self._nearest[self._rows[word]].tolist()]

    def _own(self, word: str) -> Levels:
        levels: Levels = _LEVELS_OF_BYTE.take(self._codes[self._rows[word]], axis=0).ravel()
        return levels


def shipped_arrays(name: str) -> dict[str, Any]:
    with files("lexc.lexicons").joinpath(f"zh/vectors/{name}.npz").open("rb") as file:
        return dict(np.load(file))


@cache
def general_vectors() -> GeneralVectors:
    return GeneralVectors(shipped_arrays("vectors"))
