"""The dictionary files of other tools. All are UTF-8 with no byte-order mark, which most of them cannot skip."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from lexc.runtime.files.exports.categories import Lists, innermost
from lexc.runtime.model.categories import NESTING, ancestors
from lexc.runtime.model.entry import Entry

Entries = Sequence[Entry]

_VADER_REACH = 4
_SIDES = ("positive", "negative")
_quoted = json.JSONEncoder(ensure_ascii=False).encode


def words(entries: Entries) -> Iterator[str]:
    return (entry.word for entry in entries)


def jieba(entries: Entries, lists: Lists) -> list[str]:
    # Given no frequency, jieba works out one that keeps the word whole, from those of the shorter words before it.
    # A corpus's own count would replace jieba's far larger one, and a count of 0 would delete the word.
    return sorted(dict.fromkeys(chain(words(entries), *lists.values())), key=len)


def pysenti(entries: Entries) -> Iterator[str]:
    return (f"{entry.word} {entry.weight:g}" for entry in entries)


def vader(entries: Entries) -> Iterator[str]:
    # VADER looks each token up in lower case.
    return (f"{entry.word.lower()}\t{entry.weight * _VADER_REACH:g}" for entry in entries)


def liwc(entries: Entries, lists: Lists) -> Iterator[str]:
    named = _with_sides(entries, lists, _SIDES)
    yield from ("%", *(f"{number}\t{name}" for number, name in enumerate(named, 1)), "%")
    lines = {word: word for word in chain(words(entries), *lists.values())}
    for number, terms in enumerate(named.values(), 1):
        lines.update({term: f"{lines[term]}\t{number}" for term in terms})
    yield from lines.values()


def spacy(entries: Entries, lists: Lists) -> Iterator[str]:
    sided = (("POSITIVE" if entry.weight > 0 else "NEGATIVE", entry.word) for entry in entries)
    for label, term in chain(sided, ((name, term) for name, terms in innermost(lists).items() for term in terms)):
        yield f'{{"label": {_quoted(label)}, "pattern": {_quoted(term)}}}'


def quanteda(entries: Entries, lists: Lists) -> Iterator[str]:
    """A key holds either terms or further keys, so a category that has both stands beside those inside it."""
    named, own = _with_sides(entries, lists, _SIDES), innermost(lists)
    nesting = {outer for name in lists for outer in ancestors(name)}
    nesting = {name for name in nesting if not any(own[outer] for outer in (*ancestors(name), name))}
    for name, terms in named.items():
        depth = sum(outer in nesting for outer in ancestors(name))
        key, indent = name.split(NESTING, depth)[-1], "  " * depth
        yield from [f"{indent}{_key(key)}:"] if name in nesting else _yaml_list(key, terms, indent)


def cntext(entries: Entries, lists: Lists) -> Iterator[str]:
    named = _with_sides(entries, lists, ("pos", "neg"))
    title = ("Dictionary", "Terms by category") if lists else ("Sentiment lexicon", "Positive and negative words")
    yield from _cntext_header(*title, named)
    yield "Dictionary:"
    for name, terms in named.items():
        yield from _yaml_list(name, terms, "  ")


def cntext_valence(entries: Entries) -> Iterator[str]:
    yield from _cntext_header("Sentiment lexicon", "Words with a valence from -1 to 1", ("valence",))
    yield "Dictionary:" if entries else "Dictionary: {}"
    yield from (f"  {_quoted(entry.word)}: {{valence: {entry.score:.3f}}}" for entry in entries)


def _cntext_header(name: str, description: str, categories: Iterable[str]) -> Iterator[str]:
    yield from (f"Name: {name}", f"Desc: {description}", "Refer: Built with lexc")
    yield f"Category: [{', '.join(map(_key, categories))}]"


def _with_sides(entries: Entries, lists: Lists, names: tuple[str, str]) -> Mapping[str, Iterable[str]]:
    """The two sides of the sentiment words, and then the categories, which keep their names."""
    sides = {}
    for name, side in zip(names, (1, -1), strict=True) if entries or not lists else ():
        while name in lists:
            name = f"sentiment_{name}"
        sides[name] = [entry.word for entry in entries if entry.weight * side > 0]
    return {**sides, **lists}


def _yaml_list(name: str, terms: Iterable[str], indent: str) -> Iterator[str]:
    # Every word is quoted, since YAML readers disagree on which bare ones (no, y, 6666) are text.
    items = [f"{indent}  - {_quoted(term)}" for term in terms]
    yield f"{indent}{_key(name)}:" if items else f"{indent}{_key(name)}: []"
    yield from items


def _key(name: str) -> str:
    return name if name in (*_SIDES, "pos", "neg", "valence") else _quoted(name)
