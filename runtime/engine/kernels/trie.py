"""The beginnings of many strings as one table, in which a kernel can follow a text a character at a time."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.engine.kernels.machine import inner
from lexc.runtime.engine.kernels.rows import Row, layout

ROOT = 0
"""The empty string. As a result, it means that no string goes on in that way."""
_RADIX = 1_114_117
"""A prime above every character."""


class Node(Row):
    """One beginning. Nodes are numbered by length, and then by parent and character. They are also a hash table."""

    parent: int
    character: int
    length: int
    bucket: int
    """The first node whose hash is this node's number."""
    following: int
    """The next node with this node's hash."""


NODE = layout(Node)
Trie = NDArray[Node]


def trie_of(strings: Sequence[str]) -> tuple[Trie, NDArray[np.int64]]:
    """With the node of each whole string."""
    characters = np.frombuffer("".join(strings).encode("utf-32-le", "surrogatepass"), "<i4")
    lengths = np.fromiter(map(len, strings), np.int64, len(strings))
    starts, ends = np.cumsum(lengths) - lengths, np.zeros(len(strings), np.int64)
    levels, size, longer = [np.zeros(1, np.int64)], 1, np.flatnonzero(lengths)
    while len(longer):
        depth = len(levels)
        keys, which = np.unique(ends[longer] * _RADIX + characters[starts[longer] + depth - 1], return_inverse=True)
        ends[longer], size = size + which, size + len(keys)
        levels.append(keys)
        longer = longer[lengths[longer] > depth]
    trie, keys = np.zeros(size, NODE), np.concatenate(levels)
    trie["parent"], trie["character"] = np.divmod(keys, _RADIX)
    trie["length"] = np.repeat(np.arange(len(levels)), [*map(len, levels)])
    nodes = np.argsort(keys[1:] % size) + 1
    hashes = keys[nodes] % size
    is_first = np.diff(hashes, prepend=-1) != 0
    trie["bucket"][hashes[is_first]] = nodes[is_first]
    trie["following"][nodes[:-1]] = np.where(is_first[1:], ROOT, nodes[1:])
    return trie, ends


@inner
def child(trie: Trie, node: int, character: int) -> int:
    found = np.int64(trie[(np.int64(node) * _RADIX + character) % len(trie)].bucket)
    while found != ROOT and (trie[found].parent != node or trie[found].character != character):
        found = trie[found].following
    return int(found)
