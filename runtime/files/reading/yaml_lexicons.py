"""Dictionaries in YAML or JSON: lists by category, as cntext and quanteda have them, or words with their scores."""

import json
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import yaml

from lexc.runtime.files.reading.scored_word import ScoredWord, Sheet, number_in, score_in
from lexc.runtime.files.reading.sheet_names import side_of
from lexc.runtime.files.reading.word_tables import score_or_none, table_sheets
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.text.script import normalize

_DEEPEST = 8
_WRAPPER = "Dictionary"
_NULL = ("", "~", "null")


class _Leaf(NamedTuple):
    keys: tuple[str, ...]
    listed: bool
    """Whether it is an item of a list, and not the value of its last key."""
    text: str
    line: int


def yaml_sheets(text: str, name: str) -> list[Sheet]:
    try:
        return _sheets(list(_leaves(text, name)), name)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or getattr(error, "reason", "")
        raise InputError(f"{name}{f', line {mark.line + 1}' if mark else ''}: not valid YAML ({problem}).") from error


def json_sheets(text: str, name: str) -> list[Sheet]:
    """Nothing, if the JSON holds the rows or the columns of a table. A word's line is its place in the order."""
    try:
        whole = json.loads(text, parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False)
        found = list(_json_leaves(whole, (), False))
    except (ValueError, RecursionError):
        return []
    if isinstance(whole, list) and all(isinstance(row, list) for row in whole):
        return table_sheets(enumerate(([str(cell or "") for cell in row] for row in whole), 1), name)
    headings = knowledge("headings")["columns"]["word"]
    # 词汇 may be a word with a score, but above other words it is a heading.
    if any(key in headings and score_in(value) is None for keys, _, value in found for key in keys):
        return []
    return _sheets([_Leaf(*leaf, line) for line, leaf in enumerate(found, 1)], name)


def _json_leaves(value: object, keys: tuple[str, ...], listed: bool) -> Iterator[tuple[tuple[str, ...], bool, str]]:
    if isinstance(value, dict):
        if listed:
            raise ValueError("records are the rows of a table")
        for key, inner in value.items():
            yield from _json_leaves(inner, (*keys, key), False)
    elif isinstance(value, list):
        for inner in value:
            yield from _json_leaves(inner, keys, True)
    elif value is not None:
        yield keys, listed, str(value)


def _sheets(leaves: list[_Leaf], name: str) -> list[Sheet]:
    wrapped = [_Leaf(leaf.keys[1:], *leaf[1:]) for leaf in leaves if leaf.keys[:1] == (_WRAPPER,)]
    leaves = [leaf for leaf in wrapped or leaves if leaf.keys or (leaf.listed and len(leaves) > 1)]
    if valences := list(_valences(leaves, name)):
        return [Sheet("", valences, scored=True)]
    sheets: dict[str, Sheet] = {}
    for leaf in leaves:
        if leaf.listed:
            sheet = sheets.setdefault(title := _title(leaf.keys), Sheet(title, []))
            sheet.words.append(ScoredWord(leaf.text, 0.0, line=leaf.line))
    return list(sheets.values()) or _mappings(leaves, name)


@cache
def _title(keys: tuple[str, ...]) -> str:
    """The keys down to the first that names a side. Those below it are kinds of that side."""
    depth = next((depth for depth, key in enumerate(keys, 1) if side_of(key) is not None), 1)
    return " ".join(keys[:depth])


def _mappings(leaves: list[_Leaf], name: str) -> list[Sheet]:
    """`word: score`, at the top or under the names of sheets."""
    sheets: dict[str, Sheet] = {}
    for leaf in leaves:
        *above, word = leaf.keys
        if (score := score_or_none(leaf.text, f"{name}, line {leaf.line}")) is not None:
            sheet = sheets.setdefault(title := " ".join(above), Sheet(title, [], scored=True))
            sheet.words.append(ScoredWord(word, score, line=leaf.line))
    return list(sheets.values())


def _valences(leaves: list[_Leaf], name: str) -> Iterator[ScoredWord]:
    fields = [leaf for leaf in leaves if len(leaf.keys) == 2 and not leaf.listed]
    present = {normalize(key): key for key in dict.fromkeys(leaf.keys[1] for leaf in fields)}
    field = next(
        (present[key] for key in ("valence", *knowledge("headings")["columns"]["score"]) if key in present), None
    )
    for leaf in fields:
        if leaf.keys[1] == field:
            if (score := number_in(leaf.text)) is None:
                raise InputError(f"{name}, line {leaf.line}: the {field} of {leaf.keys[0][:20]} is not a number.")
            yield ScoredWord(leaf.keys[0], score, line=leaf.line)


def _leaves(text: str, name: str) -> Iterator[_Leaf]:
    """Reads the parser's events and builds no object, so nothing runs or expands, and `no` and `007` stay words."""
    # The path to each open list or mapping, and whether it is a list.
    opened: list[tuple[tuple[str, ...], bool]] = [((), True)]
    key: str | None = None
    for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
        if isinstance(event, yaml.CollectionEndEvent):
            opened.pop()
        if not isinstance(event, yaml.NodeEvent):
            continue
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None):
            raise InputError(f"{name}, line {line}: YAML aliases (*) and tags (!) are not read. Write the words out.")
        keys, listed = opened[-1]
        if key is not None:
            keys, key = (*keys, key), None
        elif not listed:
            if not isinstance(event, yaml.ScalarEvent):
                raise InputError(f"{name}, line {line}: a key must be a word. Put it in quotation marks.")
            key = event.value
            continue
        if isinstance(event, yaml.ScalarEvent):
            if event.style or event.value not in _NULL:
                yield _Leaf(keys, listed, event.value, line)
        elif listed and keys and isinstance(event, yaml.SequenceStartEvent):
            # A bare emoticon such as [哈哈] is a list to YAML, and its inside is another word.
            raise InputError(f"{name}, line {line}: a word that starts with [ needs quotation marks around it.")
        elif len(opened) > _DEEPEST:
            raise InputError(f"{name}, line {line}: nested too deeply for a dictionary.")
        else:
            opened.append((keys, isinstance(event, yaml.SequenceStartEvent)))
