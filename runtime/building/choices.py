"""Adapts each choice to the corpus, with no labels: a word is judged by how the rest of its texts vote."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from math import ceil, sqrt

import numpy as np
from msgspec.structs import replace

from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.building.corpus.passages import passage_batches
from lexc.runtime.engine.categories.choosing import Ballot
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.choices import SURE_TERM, Adaptation, Choice
from lexc.runtime.model.numbers import Numbers
from lexc.runtime.text.listing import first_few

_MOST_TOKENS = 600_000
_FEWEST_TEXTS = 5
_SHARED_RUN = 10
"""In tokens. Two texts that share so long a run are taken for copies of one form."""


def with_adapted_choices(lexicon: Lexicon, corpus: Corpus) -> Lexicon:
    program = lexicon.program
    if not (program.choices and program.tuned.adapt_choices):
        return lexicon
    categorizer, reader = lexicon.rules.categorizer, lexicon.rules.scorer.reader
    counts = {name: _Count(program.tuned) for name in program.choices}
    step = max(1, ceil(len(corpus.tokens) / _MOST_TOKENS))
    for tokens in _originals(chain.from_iterable(passage_batches(corpus, np.arange(0, len(corpus.lengths), step)))):
        for count, ballot in zip(counts.values(), categorizer.ballots(reader.settled(tokens)), strict=True):
            count.add(ballot)
    choices = {
        name: replace(choice, terms=tuple(counts[name].terms()), cues=tuple(counts[name].cues()))
        for name, choice in program.choices.items()
    }
    notes = (note for name, choice in choices.items() for note in _notes(name, choice))
    return Lexicon(lexicon.compiled.revised(replace(program, choices=choices), notes))


def _originals(passages: Iterable[list[str]]) -> Iterator[list[str]]:
    """Reposts and filled-in forms would make one writer's words look like a habit of many."""
    seen: set[str] = set()
    for tokens in passages:
        runs = {"".join(tokens[at : at + _SHARED_RUN]) for at in range(len(tokens) + 1 - _SHARED_RUN)}
        if seen.isdisjoint(runs):
            seen |= runs
            yield tokens


@dataclass
class _Company:
    """Of the texts that hold a term."""

    weight: float = 0.0
    texts: int = 0
    agreeing: float = 0.0
    voting: float = 0.0


class _Count:
    def __init__(self, tuned: Numbers) -> None:
        self._tuned = tuned
        self._terms: dict[tuple[str, str], _Company] = defaultdict(_Company)
        self._texts = Counter[str]()
        self._support: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        """By category and by word."""

    def add(self, ballot: Ballot) -> None:
        for (category, word), weight in {(vote.category, vote.word): vote.weight for vote in ballot.votes}.items():
            # No term vouches for itself.
            shares = self._shares((vote.category, vote.value) for vote in ballot.votes if vote.word != word)
            company = self._terms[category, word]
            company.weight, company.texts = weight, company.texts + 1
            company.agreeing += shares.get(category, 0.0)
            company.voting += sum(shares.values())
        self._texts.update(ballot.others.keys())
        for category, share in self._shares((vote.category, vote.value) for vote in ballot.votes).items():
            support = self._support[category]
            for word in ballot.others:
                support[word] += share

    def _shares(self, votes: Iterable[tuple[str, float]]) -> dict[str, float]:
        """They come to less than 1, the more so where the votes are weak."""
        totals: dict[str, float] = defaultdict(float)
        for category, value in votes:
            totals[category] += max(value, 0.0)
        whole = sum(totals.values()) + self._tuned.choice_doubt
        return {category: total / whole for category, total in totals.items()}

    def terms(self) -> Iterator[Adaptation]:
        """A term gains or loses as the other votes agree with it more or less than with its category's other terms."""
        agreeing, voting = defaultdict[str, float](float), defaultdict[str, float](float)
        prior = self._tuned.choice_prior
        for (category, _), company in self._terms.items():
            agreeing[category] += company.agreeing
            voting[category] += company.voting
        for (category, word), company in sorted(self._terms.items()):
            if 0 < company.weight < SURE_TERM and company.texts >= _FEWEST_TEXTS and agreeing[category]:
                usual = agreeing[category] / voting[category]
                if self._is_clear(company.agreeing, company.voting, usual):
                    factor = (company.agreeing / usual + prior) / (company.voting + prior)
                    weight, support = min(company.weight * factor, SURE_TERM), company.agreeing / company.voting
                    yield _adaptation(category, word, weight, company.texts, support, usual)

    def cues(self) -> list[Adaptation]:
        """A word is a cue if the texts that hold it vote for a category far more than chance allows."""
        tuned, found, terms = self._tuned, [], {word for _, word in self._terms}
        for category, support in self._support.items():
            usual = sum(support.values()) / max(self._texts.total(), 1)
            for word, total in support.items():
                texts = self._texts[word]
                weight = (total - texts * usual) / (texts + tuned.choice_prior)
                may_hint = word not in terms and len(word) > 1 and not word.isascii() and texts >= _FEWEST_TEXTS
                if may_hint and weight >= tuned.weakest_choice_cue and self._is_clear(total, texts, usual):
                    found.append(_adaptation(category, word, weight, texts, total / texts, usual))
        strongest = {cue.word: cue for cue in sorted(found, key=lambda cue: (cue.weight, cue.category))}
        return sorted(strongest.values(), key=lambda cue: (-cue.weight, cue.word))

    def _is_clear(self, found: float, trials: float, usual: float) -> bool:
        return abs(found - trials * usual) > self._tuned.choice_surprise * sqrt(trials * max(usual - usual**2, 0))


def _adaptation(category: str, word: str, weight: float, texts: int, support: float, usual: float) -> Adaptation:
    return Adaptation(category, word, round(weight, 2), texts, round(support, 2), round(usual, 2))


def _notes(name: str, choice: Choice) -> Iterator[str]:
    def listed(found: Sequence[Adaptation]) -> str:
        return first_few([f"{one.word} ({one.category})" for one in found])

    if doubted := sorted((term for term in choice.terms if term.support < term.usual), key=lambda term: -term.texts):
        yield f"These terms tell less of `{name}` in this corpus: {listed(doubted)}"
    if choice.cues:
        yield f"These words hint at `{name}` in this corpus: {listed(choice.cues)}"
