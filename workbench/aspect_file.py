"""A lexicon's aspects as a rule file, for the user to edit."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.errors import InputError
from lexc.runtime.text.script import normalize
from lexc.workbench.review.spelling import fits_a_rule_file, spelled

_SEAL = b"# lexc overwrites this file only while it is unedited: "
_WORDS_A_LINE = 12
_HEAD = """\
# Aspects, for you to edit: move a word, rename a group, or delete what does not belong.
# Then build with this file as --rules, or import it in your own rule file.
"""
_ONLY_THESE = "\n# The build adds no groups to these.\nset automatic_aspects = 0\n"
_SECTIONS = {"corpus": "Proposed from the corpus.", "own": "Your own.", "pack": "Starting groups."}


def is_aspect_file(path: Path) -> bool:
    return path.suffix.lower() == ".rules"


def refuse_edited(outputs: Iterable[Path]) -> None:
    for path in filter(is_aspect_file, outputs):
        if path.is_file() and (content := path.read_bytes()) != _sealed(content.rpartition(_SEAL)[0]):
            raise InputError(f"{path} has been edited, or is your own, so it was not replaced. Choose another name.")


def aspect_file(lexicon: Lexicon) -> bytes:
    aspects = lexicon.program.aspects
    members = [(word, aspect.name, weight) for aspect in aspects for word, weight in aspect.members.items()]
    holders = {word: name for word, name, weight in members if weight}
    groups: dict[str, dict[str, float]] = {}
    for word, name, weight in members:
        if holders.get(word, name) == name and fits_a_rule_file(word) and fits_a_rule_file(name):
            groups.setdefault(name, {})[word] = weight
    groups = {name: words for name, words in groups.items() if any(words.values())}
    is_on_zh = any(listing.place.startswith("zh/") for listing in lexicon.program.listings)
    parts = [_HEAD, "import zh\n" * is_on_zh, _ONLY_THESE]
    for origin, title in _SECTIONS.items():
        names = dict.fromkeys(aspect.name for aspect in aspects if aspect.origin == origin and aspect.name in groups)
        parts += [f"\n# {title}\n" * bool(names), *(line for name in names for line in _lines(name, groups.pop(name)))]
    return _sealed("".join([*parts, "\n"]).encode())


def _lines(name: str, members: Mapping[str, float]) -> Iterator[str]:
    # The name is a member without being listed, and comes first where it is.
    words = sorted(members, key=lambda word: word != normalize(name))
    items = [spelled(word) + (f":{members[word]:f}".rstrip("0").rstrip(".")) * (members[word] != 1) for word in words]
    for start in range(0, len(items), _WORDS_A_LINE):
        yield f"{'   ' if start else f'aspect {spelled(name)} ='} {' '.join(items[start : start + _WORDS_A_LINE])}\n"


def _sealed(body: bytes) -> bytes:
    return body + _SEAL + hashlib.sha256(body).hexdigest()[:16].encode() + b"\n"
