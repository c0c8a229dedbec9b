"""Describes characters for the type model: ACBiMA's kinds of feature, and a few more."""

import math
import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from lexc.runtime.engine.structure.analyser import is_typable
from lexc.runtime.files.reading.thesaurus import read_cilin, read_thesaurus
from lexc.runtime.model.errors import LexcError
from lexc.runtime.text.script import is_han, normalize_all, to_traditional

Features = dict[str, float]

# Unicode's main block is sorted by radical, and each Kangxi radical folds to the character that heads its section.
_SECTION_HEADS = sorted(unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6))
_LAST_SORTED = "\u9fa5"
# Each tagged word takes room in the model's file.
_RAREST_TAGGED = 20
MISSING_EXTRA = "learning types needs more packages: pip install jieba pypinyin threadpoolctl"


class Headword(NamedTuple):
    frequency: int
    tag: str


@dataclass(frozen=True)
class Resources:
    """What is known of words, apart from their types."""

    dictionary: Mapping[str, Headword]
    classes: Mapping[str, Sequence[str]]
    """The thesaurus classes of each word. A `/` joins a class to the one above it."""


def jieba_dictionary() -> dict[str, Headword]:
    try:
        rows = [line.split() for line in files("jieba").joinpath("dict.txt").read_text("utf-8").splitlines()]
    except ModuleNotFoundError as error:
        raise LexcError(MISSING_EXTRA) from error
    rows = sorted((row for row in rows if len(row[0]) <= 4 and is_han(row[0])), key=lambda row: int(row[1]))
    # Of two spellings, the commoner comes later and stays.
    return {
        word: Headword(int(row[1]), row[2])
        for word, row in zip(normalize_all(row[0] for row in rows), rows, strict=True)
    }


def thesaurus_classes(path: Path, encoding: str | None = None) -> dict[str, list[str]]:
    """Cilin's top three levels; in any other thesaurus, each group with its antonyms is a class."""
    members = [
        ("/".join(line.classes[:depth]), line.words) for line in read_cilin(path, encoding) for depth in (1, 2, 3)
    ] or [(str(i), (*group.words, *group.antonyms)) for i, group in enumerate(read_thesaurus(path, encoding))]
    classes = defaultdict(list)
    for name, words in members:
        for word in words:
            classes[word].append(name)
    return dict(classes)


def word_features(resources: Resources) -> dict[str, Features]:
    """The part of speech and the broad thesaurus classes of whole words."""
    found: dict[str, Features] = defaultdict(dict)
    for word, (frequency, tag) in resources.dictionary.items():
        if frequency >= _RAREST_TAGGED and is_typable(word):
            found[word][f"tag {tag}"] = 1.0
    for word in filter(is_typable, resources.classes):
        found[word].update({f"class {name}": 1.0 for name in resources.classes[word] if name.count("/") < 2})
    return dict(found)


def describe(characters: Iterable[str], resources: Resources) -> list[Features]:
    usage, classes = _usage(resources.dictionary), _classes(resources.classes)
    return [
        {
            **dict(_sound(character)),
            **dict(_radicals(character)),
            **dict(_alone(resources.dictionary.get(character))),
            **dict(_shares(usage.get(character, {}))),
            **dict(_shares(classes.get(character, {}))),
        }
        for character in characters
    ]


def _sound(character: str) -> Iterator[tuple[str, float]]:
    try:
        from pypinyin import Style, pinyin
    except ModuleNotFoundError as error:
        raise LexcError(MISSING_EXTRA) from error

    for kind, style in (("syllable", Style.TONE3), ("initial", Style.INITIALS), ("final", Style.FINALS)):
        for rank, reading in enumerate(pinyin(character, style, heteronym=True)[0], 1):
            if kind == "syllable":
                yield f"tone {min(rank, 2)} {reading[-1] if reading[-1:].isdigit() else 0}", 1 / rank
            yield f"{kind} {reading.rstrip('1234')}", 0.3 / rank


def _radicals(character: str) -> Iterator[tuple[str, float]]:
    for form in (to_traditional(character), character):
        if _SECTION_HEADS[0] <= form <= _LAST_SORTED:
            yield f"radical {bisect_right(_SECTION_HEADS, form)}", 0.5


def _alone(headword: Headword | None) -> Iterator[tuple[str, float]]:
    if headword:
        yield f"alone {headword.tag}", 0.7
        yield "alone", math.log1p(headword.frequency) / 10


def _usage(dictionary: Mapping[str, Headword]) -> dict[str, dict[str, Counter[str]]]:
    """For each character and each place in a word, the parts of speech of the words that have it there."""
    usage: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for word, (frequency, tag) in dictionary.items():
        if len(word) > 1:
            for place, character in (("first", word[0]), ("last", word[-1])):
                usage[character][f"{place} of {min(len(word), 3)}"][tag] += frequency.bit_length()
    return usage


def _classes(classes: Mapping[str, Sequence[str]]) -> dict[str, dict[str, Counter[str]]]:
    """A character's own thesaurus classes, and those of the two-character words that hold it."""
    found: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for word, names in classes.items():
        places = {1: ("class",), 2: ("class as first", "class as last")}.get(len(word), ())
        for place, character in zip(places, word, strict=False):
            for name in names:
                level = name.count("/")
                if len(word) == 1 or level < 2:
                    found[character][f"{place} {level}"][name] += 1
    return found


def _shares(distributions: Mapping[str, Counter[str]]) -> Iterator[tuple[str, float]]:
    for kind, counts in distributions.items():
        total = counts.total()
        yield kind, math.log1p(total) / 6
        yield from ((f"{kind} {name}", math.sqrt(count / (total + 1))) for name, count in counts.items())
