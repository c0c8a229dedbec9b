"""Reads the user's word vectors, keeping only the rows that a build needs."""

import io
import re
from array import array
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from lexc.runtime.building.vectors.space import Vectors
from lexc.runtime.building.vectors.word2vec import import_gensim
from lexc.runtime.files.reading.text import open_bytes
from lexc.runtime.model.errors import InputError
from lexc.runtime.text.script import normalize

_PICKLE_START = b"\x80"
_HEADER = re.compile(rb"\s*(\d{1,12})[ \t]+([1-9]\d{0,4})\s*")
_TEXT_ROW = re.compile(rb"\S*([ \t]+[-+.\dEeNnAaIiFf]+)+\s*")
_LONGEST_ROW = 1 << 20
_LONGEST_TOKEN = 1000
_BLOCK_BYTES = 1 << 16
_SNIFFED_ROWS = 10
_json_numbers = msgspec.json.Decoder(list[float]).decode


class _Rows(NamedTuple):
    dimensions: int
    rows: Iterable[tuple[bytes, Any]]
    """Each word with its row, which is parsed only if the word is wanted."""
    parse: Callable[[Any], Any]
    """From a row to its 32-bit numbers."""
    declared: int = 0


def read_vectors(path: Path, wanted: Collection[str], allow_pickle: bool = False) -> Vectors:
    kept: dict[str, Any] = {}
    respelled: set[str] = set()
    seen = broken = 0
    with open_bytes(path) as file, np.errstate(over="ignore"):
        pickled = file.peek(1).startswith(_PICKLE_START)
        dimensions, rows, parse, declared = _gensim_rows(path, allow_pickle) if pickled else _word2vec_rows(file, path)
        for token, row in rows:
            seen += 1
            try:
                spelled = token.decode()
                word = normalize(spelled)
                # The first row wins, since files put frequent words first, unless a later one needs no respelling.
                if word in wanted and (word not in kept or (word == spelled and word in respelled)):
                    vector = np.asarray(parse(row), np.float32)
                    if vector.shape != (dimensions,) or not np.isfinite(vector).all():
                        raise ValueError(word)
                    kept[word] = vector
                    (respelled.discard if word == spelled else respelled.add)(word)
            except ValueError:
                broken += 1
    if seen < declared:
        raise InputError(f"{path} is cut short or damaged: it has {seen:,} of the {declared:,} rows that it declares.")
    if not kept:
        raise InputError(f"{path} has a vector for none of the words. It must be UTF-8, and hold Chinese words.")
    words = tuple(sorted(kept))
    return Vectors(words, np.array([kept[word] for word in words]), broken)


def _word2vec_rows(file: io.BufferedReader, path: Path) -> _Rows:
    first = file.readline(_LONGEST_ROW).removeprefix(b"\xef\xbb\xbf")
    lines = iter(partial(file.readline, _LONGEST_ROW), b"")
    if header := _HEADER.fullmatch(first):
        count, dimensions = int(header[1]), int(header[2])
        # The first row may be a broken one.
        head = file.peek(_LONGEST_ROW).split(b"\n", _SNIFFED_ROWS)[:_SNIFFED_ROWS]
        if any(len(row.split()) == dimensions + 1 and _TEXT_ROW.fullmatch(row.strip()) for row in head):
            return _Rows(dimensions, _text_rows(lines), _text_numbers, count)
        return _Rows(dimensions, _binary_rows(file, dimensions), partial(np.frombuffer, dtype="<f4"), count)
    if _TEXT_ROW.fullmatch(first):
        return _Rows(len(first.split()) - 1, _text_rows(chain([first], lines)), _text_numbers)
    raise InputError(
        f"{path} is not a word2vec text or binary file, nor gensim's own. From fastText, give the .vec file."
    )


def _text_rows(lines: Iterator[bytes]) -> Iterator[tuple[bytes, bytes]]:
    for line in lines:
        if fields := line.split(None, 1):
            yield fields[0], fields[-1]


def _text_numbers(row: bytes) -> "array[float]":
    # Most files write their numbers as JSON does, and msgspec reads those four times as fast as `float`.
    try:
        return array("f", _json_numbers(b"[%b]" % row.rstrip().replace(b" ", b",")))
    except msgspec.DecodeError:
        return array("f", map(float, row.split()))


def _binary_rows(file: io.BufferedReader, dimensions: int) -> Iterator[tuple[bytes, bytes]]:
    size = 4 * dimensions
    whole_row = re.compile(rb"\n*+([^ ]{0,%d}+) (.{%d})" % (_LONGEST_TOKEN, size), re.DOTALL).match
    block, at = b"", 0
    while len(block) - at <= size + _LONGEST_TOKEN and (more := file.read(_BLOCK_BYTES)):
        block, at = block[at:] + more, 0
        while row := whole_row(block, at):
            yield row[1], row[2]
            at = row.end()


def _gensim_rows(path: Path, allow_pickle: bool) -> _Rows:
    if not allow_pickle:
        raise InputError(
            f"{path} is in gensim's own format, a pickle, which can run any code when it is opened. "
            "If you trust it, add --allow-pickle. Or export it with save_word2vec_format."
        )
    gensim = import_gensim()
    try:
        saved = gensim.utils.SaveLoad.load(str(path.resolve()), mmap=None if path.suffix in (".gz", ".bz2") else "r")
        keyed = getattr(saved, "wv", saved)
        return _Rows(keyed.vector_size, ((str(word).encode(), word) for word in keyed.index_to_key), keyed.get_vector)
    except Exception as error:  # Unpickling can raise anything.
        raise InputError(f"{path} does not hold gensim vectors: {error}") from error
