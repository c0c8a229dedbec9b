"""Each export format: how it is written, and which entries it can hold."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import BinaryIO

from lexc.runtime.files.exports import tables, tools
from lexc.runtime.files.exports.categories import Lists, dutir_table, long_table, wide_table
from lexc.runtime.model.categories import is_wildcard
from lexc.runtime.model.entry import Entry, Kind
from lexc.runtime.model.evidence import sign

Writer = Callable[[BinaryIO, Sequence[Entry], Lists], None]

KINDS: tuple[Kind, ...] = ("sentiment", "cue", "neutral")
CATEGORY = "category"
"""Not a kind of entry, but asked for as one is."""
_WEIGHTED: tuple[Kind, ...] = ("sentiment", "cue")
# Without its weight, a cue would count for as much as a sentiment word.
_UNWEIGHTED: tuple[Kind, ...] = ("sentiment",)

_CONTROL = r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]"
_SPACE = rf"{_CONTROL}|\s"
# jieba cuts at any other character before it looks in its dictionary.
_JIEBA_BREAK = r"[^\u4e00-\u9fd5a-zA-Z0-9+#&._%-]"


@dataclass(frozen=True)
class Format:
    write: Writer
    kinds: tuple[Kind, ...]
    """Those written unless others are asked for."""
    unfit: str = "(?!)"
    """Found in each word that the tool would misread."""
    sides: tuple[int, ...] = ()
    """The polarities that it lists, if it has nothing but a polarity to say of a word."""
    holds_categories: bool = False
    wildcards: str = "(?!)"
    """Matches each wildcard that it can hold."""

    def holds(self, term: str) -> bool:
        return bool(re.fullmatch(self.wildcards, term)) if is_wildcard(term) else not re.search(self.unfit, term)

    def divide(self, entries: Iterable[Entry]) -> tuple[list[Entry], list[Entry]]:
        """The entries that it can hold, and those that it cannot. Those of a side that it omits are in neither."""
        unfit = re.compile(self.unfit).search
        held: list[Entry] = []
        refused: list[Entry] = []
        for entry in entries:
            side = sign(entry.weight)
            if not self.sides or side in self.sides:
                (refused if unfit(entry.word) else held).append(entry)
            elif not side:
                refused.append(entry)
        return held, refused


def _lists(render: Callable[[Sequence[Entry], Lists], Iterable[str]]) -> Writer:
    def write(file: BinaryIO, entries: Sequence[Entry], lists: Lists) -> None:
        file.write("\n".join([*render(entries, lists), ""]).encode())

    return write


def _lines(render: Callable[[Sequence[Entry]], Iterable[str]]) -> Writer:
    return _lists(lambda entries, lists: render(entries))


def _table(write: Callable[[BinaryIO, Sequence[Entry]], None]) -> Writer:
    return lambda file, entries, lists: write(file, entries)


FORMATS = {
    "tsv": Format(_table(tables.write_plain), KINDS, r"[\t\r\n]"),
    "csv": Format(_table(partial(tables.write_spreadsheet, ".csv")), KINDS),
    "xlsx": Format(_table(partial(tables.write_spreadsheet, ".xlsx")), KINDS),
    "cntext": Format(_lists(tools.cntext), _UNWEIGHTED, _CONTROL, (1, -1), True, ".+"),
    # A YAML key ends within 1,024 characters, escapes included.
    "cntext-valence": Format(_lines(tools.cntext_valence), _UNWEIGHTED, _CONTROL + "|^.{250}"),
    "positive": Format(_lines(tools.words), _UNWEIGHTED, _SPACE, (1,)),
    "negative": Format(_lines(tools.words), _UNWEIGHTED, _SPACE, (-1,)),
    "pysenti": Format(_lines(tools.pysenti), _WEIGHTED, _SPACE),
    "vader": Format(_lines(tools.vader), _WEIGHTED, _SPACE),
    # * is a wildcard, % opens a section, and the liwc package ends a word with $.
    "liwc": Format(_lists(tools.liwc), _UNWEIGHTED, _CONTROL + r"|[*$]|^%|^\s|\s$", (1, -1), True, r"[^*?]+\*"),
    "jieba": Format(_lists(tools.jieba), _UNWEIGHTED, f"{_SPACE}|.{_JIEBA_BREAK}|{_JIEBA_BREAK}.", (), True),
    "quanteda": Format(_lists(tools.quanteda), _UNWEIGHTED, _CONTROL + "|[*?]", (1, -1), True, ".+"),
    "spacy": Format(_lists(tools.spacy), _UNWEIGHTED, _CONTROL, (1, -1), True),
}
CATEGORY_TABLES = {"categories": long_table, "categories-wide": wide_table, "dutir": dutir_table}
