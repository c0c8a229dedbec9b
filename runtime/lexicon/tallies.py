"""What scoring counts in one text, in a form that adds up over a group of texts."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from operator import add

from msgspec import Struct

from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.lexicon.rows import group_key
from lexc.runtime.model.opinion import DIGITS, Polarity, TextScore, polarity
from lexc.runtime.model.program import STOP_MARKS

Word = tuple[str, str]
"""A category, and one of its terms."""


class Tally(Struct, gc=False):
    texts: int
    """Those that are not empty."""
    score: float | None
    positive: int
    negative: int
    tokens: int
    polarity: Polarity | None
    choices: Sequence[str | None]
    counts: Sequence[int]
    sentences: int = 0
    sentences_with: Sequence[int] = ()
    """For each category, how many sentences use it."""
    words: Counter[Word] | None = None


Tallied = Iterable[tuple[Sequence[str], Tally]]
"""Each with the cells that stand beside it."""


def tally_shard(by_sentence: bool, by_word: bool, lexicon: Lexicon, texts: list[str]) -> list[Tally]:
    stops = re.escape("".join(lexicon.program.members(STOP_MARKS)))
    sentence, tallies = re.compile(rf"[^\W_][^{stops}\r\n]*"), []
    for result in lexicon.rules.score_many(texts):
        figures = result.score, result.positive, result.negative, result.tokens, result.polarity
        tally = Tally(
            int(result.score is not None), *figures, [*result.choices.values()], [*result.categories.values()]
        )
        if by_sentence:
            tally.sentences, tally.sentences_with = _sentences(result, sentence)
        if by_word:
            tally.words = Counter((match.category, match.term) for match in result.category_matches)
        tallies.append(tally)
    return tallies


def _sentences(result: TextScore, sentence: re.Pattern[str]) -> tuple[int, list[int]]:
    """A row of marks is no sentence, and an emoji between two sentences goes with the first."""
    later_starts = [found.start() for found in sentence.finditer(result.text)][1:]
    used = {(match.category, bisect_right(later_starts, match.start)) for match in result.category_matches}
    holding = Counter(category for category, _ in used)
    return len(later_starts) + (result.score is not None), [holding[name] for name in result.categories]


class _Group:
    def __init__(self, first: Tally) -> None:
        counts, sentences_with = [0] * len(first.counts), [0] * len(first.sentences_with)
        self._sum = Tally(0, None, 0, 0, 0, None, (), counts, 0, sentences_with, Counter())
        self._scores, self._chosen = 0.0, [Counter[str | None]() for _ in first.choices]

    def add(self, tally: Tally) -> None:
        total = self._sum
        self._scores += tally.score or 0.0
        total.texts += tally.texts
        total.positive += tally.positive
        total.negative += tally.negative
        total.tokens += tally.tokens
        total.sentences += tally.sentences
        total.counts = [*map(add, total.counts, tally.counts)]
        total.sentences_with = [*map(add, total.sentences_with, tally.sentences_with)]
        if total.words is not None and tally.words:
            total.words.update(tally.words)
        for chosen, category in zip(self._chosen, tally.choices, strict=True):
            chosen[category] += category is not None

    def tally(self, neutral_band: float) -> Tally:
        total = self._sum
        if total.texts:
            total.score = round(self._scores / total.texts, DIGITS) + 0.0
            total.polarity = polarity(total.score, neutral_band)
        total.choices = [chosen.most_common(1)[0][0] for chosen in self._chosen]
        return total


def grouped(tallied: Tallied, keys: Sequence[int], neutral_band: float) -> Iterator[tuple[Sequence[str], Tally]]:
    """For each group, as they appear: its mean score, its summed counts, and the category that most texts chose."""
    groups: dict[tuple[str, ...], _Group] = {}
    for row, tally in tallied:
        if (key := group_key(row, keys)) not in groups:
            groups[key] = _Group(tally)
        groups[key].add(tally)
    for key, group in groups.items():
        yield key, group.tally(neutral_band)
