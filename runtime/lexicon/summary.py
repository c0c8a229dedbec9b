"""Praise and blame, added up by aspect."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, product
from operator import itemgetter
from typing import Any, NamedTuple

from lexc.runtime.files.reading.values import as_text, is_frame
from lexc.runtime.lexicon.rows import beside
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.opinion import DIGITS, Opinion
from lexc.runtime.text.script import normalize

SUMMARY_COLUMNS = (
    *("aspect", "texts", "praise", "blame", "blame_share"),
    *("praise_wordings", "blame_wordings", "praise_example", "blame_example"),
)
OTHER, NO_TARGET = LEFT_OVER = "(other)", "(no target)"
_WORDINGS_SHOWN = 5
_WORDINGS_KEPT = 10_000
_EXAMPLES_TRIED = 20
_USUAL_SHARE = 0.2
_GAP, _LONGEST_GAP = "…", 3
_HANDY_EXAMPLE, _CLOSING_CHARACTERS = 11, 1

Group = tuple[Hashable, ...]


class Side(NamedTuple):
    """An aspect's praise, or its blame."""

    opinions: int
    wordings: list[tuple[str, int]]
    """The commonest, with their counts."""
    example: str

    def listed(self, most: int = _WORDINGS_SHOWN) -> str:
        return ", ".join(f"{wording} ({count})" for wording, count in self.wordings[:most])


class AspectTotals(NamedTuple):
    aspect: str
    texts: int
    praise: Side
    blame: Side

    @property
    def opinions(self) -> int:
        return self.praise.opinions + self.blame.opinions

    @property
    def blame_share(self) -> float:
        return round(self.blame.opinions / self.opinions, DIGITS)

    def row(self) -> list[Any]:
        """The values of `SUMMARY_COLUMNS`."""
        praise, blame = self.praise, self.blame
        counts = [self.texts, praise.opinions, blame.opinions, self.blame_share]
        return [self.aspect, *counts, praise.listed(), blame.listed(), praise.example, blame.example]


@dataclass(slots=True)
class _Wording:
    target: str
    count: int
    example: Opinion
    is_joined: bool
    """Whether some text has the opinion straight after the target."""


def _fitness(opinion: Opinion) -> tuple[bool, bool, int]:
    """As an example: it ends with its opinion, starts with its target, and is neither bare nor long."""
    clause = opinion.clause
    is_last = len(clause.rpartition(opinion.opinion)[2]) <= _CLOSING_CHARACTERS
    return is_last, clause.startswith(opinion.target), -abs(len(clause) - _HANDY_EXAMPLE)


@dataclass(slots=True)
class _SideTally:
    opinions: int = 0
    wordings: dict[tuple[str, str], _Wording] = field(default_factory=dict)

    def add(self, opinion: Opinion) -> None:
        self.opinions += 1
        # A target from an earlier clause would make a wording that nobody wrote.
        key = opinion.target if opinion.target in opinion.clause else "", opinion.opinion
        is_joined = "".join(key) in opinion.clause
        if wording := self.wordings.get(key):
            wording.count += 1
            wording.is_joined |= is_joined
            if wording.count <= _EXAMPLES_TRIED and _fitness(opinion) > _fitness(wording.example):
                wording.example = opinion
            return
        # Memory stays flat, and only the rarest are forgotten.
        if len(self.wordings) >= _WORDINGS_KEPT:
            self.wordings = dict(sorted(self.wordings.items(), key=lambda pair: -pair[1].count)[: _WORDINGS_KEPT // 2])
        self.wordings[key] = _Wording(key[0], 1, opinion, is_joined)

    def totals(self) -> Side:
        """服务好 and 服务非常好 count as one wording, under the shortest of its usual spellings."""
        alike: dict[tuple[str, str], list[_Wording]] = defaultdict(list)
        for wording in self.wordings.values():
            alike[normalize(wording.target), normalize(wording.example.word)].append(wording)
        counted = [(sum(wording.count for wording in wordings), wordings) for wordings in alike.values()]
        commonest = sorted(counted, key=itemgetter(0), reverse=True)[:_WORDINGS_SHOWN]
        examples = (wording.example for wording in _usual(commonest[0][1])) if commonest else ()
        example = max(examples, key=_fitness, default=None)
        shown = [(_shortest(_usual(wordings)), count) for count, wordings in commonest]
        return Side(self.opinions, shown, example.clause if example else "")


def _usual(wordings: Sequence[_Wording]) -> list[_Wording]:
    most = max(wording.count for wording in wordings)
    return [wording for wording in wordings if wording.count >= _USUAL_SHARE * most]


def _shortest(wordings: Sequence[_Wording]) -> str:
    return min(map(_spelled, wordings), key=lambda text: (_GAP in text, len(text)))


def _spelled(wording: _Wording) -> str:
    """As some text has it. To join 枕头 to 蟑螂 would make nonsense."""
    clause, opinion = wording.example.clause, wording.example.opinion
    if wording.target in opinion or opinion not in clause:
        return opinion
    if wording.is_joined:
        return wording.target + opinion
    pairs = [sorted(pair) for pair in product(_spans(wording.target, clause), _spans(opinion, clause))]
    (start, first_end), (second, end) = min(pairs, key=lambda spans: spans[1][0] - spans[0][1])
    if second - first_end > _LONGEST_GAP:
        return f"{clause[start:first_end]}{_GAP}{clause[second:end]}"
    return clause[start : max(first_end, end)]


def _spans(text: str, clause: str) -> list[tuple[int, int]]:
    return [found.span() for found in re.finditer(re.escape(text), clause)]


@dataclass(slots=True)
class _AspectTally:
    texts: int = 0
    last_text: int = 0
    praise: _SideTally = field(default_factory=_SideTally)
    blame: _SideTally = field(default_factory=_SideTally)


class Summary:
    def __init__(self) -> None:
        self._groups: dict[Group, dict[str, _AspectTally]] = defaultdict(lambda: defaultdict(_AspectTally))
        self._texts = 0

    def add(self, opinions: Iterable[Opinion], group: Group = ()) -> None:
        """The opinions of one text."""
        self._texts += 1
        for opinion in opinions:
            if opinion.score:
                tally = self._groups[group][opinion.aspect or (OTHER if opinion.target else NO_TARGET)]
                tally.texts, tally.last_text = tally.texts + (tally.last_text != self._texts), self._texts
                (tally.praise if opinion.score > 0 else tally.blame).add(opinion)

    def totals(self) -> dict[Group, list[AspectTotals]]:
        """The groups as they appeared. In each, the most discussed aspect is first, and what is left over last."""
        return {group: _ranked(tallies) for group, tallies in self._groups.items()}


def _ranked(tallies: Mapping[str, _AspectTally]) -> list[AspectTotals]:
    totals = [AspectTotals(name, t.texts, t.praise.totals(), t.blame.totals()) for name, t in tallies.items()]
    return sorted(totals, key=lambda one: (one.aspect == NO_TARGET, one.aspect in LEFT_OVER, -one.opinions, one.aspect))


def summary_rows(totals: Mapping[Group, Sequence[AspectTotals]]) -> Iterator[list[Any]]:
    return ([*group, *aspect.row()] for group, aspects in totals.items() for aspect in aspects)


def summary_columns(table: Any, group_by: Sequence[Hashable]) -> dict[str, list[Any]]:
    """From the columns of `lexc opinions`, as a dictionary or a data frame."""
    if not (is_frame(table) or isinstance(table, Mapping)):
        raise InputError("summarize takes what opinions_many gives, or a data frame of it.")
    names, texts = list(table.columns if is_frame(table) else table), ("aspect", "target", "opinion", "word", "clause")
    if missing := [name for name in ("row", "score", *texts, *group_by) if name not in names]:
        raise InputError(f"the table has no column called {missing[0]}. It has: {', '.join(map(str, names))}.")
    found = zip(table["score"], *(map(as_text, table[name]) for name in texts), strict=True)
    opinions = [
        Opinion(target, opinion, score, word, clause, 0, 0, None, None, aspect)
        for score, aspect, target, opinion, word, clause in found
    ]
    # One missing value does not equal another, and each would make a group.
    keys = [[value if as_text(value) else None for value in table[name]] for name in group_by]
    summary = Summary()
    rows = sorted(zip(table["row"], opinions, *keys, strict=True), key=itemgetter(0))
    for (_, *group), of_one_text in groupby(rows, key=lambda row: (row[0], *row[2:])):
        summary.add(map(itemgetter(1), of_one_text), tuple(group))
    header, body = beside(list(map(str, group_by)), SUMMARY_COLUMNS), list(summary_rows(summary.totals()))
    return {name: [row[column] for row in body] for column, name in enumerate(header)}
