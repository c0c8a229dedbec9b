"""Groups of synonyms, from HIT-CIR Cilin, Open Multilingual Wordnet or plain lines."""

import re
from pathlib import Path
from typing import NamedTuple

from lexc.runtime.files.reading.tables import WORKBOOKS
from lexc.runtime.files.reading.text import extension, read_lines
from lexc.runtime.files.reading.workbooks import workbook_sheets
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.program import SynonymGroup
from lexc.runtime.text.script import normalize_all

_CILIN = re.compile(r'"?([a-z])([a-z])(\d\d)[a-z]\d\d\s*([=#@＝＃＠])(.*)', re.DOTALL)
_CILIN_HEADING = re.compile(r"[a-l]([a-z](\d\d[a-z]?)?)?\s")
_WORDNET = re.compile(r'"?(\d{8}-[a-z])[\s,;"]+([\w:]+)[\s,;"]+([^\t,;"]*)')
_SEPARATORS = re.compile(r'[\s,;:，、；："]+')


class CilinLine(NamedTuple):
    classes: tuple[str, str, str]
    """The top three levels of its code."""
    are_synonyms: bool
    """`#` marks words that are only related, and `@` a word alone."""
    words: tuple[str, ...]


def read_cilin(path: Path, encoding: str | None = None) -> list[CilinLine]:
    """Nothing, if the thesaurus has another format."""
    return list(filter(None, map(_cilin_line, _lines(path, encoding))))


def read_thesaurus(path: Path, encoding: str | None = None) -> tuple[SynonymGroup, ...]:
    """Each line declares its own format. In a plain line, `|` parts a group from its antonyms."""
    groups: list[SynonymGroup] = []
    synsets: dict[str, list[str]] = {}
    lines = _lines(path, encoding)
    is_cilin = any(map(_CILIN.match, lines))
    for line in lines:
        if cilin := _cilin_line(line):
            if cilin.are_synonyms:
                groups.append(SynonymGroup(cilin.words))
        elif wordnet := _WORDNET.match(line):
            if wordnet[2].endswith("lemma"):
                # What follows a `+` is a particle, not part of the word.
                synsets.setdefault(wordnet[1], []).append(wordnet[3].split("+")[0].strip())
        elif not (is_cilin and _CILIN_HEADING.match(line)):
            synonyms, _, antonyms = line.replace("｜", "|").partition("|")
            groups.append(SynonymGroup(_words(synonyms), _words(antonyms)))
    groups += [SynonymGroup(tuple(dict.fromkeys(filter(None, lemmas)))) for lemmas in synsets.values()]
    useful = tuple(group for group in groups if len(group.words) + len(group.antonyms) > 1)
    if not useful:
        raise InputError(f"{path} holds no synonyms. Give Cilin, a Wordnet tab file, or a group of synonyms a line.")
    return useful


def _lines(path: Path, encoding: str | None) -> list[str]:
    if extension(path) in WORKBOOKS:
        lines = ["\t".join(cells).strip() for _, rows in workbook_sheets(path) for _, cells in rows]
    else:
        lines = [line.strip() for line in read_lines(path, encoding)]
    return normalize_all(line for line in lines if not line.startswith("#"))


def _cilin_line(line: str) -> CilinLine | None:
    found = _CILIN.match(line)
    return CilinLine((found[1], found[2], found[3]), found[4] in "=＝", _words(found[5])) if found else None


def _words(text: str) -> tuple[str, ...]:
    """Row numbers and scores are no synonyms."""
    return tuple(dict.fromkeys(word for word in _SEPARATORS.split(text) if word.strip("0123456789.+-")))
