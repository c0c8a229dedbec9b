"""The dictionary files of other tools. All are UTF-8 with no byte-order mark, which most of them cannot skip."""

import json
from collections.abc import Iterable, Iterator, Sequence

from lexc.runtime.model.entry import Entry

Entries = Sequence[Entry]

_VADER_REACH = 4
_quoted = json.JSONEncoder(ensure_ascii=False).encode


def words(entries: Entries) -> Iterator[str]:
    return (entry.word for entry in entries)


def jieba(entries: Entries) -> list[str]:
    # Given no frequency, jieba works out one that keeps the word whole, from those of the shorter words before it.
    # A corpus's own count would replace jieba's far larger one, and a count of 0 would delete the word.
    return sorted(words(entries), key=len)


def pysenti(entries: Entries) -> Iterator[str]:
    return (f"{entry.word} {entry.weight:g}" for entry in entries)


def vader(entries: Entries) -> Iterator[str]:
    # VADER looks each token up in lower case.
    return (f"{entry.word.lower()}\t{entry.weight * _VADER_REACH:g}" for entry in entries)


def liwc(entries: Entries) -> Iterator[str]:
    yield from ("%", "1\tpositive", "2\tnegative", "%")
    yield from (f"{entry.word}\t{1 if entry.weight > 0 else 2}" for entry in entries)


def spacy(entries: Entries) -> Iterator[str]:
    for entry in entries:
        yield f'{{"label": "{"POSITIVE" if entry.weight > 0 else "NEGATIVE"}", "pattern": {_quoted(entry.word)}}}'


def quanteda(entries: Entries) -> Iterator[str]:
    return _yaml_lists(entries, ("positive", "negative"), "")


def cntext(entries: Entries) -> Iterator[str]:
    yield from _cntext_header("Positive and negative words", ("pos", "neg"))
    yield "Dictionary:"
    yield from _yaml_lists(entries, ("pos", "neg"), "  ")


def cntext_valence(entries: Entries) -> Iterator[str]:
    yield from _cntext_header("Words with a valence from -1 to 1", ("valence",))
    yield "Dictionary:" if entries else "Dictionary: {}"
    yield from (f"  {_quoted(entry.word)}: {{valence: {entry.score:.3f}}}" for entry in entries)


def _cntext_header(description: str, categories: Iterable[str]) -> Iterator[str]:
    yield from ("Name: Sentiment lexicon", f"Desc: {description}", "Refer: Built with lexc")
    yield f"Category: [{', '.join(categories)}]"


def _yaml_lists(entries: Entries, names: tuple[str, str], indent: str) -> Iterator[str]:
    # Every word is quoted, since YAML readers disagree on which bare ones (no, y, 6666) are text.
    for name, side in zip(names, (1, -1), strict=True):
        items = [f"{indent}  - {_quoted(entry.word)}" for entry in entries if entry.weight * side > 0]
        yield f"{indent}{name}:" if items else f"{indent}{name}: []"
        yield from items
