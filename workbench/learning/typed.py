"""Reads words with their morphological types."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from lexc.runtime.engine.structure.analyser import is_typable
from lexc.runtime.files.reading.tables import TABLES, open_tables
from lexc.runtime.files.reading.text import extension, read_lines
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.program import DERIVED_TYPES
from lexc.runtime.model.type_model import COMPOUND_TYPES
from lexc.runtime.text.script import normalize

Shares = dict[str, float]
"""The probability of each type."""
_Row = tuple[str, str, str, str]


class _Record(msgspec.Struct):
    word: str
    type: str


def typed_words(paths: Sequence[Path], encoding: str | None = None) -> dict[str, str]:
    """Each compound with its type. Where a word has two, the later file's counts, and within a file the first."""
    return {word: next(iter(shares)) for path in paths for word, shares in estimated_types([path], encoding).items()}


def estimated_types(paths: Sequence[Path], encoding: str | None = None) -> dict[str, Shares]:
    """Derived words are passed over, since shapes type them."""
    found: dict[str, Shares] = {}
    for path in paths:
        for place, spelled, name, probability in _rows(path, encoding):
            word, name = normalize(spelled.strip()), normalize(name.strip())
            if not (word and name) or name in (*DERIVED_TYPES, "none"):
                continue
            if name not in COMPOUND_TYPES:
                raise InputError(f"{place}: {name[:40]} is not a type. The types are {', '.join(COMPOUND_TYPES)}.")
            if not is_typable(word):
                raise InputError(f"{place}: {spelled[:40]} is not a word of two Chinese characters.")
            found.setdefault(word, {})[name] = _probability(probability, place)
    return found


def _probability(cell: str, place: str) -> float:
    try:
        if 0 < (probability := float(cell or 1)) <= 1:
            return probability
    except ValueError:
        pass
    raise InputError(f"{place}: a probability is above 0 and at most 1.")


def _rows(path: Path, encoding: str | None) -> Iterator[_Row]:
    if extension(path) == ".json":
        return _records(path, encoding)
    return _table_rows(path, encoding) if extension(path) in TABLES else _lines(path, encoding)


def _records(path: Path, encoding: str | None) -> Iterator[_Row]:
    """The ACBiMA corpus's own form."""
    try:
        records = msgspec.json.decode("".join(read_lines(path, encoding)), type=list[_Record])
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path} is not a JSON array of objects with a `word` and a `type` ({error}).") from error
    return ((f"{path}, item {number}", record.word, record.type, "") for number, record in enumerate(records, 1))


def _table_rows(path: Path, encoding: str | None) -> Iterator[_Row]:
    for table in open_tables(path, "word", encoding=encoding):
        word, name = table.main_column("word"), table.column("type", "head the types `type`")
        given = [i for i, column in enumerate(table.columns) if column == "probability"]
        for number, cells in table.rows:
            yield f"{table.name}, line {number}", cells[word], cells[name], cells[given[0]] if given else ""


def _lines(path: Path, encoding: str | None) -> Iterator[_Row]:
    """A type and then its words, or a word and then its type."""
    for number, line in enumerate(read_lines(path, encoding), 1):
        fields, place = line.partition("#")[0].split(), f"{path}, line {number}"
        if not fields or fields == ["word", "type"]:
            continue
        if fields[0].isascii():
            yield from ((place, word, fields[0], "") for word in fields[1:])
        elif len(fields) == 2:
            yield place, fields[0], fields[1], ""
        else:
            raise InputError(f"{place}: expected a type and then its words, or a word and then its type.")
