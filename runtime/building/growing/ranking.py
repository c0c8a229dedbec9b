"""Ranks the candidates for one category. lexicons/core/growing.rules says what each piece of evidence counts for."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.building.growing.candidates import Candidates, Floats, Rows
from lexc.runtime.engine.weighing.synonyms import Thesaurus
from lexc.runtime.model.numbers import Numbers

Scores = NDArray[np.float64]

_LEAST_SHORTLIST = 600
_MOST_MEMBERS, _NEAREST_MEMBERS, _MEMBERS_SHOWN = 300, 8, 3
_BACKGROUND = slice(100, 400)
"""The ranks of words that are near the category, and mostly outside it."""
# These keep a share small where it rests on few words, and a vote from growing without end.
_OTHER_HOLDERS, _OTHER_NEIGHBOURS, _MOST_VOTES = 5, 2, 4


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
        self._members = self._commonest(concept.members)
        self._rows = self._shortlist(allowed, max(_LEAST_SHORTLIST, 2 * top))
        self._words = [candidates.words[row] for row in self._rows.tolist()]
        self._vectors, self._contexts = candidates.vectors[self._rows], candidates.contexts(self._rows)
        self._is_new, self._is_attested = self._rows >= candidates.known, candidates.counts[self._rows] > 0
        # Such a piece is near its member for no better reason: 计算 would lead 云计算 astray, and 葡 葡萄.
        new_members = " ".join(word for word in concept.members if candidates.rows[word] >= candidates.known)
        characters = set("".join(concept.members))
        self._is_piece = np.array([word in new_members or word in characters for word in self._words], bool)
        # The head says what kind of thing a word is: 葡萄酒 is no fruit.
        members = set(concept.members)
        self._extends_member = np.array(
            [any(w[:end] in members for end in range(2, len(w))) for w in self._words], bool
        )

    def best_first(self) -> Iterator[Ranked]:
        if not len(self._rows):
            return
        likeness = self._likeness(self._members)
        general, standing = self._by_general_vectors(), self._standing(likeness)
        first = standing + self._by_circle(general, self._members, self._rows[:0])
        order = np.argsort(-first, kind="stable")
        likeliest = order[~(self._is_piece | self._extends_member)[order]][: self._numbers.circle_size]
        circle, background = np.append(self._members, self._rows[likeliest]), self._rows[order[_BACKGROUND]]
        scores = self._without_repeats(standing + self._by_circle(general, circle, background))
        for at in np.argsort(-scores, kind="stable").tolist():
            nearest = self._members[np.argsort(-likeness[at], kind="stable")[:_MEMBERS_SHOWN]].tolist()
            yield Ranked(int(self._rows[at]), float(scores[at]), tuple(self._candidates.words[row] for row in nearest))

    def _commonest(self, words: Sequence[str]) -> Rows:
        """Of those that anything is known of."""
        candidates = self._candidates
        rows = candidates.rows_of(sorted(words))
        rows = rows[candidates.vectors[rows].any(axis=1) | (candidates.counts[rows] > 0)]
        ordered: Rows = rows[np.lexsort((-candidates.commonness[rows], -candidates.counts[rows]))]
        return ordered[:_MOST_MEMBERS]

    def _trusted(self, rows: Rows) -> Floats:
        """Their general vectors, shorter where only a term's pieces have one."""
        trust = np.where(rows < self._candidates.known, 1, self._numbers.placed_member).astype(np.float32)
        return self._candidates.vectors[rows] * trust[:, None]

    def _shortlist(self, allowed: NDArray[np.bool_], size: int) -> Rows:
        """The best by each kind of evidence alone, roughly reckoned. A large category's mean says little."""
        candidates, members = self._candidates, self._members
        if not len(members):
            return members
        cosines = self._trusted(members) @ candidates.vectors.T
        whole = min(_NEAREST_MEMBERS / len(members), 1)
        close = (3 - 2 * whole) * cosines.max(axis=0) + 2 * whole * cosines.mean(axis=0) + candidates.commonness / 50
        attested = np.flatnonzero(allowed & (candidates.counts > 0))
        found = (
            _best(np.flatnonzero(allowed), close, size),
            _best(attested, close, size),
            _best(attested, candidates.sharing_contexts(members), size // 2),
            np.flatnonzero(candidates.listed_with(members)),
            candidates.rows_of([other for word in self._concept.members for other in self._thesaurus.synonyms(word)]),
        )
        rows: Rows = np.unique(np.concatenate(found))
        return rows[allowed[rows]]

    def _likeness(self, others: Rows) -> Floats:
        """Of each candidate to each of `others`, by vectors and contexts together."""
        likeness: Floats = self._trusted(self._rows) @ self._candidates.vectors[others].T
        return likeness + np.asarray((self._contexts @ self._candidates.contexts(others).T).toarray(), np.float32)

    def _by_general_vectors(self) -> Scores:
        members, numbers = self._trusted(self._members), self._numbers
        towards = _unit(self._among_nearest(members, _NEAREST_MEMBERS) @ members)
        closeness = (self._vectors * towards).sum(axis=1).astype(np.float64)
        rivals = [self._vectors @ _unit(self._trusted(self._commonest(r)).sum(axis=0)) for r in self._concept.rivals]
        outdone = np.max([closeness, *rivals], axis=0) - closeness
        scores: Scores = numbers.general_closeness * closeness - numbers.nearer_rival * outdone
        return scores

    def _among_nearest(self, vectors: Floats, most: int) -> Floats:
        """For each candidate, 1 for those nearest to it. A large category has corners, which its mean would hide."""
        chosen = np.zeros((len(self._rows), len(vectors)), np.float32)
        np.put_along_axis(chosen, np.argsort(-self._vectors @ vectors.T, axis=1)[:, :most], 1, axis=1)
        return chosen

    def _standing(self, likeness: Floats) -> Scores:
        """Its side, its likeness to rejected words, and whether it would make a good member of anything."""
        candidates, numbers, rows = self._candidates, self._numbers, self._rows
        side, sides = candidates.sides(self._members).mean(), candidates.sides(rows)
        scores: Scores = numbers.same_side * side * sides - numbers.other_side * np.abs(sides - side)
        if len(rejected := self._commonest(self._concept.rejected)):
            nearer = self._likeness(rejected).max(axis=1) - likeness.max(axis=1)
            scores -= numbers.nearer_rejected * np.maximum(nearer + numbers.rejection_margin, 0)
        unusual = np.abs(candidates.commonness[rows] - numbers.usual_frequency)
        scores -= numbers.unusual_frequency * unusual * ~self._is_new
        scores -= numbers.loose_term * (1 - candidates.cohesion[rows])
        scores -= numbers.seldom_whole * (1 - candidates.wholeness[rows]) ** 2 * (candidates.counts[rows] > 1)
        scores -= numbers.single_wording * self._is_new / np.maximum(candidates.wordings[rows], 1) ** 2
        scores -= numbers.piece_of_member * self._is_piece + numbers.other_head * (self._extends_member & ~self._is_new)
        return scores

    def _by_circle(self, general: Scores, circle: Rows, background: Rows) -> Scores:
        candidates, numbers, rows = self._candidates, self._numbers, self._rows
        words = [candidates.words[row] for row in circle.tolist()]
        general = general + numbers.general_contrast * self._general_contrast(circle, background)
        general += numbers.shared_morphemes * self._morphemes(words)
        contexts = self._context_contrast(circle, background)
        listed = candidates.listed_with(circle)[rows] / np.sqrt(candidates.list_neighbours(rows) + _OTHER_NEIGHBOURS)
        corpus = numbers.context_contrast * contexts + numbers.listed_together * np.sqrt(listed)
        corpus += numbers.corpus_word * self._is_attested + numbers.shared_piece * self._sharing_pieces(words)
        new = self._novelty()
        scores: Scores = (
            self._with_new_terms_placed(general, contexts) * (1 - new * numbers.new_members_doubt)
            + corpus * (1 + new) * self._worth_of_uses()
            + numbers.synonym_of_member * self._votes(words, self._thesaurus.synonyms)
            - numbers.antonym_of_member * self._votes(words, self._thesaurus.antonyms)
        )
        return scores

    def _novelty(self) -> float:
        """From 0 to 1: how far the members are terms of the corpus, too few of which have a general vector."""
        is_known = self._members < self._candidates.known
        share = np.mean(~is_known & (self._candidates.counts[self._members] > 0))
        return float(share / max(is_known.sum() / 2, 1))

    def _worth_of_uses(self) -> Scores:
        """Grammar and lone characters stand beside anything, so their uses say little unless members are such too."""
        candidates, members = self._candidates, self._concept.members
        worth: Scores = np.sqrt(candidates.wholeness[self._rows])
        for is_such in (candidates.grammatical.__contains__, lambda word: len(word) == 1):
            if not any(map(is_such, members)):
                worth[[*map(is_such, self._words)]] *= self._numbers.grammatical_uses
        return worth

    def _general_contrast(self, circle: Rows, background: Rows) -> Scores:
        """How far each lies along the line from the background to its corner of the circle."""
        inside = self._trusted(circle)
        weights = self._among_nearest(inside, _NEAREST_MEMBERS + self._numbers.circle_size) * self._says(circle)
        # A word of the circle must not vouch for itself.
        weights *= self._rows[:, None] != circle
        lines = weights @ inside / np.maximum(weights @ np.linalg.norm(inside, axis=1), 1)[:, None]
        outside = self._candidates.vectors[background[background < self._candidates.known]]
        lines -= outside.sum(axis=0) / max(len(outside), 1)
        along: Scores = (self._trusted(self._rows) * _unit(lines)).sum(axis=1).astype(np.float64)
        return along

    def _context_contrast(self, circle: Rows, background: Rows) -> Scores:
        """The same for contexts, with the circle as a whole."""
        says, (inside, outside) = self._says(circle), map(self._candidates.contexts, (circle, background))
        mass = max(float(says @ self._candidates.trust[circle]), 1.0)
        line = says @ inside / mass - outside.sum(axis=0) / max(self._candidates.trust[background].sum(), 1.0)
        itself = np.isin(self._rows, circle) * self._candidates.trust[self._rows] ** 2 / mass
        along: Scores = (self._contexts @ line - itself) / max(float(np.linalg.norm(line)), 1e-6)
        return along

    def _says(self, circle: Rows) -> Floats:
        """A member counts twice."""
        return np.where(np.isin(circle, self._members), 2, 1).astype(np.float32)

    def _morphemes(self, circle: Sequence[str]) -> Scores:
        """High where even a word's least typical character is typical of the circle, and where its head is."""
        holders, inside = self._candidates.holders, set(circle)
        held, heads = Counter(c for word in circle for c in set(word)), Counter(word[-1] for word in circle)
        shares = np.zeros((len(self._words), 2))
        for at, word in enumerate(self._words):
            if word[-1] in held:
                least = min((held[c] - (word in inside)) / (holders[c] + _OTHER_HOLDERS) for c in word)
                head = (heads[word[-1]] - (word in inside)) / (holders[word[-1]] + _OTHER_HOLDERS)
                shares[at] = least * (len(word) > 1), head
        typical: Scores = np.sqrt(np.minimum(shares, 1)) @ np.array([1, self._numbers.shared_head])
        return typical

    def _sharing_pieces(self, circle: Sequence[str]) -> Scores:
        """A field builds its terms from a few words: 大数据, 数据中台, 数据治理."""
        candidates, sharing = self._candidates, np.zeros(len(self._words))
        held = Counter(piece for word in circle for piece in candidates.pieces(word))
        for at in np.flatnonzero(self._is_new).tolist():
            word = self._words[at]
            sharing[at] = any(held[piece] > (word in circle) for piece in candidates.pieces(word))
        return sharing

    def _votes(self, circle: Sequence[str], related: Callable[[str], list[str]]) -> Scores:
        votes = Counter(other for word in circle for other in related(word))
        return np.sqrt(np.minimum([votes[word] for word in self._words], _MOST_VOTES))

    def _with_new_terms_placed(self, general: Scores, contexts: Scores) -> Scores:
        """A new term's pieces tell little. If its contexts rank fifth, it moves towards the fifth best vector."""
        if not contexts.any():
            return general
        implied = np.interp(contexts, np.sort(contexts[self._is_attested]), np.sort(general[self._is_attested]))
        say = np.where(self._vectors.any(axis=1), self._numbers.new_term_contexts, self._numbers.unplaced_contexts)
        placed: Scores = general + self._is_new * say * np.maximum(implied - general, 0)
        return placed

    def _without_repeats(self, scores: Scores) -> Scores:
        """物联网技术 adds little to 物联网, which counts its uses already. 数据 is too likely to be rejected."""
        best = {word: score for word, score in zip(self._words, scores.tolist(), strict=True) if len(word) > 2}
        best |= dict.fromkeys(self._concept.members, np.inf)
        inner = [max((best.get(part, -np.inf) for part in _parts(word)), default=-np.inf) for word in self._words]
        outdone: Scores = np.clip(np.array(inner) - scores + 1, 0, 1)
        return scores - self._numbers.repeated_term * outdone


def _parts(word: str) -> Iterator[str]:
    """Of two characters or more."""
    return (word[start:end] for start in range(len(word)) for end in range(start + 2, len(word) + (start > 0)))


def _best(rows: Rows, scores: NDArray[np.floating], most: int) -> Rows:
    return rows[scores[rows] > np.partition(scores[rows], -most - 1)[-most - 1]] if len(rows) > most else rows


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return unit
