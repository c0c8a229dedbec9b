"""Ranks the candidates for one category. lexicons/core/growing.rules says what each piece of evidence counts for."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.growing.candidates import Candidates, Floats, Rows
from lexc.runtime.engine.weighing.synonyms import Thesaurus
from lexc.runtime.model.numbers import Numbers

Scores = NDArray[np.float64]

_LEAST_SHORTLIST = 600
_MOST_MEMBERS, _NEAREST_MEMBERS, _MEMBERS_SHOWN = 300, 5, 3
_BACKGROUND = slice(100, 400)
"""The ranks of words that are near the category, and mostly outside it."""


class Concept(NamedTuple):
    members: Sequence[str]
    rejected: Sequence[str] = ()
    rivals: Sequence[Sequence[str]] = ()
    """The members of each category that has nothing in common with this one."""


class Ranked(NamedTuple):
    row: int
    score: float
    nearest: tuple[str, ...]


class Ranking:
    """A first pass finds the likeliest few. With the members they make a *circle*, and a second pass learns from it."""

    def __init__(
        self,
        candidates: Candidates,
        allowed: NDArray[np.bool_],
        concept: Concept,
        thesaurus: Thesaurus,
        numbers: Numbers,
        top: int,
    ) -> None:
        self._candidates, self._concept, self._thesaurus, self._numbers = candidates, concept, thesaurus, numbers
        self._members, self._rejected = self._commonest(concept.members), self._commonest(concept.rejected)
        self._rows = self._shortlist(allowed, max(_LEAST_SHORTLIST, 2 * top))
        self._words = [candidates.words[row] for row in self._rows.tolist()]
        self._vectors = candidates.vectors[self._rows]

    def best_first(self) -> Iterator[Ranked]:
        if not len(self._rows):
            return
        candidates, standing = self._candidates, self._standing()
        order = np.argsort(-self._combined(standing, self._members, self._rows[:0]), kind="stable")
        # A piece of a member is near it for no better reason: 计算 would lead 云计算 astray.
        pieces = " ".join(word for word in self._concept.members if candidates.rows[word] >= candidates.known)
        likeliest = [at for at in order[: _BACKGROUND.start].tolist() if self._words[at] not in pieces]
        circle = np.append(self._members, self._rows[likeliest[: self._numbers.circle_size]])
        scores = self._without_repeats(self._combined(standing, circle, self._rows[order[_BACKGROUND]]))
        closeness = self._vectors @ candidates.vectors[self._members].T
        closeness += (candidates.contexts[self._rows] @ candidates.contexts[self._members].T).toarray()
        for at in np.argsort(-scores, kind="stable").tolist():
            nearest = self._members[np.argsort(-closeness[at], kind="stable")[:_MEMBERS_SHOWN]].tolist()
            yield Ranked(int(self._rows[at]), float(scores[at]), tuple(candidates.words[row] for row in nearest))

    def _commonest(self, words: Sequence[str]) -> Rows:
        candidates = self._candidates
        rows = candidates.rows_of(sorted(words))
        rows = rows[candidates.vectors[rows].any(axis=1) | (candidates.counts[rows] > 0)]
        return rows[np.lexsort((-candidates.commonness[rows].astype(int), -candidates.counts[rows]))[:_MOST_MEMBERS]]

    def _placed(self, rows: Rows) -> Floats:
        """Their general vectors, shorter where only a term's pieces have one."""
        trust = np.where(rows < self._candidates.known, 1, self._numbers.placed_member).astype(np.float32)
        return self._candidates.vectors[rows] * trust[:, None]

    def _shortlist(self, allowed: NDArray[np.bool_], size: int) -> Rows:
        """The best by each kind of evidence alone."""
        candidates, members = self._candidates, self._members
        if not len(members):
            return members
        cosines = self._placed(members) @ candidates.vectors.T
        close = cosines.max(axis=0) + 2 * cosines.mean(axis=0) + candidates.commonness / 50
        alike = candidates.contexts @ candidates.contexts[members].sum(axis=0)
        attested = np.flatnonzero(allowed & (candidates.counts > 0))
        found = (
            _best(np.flatnonzero(allowed), close, size),
            _best(attested, close, size),
            _best(attested, alike, size // 2),
            candidates.listed_with[members].indices,
            candidates.rows_of([other for word in self._concept.members for other in self._thesaurus.synonyms(word)]),
        )
        rows: Rows = np.unique(np.concatenate(found))
        return rows[allowed[rows]]

    def _standing(self) -> tuple[Scores, Scores]:
        """What the user's own words say of each candidate: by its general vector, and by all else."""
        candidates, numbers, rows = self._candidates, self._numbers, self._rows
        closeness = self._closeness(self._members)
        rivals = [self._vectors @ _unit(self._placed(self._commonest(rival)).sum(0)) for rival in self._concept.rivals]
        general = numbers.general_closeness * closeness
        general -= numbers.nearer_rival * (np.max([closeness, *rivals], axis=0) - closeness)
        if len(self._rejected):
            member, rejected = (
                (self._vectors @ self._placed(r).T).max(axis=1) for r in (self._members, self._rejected)
            )
            general += numbers.nearer_member * (member - rejected)
        side, sides = candidates.sides(self._members).mean(), candidates.sides(rows)
        rest = numbers.same_side * side * sides - numbers.other_side * np.abs(sides - side)
        unusual = np.abs(candidates.commonness[rows] - numbers.usual_frequency) * (rows < candidates.known)
        rest -= numbers.unusual_frequency * unusual + numbers.loose_term * (1 - candidates.cohesion[rows])
        rest -= numbers.seldom_whole * (1 - candidates.wholeness[rows]) ** 2
        return general, rest

    def _closeness(self, members: Rows) -> Scores:
        """A large category has many corners, so a word is compared with its nearest members as well as with all."""
        vectors = self._placed(members)
        nearest = np.argsort(-self._vectors @ vectors.T, axis=1)[:, :_NEAREST_MEMBERS]
        chosen = np.zeros((len(self._rows), len(vectors)), np.float32)
        np.put_along_axis(chosen, nearest, 1, axis=1)
        towards = _unit(chosen @ vectors) + _unit(vectors.sum(axis=0))
        closeness: Scores = (self._vectors * towards).sum(axis=1).astype(np.float64) / 2
        return closeness

    def _combined(self, standing: tuple[Scores, Scores], circle: Rows, background: Rows) -> Scores:
        candidates, numbers = self._candidates, self._numbers
        words = [candidates.words[row] for row in circle.tolist()]
        general = standing[0] + numbers.general_contrast * self._contrast(self._placed, circle, background)
        general += numbers.shared_morphemes * self._morphemes(words)
        contexts = self._contrast(candidates.contexts.__getitem__, circle, background)
        lists = candidates.listed_with[self._rows]
        listed = lists[:, circle].sum(axis=1) / np.sqrt(lists.sum(axis=1) + 2)
        # The general vectors know nothing of a new term but its pieces, so the corpus has more say about such members.
        new = np.mean((self._members >= candidates.known) & (candidates.counts[self._members] > 0))
        corpus = numbers.context_contrast * contexts + numbers.listed_together * np.sqrt(listed)
        corpus += numbers.corpus_word * (candidates.counts[self._rows] > 0)
        scores: Scores = (
            self._with_new_terms_placed(general, contexts) * (1 - new * numbers.new_members_doubt)
            + standing[1]
            + corpus * (1 + new)
            + numbers.synonym_of_member * self._votes(words, self._thesaurus.synonyms)
            - numbers.antonym_of_member * self._votes(words, self._thesaurus.antonyms)
        )
        return scores

    def _contrast(self, vectors_of: Callable[[Rows], Any], circle: Rows, background: Rows) -> Scores:
        """How far each lies along the line from the words outside the category to the circle."""
        weights = np.where(np.isin(circle, self._members), 2.0, 1.0)
        inside = vectors_of(circle)
        mass = max(float(weights @ _lengths(inside)), 1.0)
        line = weights @ inside / mass
        share = len(self._rejected) / (len(self._rejected) + self._numbers.rejections_for_half_say)
        for rows, say in ((background, 1 - share), (self._rejected, share)):
            outside = vectors_of(rows)
            line -= say * outside.sum(axis=0) / max(_lengths(outside).sum(), 1.0)
        own = vectors_of(self._rows)
        # A word of the circle must not vouch for itself.
        itself = np.isin(self._rows, circle) * _lengths(own) ** 2 / mass
        along: Scores = (own @ line - itself) / max(float(np.linalg.norm(line)), 1e-6)
        return along

    def _morphemes(self, circle: Sequence[str]) -> Scores:
        """High where even a word's least typical character is typical of the circle, and where its head is."""
        holders, inside = self._candidates.holders, set(circle)
        held, heads = Counter(c for word in circle for c in set(word)), Counter(word[-1] for word in circle)
        shares = [
            (
                min((held[c] - (word in inside)) / (holders[c] + 5) for c in word) * (len(word) > 1),
                (heads[word[-1]] - (word in inside)) / (holders[word[-1]] + 5),
            )
            for word in self._words
        ]
        typical: Scores = np.sqrt(np.minimum(shares, 1)) @ np.array([1, self._numbers.shared_head])
        return typical

    def _votes(self, circle: Sequence[str], related: Callable[[str], list[str]]) -> Scores:
        votes = Counter(other for word in circle for other in related(word))
        return np.sqrt(np.minimum([votes[word] for word in self._words], 4))

    def _with_new_terms_placed(self, general: Scores, contexts: Scores) -> Scores:
        """A new term's parts tell little. If its contexts rank fifth, it moves towards the fifth best known word."""
        candidates, rows = self._candidates, self._rows
        is_new, attested = rows >= candidates.known, candidates.counts[rows] > 0
        if not contexts.any():
            return general
        implied = np.interp(contexts, np.sort(contexts[attested]), np.sort(general[attested]))
        say = np.where(self._vectors.any(axis=1), self._numbers.new_term_contexts, self._numbers.unplaced_contexts)
        return general + is_new * say * np.maximum(implied - general, 0)

    def _without_repeats(self, scores: Scores) -> Scores:
        """人工智能技术 adds little to 人工智能, since a text that holds it is counted already."""
        best = dict.fromkeys(self._concept.members, np.inf) | dict(zip(self._words, scores.tolist(), strict=True))
        inner = [
            max((best.get(word[start:end], -np.inf) for start, end in _stretches(len(word))), default=-np.inf)
            for word in self._words
        ]
        outdone: Scores = np.clip(np.array(inner) - scores + 1, 0, 1)
        return scores - self._numbers.repeated_term * outdone


def _stretches(length: int) -> Iterator[tuple[int, int]]:
    return ((start, end) for start in range(length) for end in range(start + 2, length + (start > 0)))


def _best(rows: Rows, scores: NDArray[np.floating], most: int) -> Rows:
    return rows[scores[rows] > np.partition(scores[rows], -most - 1)[-most - 1]] if len(rows) > most else rows


def _lengths(vectors: Any) -> Scores:
    """Of the rows of a dense or a sparse matrix."""
    lengths: Scores = np.sqrt((vectors * vectors).sum(axis=1))
    return lengths


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return unit
