"""Reads the user's word vectors, keeping only the rows that a build needs."""

import io
import re
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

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
_SNIFFED_ROWS = 10

# A row's numbers are parsed only if its word is wanted.
_Row = tuple[bytes, Callable[[], Any]]


def read_vectors(path: Path, wanted: Collection[str], allow_pickle: bool = False) -> Vectors:
    kept: dict[str, Any] = {}
    respelled: set[str] = set()
    broken = 0
    with open_bytes(path) as file:
        pickled = file.peek(1).startswith(_PICKLE_START)
        dimensions, rows = _gensim_rows(path, allow_pickle) if pickled else _word2vec_rows(file, path)
        for token, numbers in rows:
            try:
                spelled = token.decode()
                word = normalize(spelled)
                # The first row wins, since files put frequent words first, unless a later one needs no respelling.
                if word in wanted and (word not in kept or (word == spelled and word in respelled)):
                    with np.errstate(over="ignore"):
                        vector = np.array(numbers(), np.float32)
                    if vector.shape != (dimensions,) or not np.isfinite(vector).all():
                        raise ValueError(word)
                    kept[word] = vector
                    (respelled.discard if word == spelled else respelled.add)(word)
            except ValueError:
                broken += 1
    if not kept:
        raise InputError(f"{path} has a vector for none of the words. It must be UTF-8, and hold Chinese words.")
    words = tuple(sorted(kept))
    return Vectors(words, np.stack([kept[word] for word in words]), broken)


def _word2vec_rows(file: io.BufferedReader, path: Path) -> tuple[int, Iterator[_Row]]:
    first = file.readline(_LONGEST_ROW).removeprefix(b"\xef\xbb\xbf")
    lines = iter(partial(file.readline, _LONGEST_ROW), b"")
    if header := _HEADER.fullmatch(first):
        count, dimensions = int(header[1]), int(header[2])
        # The first row may be a broken one.
        head = file.peek(_LONGEST_ROW).split(b"\n", _SNIFFED_ROWS)[:_SNIFFED_ROWS]
        is_text = any(len(row.split()) == dimensions + 1 and _TEXT_ROW.fullmatch(row.strip()) for row in head)
        return dimensions, _whole(_text_rows(lines) if is_text else _binary_rows(file, dimensions), count, path)
    if _TEXT_ROW.fullmatch(first):
        return len(first.split()) - 1, _text_rows(chain([first], lines))
    raise InputError(
        f"{path} is not a word2vec text or binary file, nor gensim's own. From fastText, give the .vec file."
    )


def _text_rows(lines: Iterator[bytes]) -> Iterator[_Row]:
    for line in lines:
        if fields := line.split(None, 1):
            yield fields[0], fields[-1].split


def _binary_rows(file: io.BufferedReader, dimensions: int) -> Iterator[_Row]:
    size = 4 * dimensions
    block, at = b"", 0
    while True:
        if len(block) - at < size + _LONGEST_TOKEN:
            block, at = block[at:] + file.read(_LONGEST_ROW), 0
        space = block.find(b" ", at, at + _LONGEST_TOKEN)
        if space < 0 or space + 1 + size > len(block):
            return
        yield block[at:space].lstrip(b"\n"), partial(np.frombuffer, block, "<f4", dimensions, space + 1)
        at = space + 1 + size


def _whole(rows: Iterator[_Row], count: int, path: Path) -> Iterator[_Row]:
    seen = 0
    for row in rows:
        seen += 1
        yield row
    if seen < count:
        raise InputError(f"{path} is cut short or damaged: it has {seen:,} of the {count:,} rows that it declares.")


def _gensim_rows(path: Path, allow_pickle: bool) -> tuple[int, Iterator[_Row]]:
    if not allow_pickle:
        raise InputError(
            f"{path} is in gensim's own format, a pickle, which can run any code when it is opened. "
            "If you trust it, add --allow-pickle. Or export it with save_word2vec_format."
        )
    gensim = import_gensim()
    try:
        saved = gensim.utils.SaveLoad.load(str(path.resolve()), mmap=None if path.suffix in (".gz", ".bz2") else "r")
        keyed = getattr(saved, "wv", saved)
        rows = ((str(word).encode(), partial(keyed.get_vector, word)) for word in keyed.index_to_key)
        return keyed.vector_size, rows
    except Exception as error:  # Unpickling can raise anything.
        raise InputError(f"{path} does not hold gensim vectors: {error}") from error
