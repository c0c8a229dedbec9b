"""Runs the engine over a corpus's passages, or after an edit to the rules over those that it can touch."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.cache import Cache
from lexc.runtime.building.corpus.counts import Corpus, Flags, Ids, spans
from lexc.runtime.building.edits import Edit, edit_between
from lexc.runtime.building.logistic import Floats
from lexc.runtime.engine.interpreter import Interpreter
from lexc.runtime.engine.kernels.rows import NONE
from lexc.runtime.model.program import Program
from lexc.runtime.model.version import library_versions
from lexc.runtime.shards.workers import Workers

_SHARD_TOKENS = 400_000
"""Each worker sets up a reader and meets the common tokens anew, which pays only on a large corpus."""
_BREAK = "\n"


@dataclass(frozen=True)
class ReadPassages:
    """A column for each thing known of a unit. A phrase that a rule gave a value of its own is one unit."""

    words: list[str]
    lengths: Ids
    stream: Ids
    scores: Floats
    values: Floats
    is_taken: Flags
    is_phrase: Flags

    def columns(self) -> tuple[Floats, Floats, Flags, Flags]:
        return self.scores, self.values, self.is_taken, self.is_phrase

    def chosen(self, numbers: NDArray[np.int64]) -> "ReadPassages":
        at = spans((np.cumsum(self.lengths) - self.lengths)[numbers], self.lengths[numbers])
        columns = self.scores[at], self.values[at], self.is_taken[at], self.is_phrase[at]
        return ReadPassages(self.words, self.lengths[numbers], self.stream[at], *columns)


@dataclass(frozen=True)
class _LastReading:
    program: Program
    passages: ReadPassages


@dataclass(frozen=True)
class PassageReader:
    workers: Workers = field(default_factory=Workers)
    cache: Cache = field(default_factory=Cache)

    def read(self, corpus: Corpus, rules: Interpreter) -> ReadPassages:
        """The corpus's words keep their ids, and the others follow in the order that they occur."""
        program, everything = rules.engine.program, np.arange(len(corpus.lengths))
        key = corpus.fingerprint(), rules.method.weighs, rules.dictionary, rules.synonyms, library_versions()
        last = self.cache.find(_LastReading, key)
        edit = edit_between(last.program, program, rules.synonyms) if last else None
        touched = _touched(corpus, edit) if edit else everything
        if last and not len(touched):
            return last.passages
        parts = list(self.workers.map(_read, rules, passage_batches(corpus, touched)))
        if last and edit:
            everything[touched] = len(everything) + np.arange(len(touched))
            parts.insert(0, last.passages)
        passages = _in_order_of_use(_joined(parts, corpus.words).chosen(everything), len(corpus.words))
        self.cache.keep(key, _LastReading(program, passages))
        return passages


def passage_batches(corpus: Corpus, numbers: NDArray[np.int64] | None = None) -> Iterator[list[list[str]]]:
    """The tokens of each passage, or of those with these numbers, with the spaces back in place."""
    tokens = np.insert(corpus.tokens, corpus.spaces, len(corpus.words))
    edges = np.append(0, np.cumsum(corpus.lengths))
    edges += np.searchsorted(corpus.spaces, edges, "right")
    if numbers is not None:
        lengths = np.diff(edges)[numbers]
        tokens, edges = tokens[spans(edges[numbers], lengths)], np.append(0, np.cumsum(lengths))
    spelled = np.array([*corpus.words, " "], object)
    firsts = np.unique(edges[:-1] // _SHARD_TOKENS, return_index=True)[1].tolist()
    for first, last in pairwise([*firsts, len(edges) - 1]):
        texts = spelled[tokens[edges[first] : edges[last]]].tolist()
        yield [texts[start:end] for start, end in pairwise((edges[first : last + 1] - edges[first]).tolist())]


def _touched(corpus: Corpus, edit: Edit) -> NDArray[np.int64]:
    words = [word.replace(" ", "") for word in corpus.words]
    text = "".join(np.array(words, object)[corpus.tokens].tolist())
    ends = np.append(0, np.cumsum(np.array(list(map(len, words)))[corpus.tokens]))[np.cumsum(corpus.lengths)]
    return np.unique(np.searchsorted(ends, np.fromiter(edit.ends_in(text), np.int64), "right"))


class _Ids(dict[str, int]):
    def __missing__(self, word: str) -> int:
        self[word] = number = len(self)
        return number

    def of(self, words: Iterable[str]) -> Ids:
        return np.fromiter(map(self.__getitem__, words), np.int32)


def _joined(parts: list[ReadPassages], first_words: Iterable[str]) -> ReadPassages:
    ids = _Ids()
    ids.of(first_words)
    rows = [(part.lengths, ids.of(part.words)[part.stream], *part.columns()) for part in parts]
    return ReadPassages(list(ids), *map(np.concatenate, zip(*rows, strict=True)))


def _in_order_of_use(read: ReadPassages, kept: int) -> ReadPassages:
    """So that the ids owe nothing to the shards, or to an earlier reading."""
    added, firsts = np.unique(read.stream[read.stream >= kept], return_index=True)
    order: NDArray[np.int64] = np.append(np.arange(kept), added[np.argsort(firsts)])
    renumbered = np.zeros(len(read.words), np.int32)
    renumbered[order] = np.arange(len(order))
    return ReadPassages([read.words[i] for i in order.tolist()], read.lengths, renumbered[read.stream], *read.columns())


def _read(rules: Interpreter, passages: list[list[str]]) -> ReadPassages:
    """As one text, with a line for each passage."""
    reader = rules.scorer.reader
    tokens = [token for passage in passages for token in (*reader.settled(passage), _BREAK)]
    rules.expect_if_much(tokens)
    reading = reader.read(tokens)
    rows, phrases = reading.rows[:-1], reading.use_rows[reading.use_rows["stands"]]
    numbers, kinds = _distinct(rows["number"])
    units, ids = [reading.numbered[number] for number in numbers.tolist()], _Ids()
    stream = ids.of([unit.text for unit in units])[kinds]
    scores = np.array([unit.score for unit in units])[kinds]
    is_break = stream == ids[_BREAK]
    is_taken, is_phrase, is_kept = np.zeros(len(rows), bool), np.zeros(len(rows), bool), ~is_break
    is_taken[spans(phrases["first"], phrases["end"] - phrases["first"])] = True
    made = phrases[(phrases["side"] != 0) & (phrases["source"] == NONE)]
    for first, end, value in made[["first", "end", "factor"]].tolist():
        text = "".join([units[kind].text for kind in kinds[first:end].tolist()])
        stream[first] = ids[text]
        if end - first == 1 and scores[first]:
            scores[first] = reader.table[text].score
        else:
            scores[first], is_phrase[first], is_kept[first + 1 : end] = value, True, False
    lengths = np.diff(np.cumsum(is_kept)[is_break], prepend=0).astype(np.int32)
    columns = stream, scores, rows["value"], is_taken, is_phrase
    return ReadPassages(list(ids), lengths, *(column[is_kept] for column in columns))


def _distinct(numbers: Ids) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """As `np.unique` gives them with its inverse, and without its sorting."""
    occurs = np.bincount(numbers) > 0
    return np.flatnonzero(occurs), (np.cumsum(occurs) - 1)[numbers]
