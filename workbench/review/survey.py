"""What a corpus shows of a finished lexicon's words: how they lean, and where they stand. No lexicon stores it."""

import math
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.building.corpus.occurrences import find_occurrences
from lexc.runtime.building.corpus.passages import PassageReader, passage_batches
from lexc.runtime.building.deciding.vocabulary import gather_vocabulary
from lexc.runtime.building.evidence.texts import measure_leanings
from lexc.runtime.building.labels import read_labels
from lexc.runtime.engine.weighing.mild import as_texts_read_them
from lexc.runtime.lexicon.explanation import describe_lean
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.text.script import to_traditional
from lexc.runtime.text.tags import ADJECTIVE_TAGS

EXAMPLES = 3
_OCCURRENCES_TRIED = 12
_CONTEXT, _LEAST_CONTEXT = 28, 4
"""In characters, on each side of the word."""
_WIDEST_PAIR = 3
"""The characters between a target and its word, as in 水流也很小."""
_CUT = "…"
_SENTENCE_END = re.compile("[。！？!?]+")
_CLEAR_SURPRISE, _CLEAR_LEAN = 2.0, 0.15


class Lean(NamedTuple):
    value: float
    """From -1 to 1."""
    surprise: float
    usual: float

    @property
    def is_clear(self) -> bool:
        return abs(self.surprise) >= _CLEAR_SURPRISE and abs(self.value) >= _CLEAR_LEAN

    def __str__(self) -> str:
        return describe_lean(self.value, self.usual)


def in_script(lexicon: Lexicon, text: str) -> str:
    """A normalized text, in the script that the build chose."""
    return to_traditional(text) if lexicon.compiled.provenance.settings.get("script") == "traditional" else text


def recorded_leans(lexicon: Lexicon) -> dict[str, Lean]:
    """As the build measured them. CSWP measures none, and lexicons before format 3 hold none."""
    return {
        word: Lean(piece.value, piece.surprise, piece.usual)
        for word, entry in lexicon.by_normal_form.items()
        for piece in entry.evidence
        if piece.usual
    }


class Stake(NamedTuple):
    turned: int
    """How many texts would change their polarity."""
    moved: float
    """The sum of the changes to the texts' scores."""


class Survey:
    """Words must be normalized."""

    def __init__(self, lexicon: Lexicon, corpus: Corpus, reader: PassageReader | None = None) -> None:
        """A `reader` with the cache of the build has nothing to read again."""
        self._lexicon, self._corpus = lexicon, corpus
        self._settings = lexicon.compiled.provenance.settings
        listed = {word for word, entry in lexicon.by_normal_form.items() if entry.frequency}
        found = gather_vocabulary(
            corpus, lexicon.rules_alone, self._settings.get("min-count", 1), listed, reader or PassageReader()
        )
        self._units, self._read, counts = found.units, found.read, found.frequencies
        known, unfit = set(found.candidates), found.barred | found.collocations
        if lexicon.method.adjectives_only:
            known, unfit = {unit for unit, tag in enumerate(corpus.tags) if tag in ADJECTIVE_TAGS}, set()
        words = self._units.words
        self._ids = {word: unit for unit, word in enumerate(words)}
        self.frequencies: dict[str, int] = dict(zip(words, counts.tolist(), strict=True))
        self.examined = [words[unit] for unit in sorted(known)]
        """The words that a build puts to the rules."""
        self.unfit = {words[unit] for unit in unfit}
        """Names, function words and loose pairs, which morphemes alone never make sentiment words."""

    @cached_property
    def leans(self) -> dict[str, Lean]:
        """The tone of the texts around each word, even one that has no entry. Where the build recorded it, that."""
        words, corpus = self._units.words, self._corpus
        entries = as_texts_read_them(self._lexicon.by_normal_form, self._lexicon.program)
        scores = np.array([e.score if (e := entries.get(w)) and e.kind == "sentiment" else 0.0 for w in words])
        counted, tuned = scores != 0, self._lexicon.program.tuned
        counted[[self._ids[word] for word in self.examined]] = True
        named = (self._settings.get(f"{side}-label", ()) for side in ("positive", "negative"))
        sides = read_labels(corpus, self._lexicon.method, *named).sides
        found = find_occurrences(self._units, counted)
        leanings = measure_leanings(found, np.where(scores < 0, tuned.blame_in_tone, 1) * scores, sides, tuned)
        rows = np.column_stack((leanings.log_odds, leanings.surprise))[counted].tolist()
        measured = {
            words[unit]: Lean(math.tanh(odds / 2), surprise, leanings.positive_rate)
            for unit, (odds, surprise) in zip(np.flatnonzero(counted).tolist(), rows, strict=True)
        }
        return measured | recorded_leans(self._lexicon)

    def passages(self, tokens: int) -> Iterator[list[str]]:
        """An even sample of about this many tokens."""
        step = math.ceil(len(self._corpus.tokens) / tokens)
        return islice(chain.from_iterable(passage_batches(self._corpus)), 0, None, step)

    def stakes(self, other_weights: Mapping[str, float]) -> dict[str, Stake]:
        """What would move if each of these words, in turn, were an opinion of that weight. Cues are left out."""
        words, tuned = self._units.words, self._lexicon.program.tuned
        entries = {entry.word: entry for entry in self._lexicon.compiled.set_aside}
        entries |= as_texts_read_them(self._lexicon.by_normal_form, self._lexicon.program)
        weights = np.pad(self._read.scores, (0, len(words) - len(self._read.scores)))
        for unit, word in enumerate(words):
            if entry := entries.get(word):
                weights[unit] = entry.weight if entry.kind == "sentiment" else 0.0
        others = np.array([other_weights.get(word, now) for word, now in zip(words, weights.tolist(), strict=True)])
        found = find_occurrences(self._units, (weights != 0) | (others != 0))
        values, other_values = (found.counts * column[found.words] for column in (weights, others))
        total, size = (np.bincount(found.passages, column)[found.passages] for column in (values, np.abs(values)))
        before = total / (size + tuned.damping)
        after = (total - values + other_values) / (size - np.abs(values) + np.abs(other_values) + tuned.damping)
        old, new = (np.sign(scores) * (np.abs(scores) > tuned.neutral_band) for scores in (before, after))
        turned, moved = (np.bincount(found.words, by, len(words)) for by in (old != new, np.abs(after - before)))
        units = ((word, self._ids[word]) for word in other_weights if word in self._ids)
        return {word: Stake(int(turned[unit]), float(moved[unit])) for word, unit in units}

    def examples(self, word: str) -> list[str]:
        """Sentences in which the word stands by itself, failing those as part of a phrase."""
        if not self.frequencies.get(word):
            return []
        offsets, unit = self._text[1], self._ids.get(word)
        places = np.zeros(0, np.int64) if unit is None else self._unit_index.positions(unit)
        # The 好 of 好惨 is no praise, and would be a poor example.
        counted = places[self._units.effects[places] > 0]
        starts = offsets[self._units.starts[counted if len(counted) >= EXAMPLES else places]].tolist()
        return self._quoted([(start, start + len(word)) for start in starts]) or self._matching(re.escape(word))

    def examples_of_pair(self, target: str, word: str) -> list[str]:
        return self._matching(rf"{re.escape(target)}\w{{0,{_WIDEST_PAIR}}}?{re.escape(word)}")

    def _matching(self, pattern: str) -> list[str]:
        return self._quoted([found.span() for found in islice(re.finditer(pattern, self._text[0]), EXAMPLES)])

    def _quoted(self, spans: list[tuple[int, int]]) -> list[str]:
        """Whole sentences before those that had to be cut."""
        text, _, bounds = self._text
        found: dict[str, None] = {}
        for start, end in spans:
            passage = int(bounds.searchsorted(start, "right"))
            before = text[max(start - _CONTEXT - 1, bounds[passage - 1]) : start]
            after = text[end : min(end + _CONTEXT + 1, bounds[passage])]
            found[f"{_lead_in(before)}{text[start:end]}{_lead_out(after)}".strip()] = None
        return [in_script(self._lexicon, quote) for quote in sorted(found, key=lambda quote: _CUT in quote)[:EXAMPLES]]

    @cached_property
    def _unit_index(self) -> "_Index":
        return _Index(self._units.stream, len(self._units.words))

    @cached_property
    def _text(self) -> tuple[str, NDArray[np.int64], NDArray[np.int64]]:
        """The passages end to end, where each token starts, and where each passage starts and the last ends."""
        words, tokens = self._read.units.words, self._read.units.tokens
        # Segmenting dropped the spaces, which Latin words need back.
        latin = np.array([word.isascii() and word.isalnum() for word in words])[tokens]
        spaced = np.append(latin[:-1] & latin[1:], False)
        pieces = np.array([*words, *(f"{word} " for word in words)], object)
        chosen = tokens + spaced * len(words)
        offsets = np.append(0, np.cumsum(np.array([len(piece) for piece in pieces])[chosen]))
        return "".join(pieces[chosen].tolist()), offsets, offsets[np.append(0, np.cumsum(self._read.units.lengths))]


class _Index:
    def __init__(self, stream: NDArray[np.int32], size: int) -> None:
        self._order = np.argsort(stream, kind="stable")
        self._starts = np.append(0, np.cumsum(np.bincount(stream, minlength=size))).tolist()

    def positions(self, unit: int) -> NDArray[np.int64]:
        """An even spread, so that one long text does not supply every example."""
        found = self._order[self._starts[unit] : self._starts[unit + 1]]
        return found[:: max(len(found) // _OCCURRENCES_TRIED, 1)][:_OCCURRENCES_TRIED]


def _lead_in(text: str) -> str:
    if ends := list(_SENTENCE_END.finditer(text, 0, max(len(text) - _LEAST_CONTEXT, 0))):
        return text[ends[-1].end() :].lstrip("。！？!?")
    return _CUT + text[1:] if len(text) > _CONTEXT else text


def _lead_out(text: str) -> str:
    if end := _SENTENCE_END.search(text):
        return text[: end.end()]
    return text[:-1] + _CUT if len(text) > _CONTEXT else text
