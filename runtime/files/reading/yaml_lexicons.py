"""Dictionaries in YAML or JSON: lists by category, as cntext and quanteda have them, or words with their scores."""

import json
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import yaml

from lexc.runtime.files.reading.category_row import CategoryRow
from lexc.runtime.files.reading.scored_word import ScoredWord, Sheet, number_in, score_in
from lexc.runtime.files.reading.sheet_names import side_of
from lexc.runtime.files.reading.word_tables import score_or_none, table_sheets
from lexc.runtime.model.categories import NESTING
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.text.script import normalize

_DEEPEST = 8
_WRAPPER = "Dictionary"
_NULL = ("", "~", "null")

_JsonLeaf = tuple[tuple[str, ...], bool, str]


class _Leaf(NamedTuple):
    keys: tuple[str, ...]
    listed: bool
    """Whether it is an item of a list, and not the value of its last key."""
    text: str
    """Empty where a list opens or a key has no value, so that a category with no terms is seen."""
    line: int


def yaml_sheets(text: str, name: str) -> list[Sheet]:
    return _sheets([leaf for leaf in _yaml_leaves(text, name) if leaf.text], name)


def yaml_categories(text: str, name: str, title: str) -> list[CategoryRow]:
    """A list with no key above it is the category `title`."""
    return _categories(_yaml_leaves(text, name), name, title)


def json_categories(text: str, name: str, title: str) -> list[CategoryRow]:
    """Nothing, if the JSON holds the records or the columns of a table."""
    _, found = _parsed_json(text)
    leaves = [_Leaf(*leaf, line) for line, leaf in enumerate(found, 1)]
    return [] if _has_word_column(found) else _categories(leaves, name, title)


def _categories(leaves: list[_Leaf], name: str, title: str) -> list[CategoryRow]:
    leaves = _unwrapped(leaves)
    if next(_valences([leaf for leaf in leaves if leaf.text], name), None):
        raise InputError(f"{name} gives words scores, and not categories. `word from` reads it.")
    # In {开心: joy, 高兴: joy}, the values are the categories.
    is_inverted = len({leaf.text for leaf in leaves}) < len(leaves) and all(
        len(leaf.keys) == 1 and leaf.text and not leaf.listed for leaf in leaves
    )
    rows = []
    for keys, listed, text, line in leaves:
        if not listed and (weight := number_in(text)) is not None:
            rows.append(CategoryRow(NESTING.join(keys[:-1]) or title, keys[-1], line, weight))
        else:
            category, term = (text, keys[0]) if is_inverted else (NESTING.join(keys) or title, text)
            rows.append(CategoryRow(category, term, line))
    return rows


def _yaml_leaves(text: str, name: str) -> list[_Leaf]:
    try:
        return list(_leaves(text, name))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or getattr(error, "reason", "")
        raise InputError(f"{name}{f', line {mark.line + 1}' if mark else ''}: not valid YAML ({problem}).") from error


def json_sheets(text: str, name: str) -> list[Sheet]:
    """Nothing, if the JSON holds the rows or the columns of a table. A word's line is its place in the order."""
    whole, found = _parsed_json(text)
    if isinstance(whole, list) and all(isinstance(row, list) for row in whole):
        return table_sheets(enumerate(([str(cell or "") for cell in row] for row in whole), 1), name)
    if _has_word_column(found):
        return []
    return _sheets([_Leaf(*leaf, line) for line, leaf in enumerate(found, 1)], name)


def _parsed_json(text: str) -> tuple[object, list[_JsonLeaf]]:
    try:
        whole = json.loads(text, parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False)
        return whole, list(_json_leaves(whole, (), False))
    except (ValueError, RecursionError):
        return None, []


def _has_word_column(found: list[_JsonLeaf]) -> bool:
    """词汇 may be a word with a score, but above other words it is a heading."""
    headings = knowledge("headings")["columns"]["word"]
    return any(key in headings and score_in(value) is None for keys, _, value in found for key in keys)


def _json_leaves(value: object, keys: tuple[str, ...], listed: bool) -> Iterator[_JsonLeaf]:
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


def _unwrapped(leaves: list[_Leaf]) -> list[_Leaf]:
    wrapped = [_Leaf(leaf.keys[1:], *leaf[1:]) for leaf in leaves if leaf.keys[:1] == (_WRAPPER,)]
    return [leaf for leaf in wrapped or leaves if leaf.keys or (leaf.listed and len(leaves) > 1)]


def _sheets(leaves: list[_Leaf], name: str) -> list[Sheet]:
    leaves = _unwrapped(leaves)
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
            yield _Leaf(keys, listed, event.value if event.style or event.value not in _NULL else "", line)
        elif listed and keys and isinstance(event, yaml.SequenceStartEvent):
            # A bare emoticon such as [哈哈] is a list to YAML, and its inside is another word.
            raise InputError(f"{name}, line {line}: a word that starts with [ needs quotation marks around it.")
        elif len(opened) > _DEEPEST:
            raise InputError(f"{name}, line {line}: nested too deeply for a dictionary.")
        else:
            opened.append((keys, isinstance(event, yaml.SequenceStartEvent)))
            if keys and opened[-1][1]:
                yield _Leaf(keys, True, "", line)
