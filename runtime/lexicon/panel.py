"""The columns that scoring adds to a table."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial

from lexc.runtime.files.cells import Cell
from lexc.runtime.files.spool import spooled
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.lexicon.rows import map_rows
from lexc.runtime.lexicon.tallies import Tallied, Tally, Word, tally_shard
from lexc.runtime.model.categories import column_names
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.opinion import COLUMNS, share, tone
from lexc.runtime.shards.workers import Workers

MEASURES = SHARE, SENTENCES, TFIDF, WORDS = "share", "sentences", "tfidf", "words"
_TEXTS, _NET_TONE = "texts", "net_tone"
# Rounding is slow, and the same few counts come again and again.
_tone, _net_tone = lru_cache(1 << 12)(tone), lru_cache(1 << 14)(share)


class Panel:
    """`measures` are what is wanted of each category beside its count."""

    def __init__(self, lexicon: Lexicon, measures: Iterable[str] = (), of_groups: bool = False) -> None:
        self._lexicon, self._of_groups = lexicon, of_groups
        self._measures = {measure.strip().lower().replace("-", "") for measure in measures}
        self._categories = list(lexicon.program.categories)
        if unknown := sorted(self._measures.difference(MEASURES)):
            raise InputError(f"no measure is called {unknown[0]}. Choose from: {', '.join(MEASURES)}.")
        if self._measures and not self._categories:
            raise InputError(
                f"{', '.join(sorted(self._measures))}: the lexicon has no category to measure. "
                "Add one to its rules, such as `category risk = 风险 不确定性`, and build again."
            )

    @cached_property
    def word_columns(self) -> dict[str, Word]:
        """By name, those that a table gains if their terms occur in it."""
        terms = self._lexicon.categories if WORDS in self._measures else {}
        return {f"{name}_{term}": (name, term) for name in terms for term in terms[name]}

    def columns(self, words: Iterable[Word] = ()) -> list[str]:
        fixed = [*[_TEXTS] * self._of_groups, *COLUMNS, _NET_TONE, *[SENTENCES] * (SENTENCES in self._measures)]
        measured = (measure for measure in (SHARE, SENTENCES, TFIDF) if measure in self._measures)
        names = [*self._lexicon.program.choices, *self._categories]
        names += [f"{name}_{measure}" for measure in measured for name in self._categories]
        names += [f"{name}_{term}" for name, term in words]
        return [*fixed, *column_names(names, {*fixed, _TEXTS})]

    def tallies(self, rows: Iterable[list[str]], column: int, workers: Workers) -> Tallied:
        read = partial(tally_shard, SENTENCES in self._measures, not self._measures.isdisjoint((TFIDF, WORDS)))
        return map_rows(read, self._lexicon, rows, column, workers)

    def table(self, tallied: Tallied, asked: Iterable[str] = ()) -> tuple[list[str], Iterator[list[Cell]]]:
        """The added columns, and each row with its figures last. A term that is `asked` for need not occur."""
        rarity: dict[Word, float] = {}
        if not self._measures.isdisjoint((TFIDF, WORDS)):
            tallied, rarity = _with_rarity(tallied)
        order = {name: number for number, name in enumerate(self._categories)}
        wanted = {self.word_columns[name] for name in asked if name in self.word_columns}
        words = (
            sorted(wanted.union(rarity), key=lambda word: (order[word[0]], word[1])) if WORDS in self._measures else []
        )
        return self.columns(words), self._rows(tallied, rarity, words)

    def _rows(self, tallied: Tallied, rarity: dict[Word, float], words: Sequence[Word]) -> Iterator[list[Cell]]:
        by_sentence = SENTENCES in self._measures
        for cells, tally in tallied:
            positive, negative, tokens = tally.positive, tally.negative, tally.tokens
            row: list[Cell] = [*cells, tally.texts] if self._of_groups else [*cells]
            row += tally.score, positive, negative, tokens, _tone(positive, negative), tally.polarity
            row.append(_net_tone(positive - negative, tokens))
            if by_sentence:
                row.append(tally.sentences)
            row += tally.choices
            row += tally.counts
            if self._measures:
                row += self._measured(tally, rarity, words)
            yield row

    def _measured(self, tally: Tally, rarity: dict[Word, float], words: Sequence[Word]) -> list[Cell]:
        tokens, measures = tally.tokens, self._measures
        figures: list[Cell] = []
        if SHARE in measures:
            figures += (share(count, tokens) for count in tally.counts)
        if SENTENCES in measures:
            figures += (share(count, tally.sentences) for count in tally.sentences_with)
        used = tally.words or Counter[Word]()
        if TFIDF in measures:
            weighted = dict.fromkeys(self._categories, 0.0)
            for word, count in used.items():
                weighted[word[0]] += count * rarity[word]
            figures += (share(total, tokens) for total in weighted.values())
        figures += (used.get(word, 0) for word in words)
        return figures


def _with_rarity(tallied: Tallied) -> tuple[Tallied, dict[Word, float]]:
    """With the inverse document frequency of each word that occurs. The rows wait on disk meanwhile."""
    documents, holding = 0, Counter[Word]()

    def counted() -> Tallied:
        nonlocal documents
        for cells, tally in tallied:
            documents += bool(tally.texts)
            holding.update((tally.words or {}).keys())
            yield cells, tally

    again = spooled(counted())
    return again, {word: math.log(documents / count) for word, count in holding.items()}
