"""cntext's YAML dictionaries, of word lists or of valences, and quanteda's, which lack the `Dictionary:` wrapper."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import yaml

from lexc.runtime.files.reading.scored_word import ScoredWord, number_in
from lexc.runtime.files.reading.text import read_lines, shown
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


def yaml_words(path: Path, encoding: str | None) -> list[ScoredWord]:
    name = shown(path)
    try:
        leaves = list(_leaves("".join(read_lines(path, encoding)), name))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or getattr(error, "reason", "")
        raise InputError(f"{name}{f', line {mark.line + 1}' if mark else ''}: not valid YAML ({problem}).") from error
    wrapped = [_Leaf(leaf.keys[1:], *leaf[1:]) for leaf in leaves if leaf.keys[:1] == (_WRAPPER,)]
    leaves = [leaf for leaf in wrapped or leaves if leaf.keys]
    found = list(_valences(leaves, name)) or list(_listed(leaves))
    if leaves and not found:
        keys = list(dict.fromkeys(leaf.keys[-1][:20] for leaf in leaves))[:8]
        raise InputError(f"{name} has no `pos` or `neg` list and no `valence`. It has: {', '.join(keys)}.")
    return found


def _listed(leaves: list[_Leaf]) -> Iterator[ScoredWord]:
    """Other categories, such as degree words, are passed over."""
    sides = {
        category: side
        for name, side in (("positive", 1.0), ("negative", -1.0), ("neutral", 0.0))
        for category in (*knowledge("headings")["labels"][name], *knowledge("layouts")["categories"].get(name, ()))
    }
    given = {key: sides.get(normalize(key)) for key in {leaf.keys[0] for leaf in leaves if leaf.listed}}
    for leaf in leaves:
        if leaf.listed and (side := given[leaf.keys[0]]) is not None:
            yield ScoredWord(leaf.text, side, line=leaf.line)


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
