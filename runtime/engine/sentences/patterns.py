"""Turns sentence rules into the tables that the kernels run."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Generic, TypeVar

import numpy as np

from lexc.runtime.engine.kernels import combining, matching
from lexc.runtime.engine.kernels.matching import NEEDS_CHECKED, RULES_IN_A_WORD
from lexc.runtime.engine.kernels.rows import NONE
from lexc.runtime.engine.kernels.trie import trie_of
from lexc.runtime.engine.sentences.alphabet import BY_SIDE, HANDED_ON, PAUSE, STOP, Alphabet, Nature
from lexc.runtime.model.program import DEGREE, NEGATOR
from lexc.runtime.model.sentence_rules import ANY, BLAME, END, OPINION, PRAISE, START, SentenceRule, Step, takes_a_word

Rule = TypeVar("Rule", bound=SentenceRule)
Match = list[int]
"""Where each step starts, and then where the last ends. The last number is the rule's."""
SCALED_SIDE = {PRAISE: 1, BLAME: -1}
_SCOPES = dict(zip(("", "clause", "rest", "before", "after", "next"), combining.SCOPES, strict=True))


class Patterns(Generic[Rule]):
    """Matches clauses that are spelled in the alphabet. With `whole`, a pattern must take all of one."""

    def __init__(self, rules: Sequence[Rule], alphabet: Alphabet, whole: bool = False) -> None:
        self.rules, self._alphabet = rules, alphabet
        runs = [*alphabet.codes, *alphabet.runs]
        trie, nodes = trie_of(runs)
        self._nodes = dict(zip(runs, nodes.tolist(), strict=True))
        # Many rules share a step, such as an opinion or a short gap.
        self._sets: dict[tuple[str, ...], int] = {}
        steps = [[*self._steps(rule, whole)] for rule in rules]
        holds = np.zeros((len(self._sets), len(trie)), bool)
        by_name = {name: [*map(self._nodes.__getitem__, members)] for name, members in alphabet.members.items()}
        for names, row in self._sets.items():
            holds[row, [node for name in names for node in by_name.get(name, ())]] = True
        self.tables = matching.Patterns(
            self._letters(),
            trie,
            holds,
            self._needs(holds, trie["parent"], trie["length"]),
            np.array([step for pattern in steps for step in pattern], matching.STEP),
            np.array([0, *accumulate(map(len, steps))], np.int64),
        )

    def first(self, clause: str, rule: int = 0, position: int = 0) -> Match | None:
        """The leftmost match of that rule from `position` on, or else of the first later rule that has one."""
        found = self._found(clause, rule, position, 1)
        return found[0] if found else None

    def all(self, clause: str) -> Iterator[Match]:
        """For each rule, a match at every place that has one."""
        rule = position = 0
        while found := self._found(clause, rule, position, len(clause)):
            yield from found
            rule, position = found[-1][-1], found[-1][0] + 1

    def results(self, cues: np.ndarray, strongest: float) -> combining.Results:
        """What the phrase and clause rules do where they match."""
        columns: dict[tuple[str, ...], int] = {}
        weighings = [
            columns.setdefault(step.names, len(columns)) if at in rule.weights else NONE
            for rule in self.rules
            for at, step in enumerate(rule.pattern)
        ]
        weights = np.ones((len(self.tables.runs), len(columns)))
        for names, column in columns.items():
            members = self._alphabet.spelled(names)
            weights[[*map(self._nodes.__getitem__, members)], column] = [*members.values()]
        effects = np.array([*map(self._effect, self.rules)], combining.EFFECT)
        return combining.Results(effects, np.array(weighings, np.int64), weights, cues, float(strongest))

    def _found(self, clause: str, rule: int, position: int, most: int) -> list[Match]:
        rows = np.empty((most, matching.MOST_EDGES), np.int64)
        count = matching.find.run(self.tables, clause.encode("utf-32", "surrogatepass"), rule, position, rows)
        found: list[Match] = rows[:count].tolist() if count else []
        return found

    def _steps(self, rule: SentenceRule, whole: bool) -> Iterator[tuple[int, ...]]:
        leading = next(at for at, step in enumerate(rule.pattern) if step.kind != "absent")
        if whole:
            yield self._step(Step("units", (START,)))
        yield from (self._step(step, at < min(leading, rule.focus[0])) for at, step in enumerate(rule.pattern))
        if whole:
            yield self._step(Step("units", (END,)))

    def _step(self, step: Step, looks_behind: bool = False) -> tuple[int, ...]:
        names, kind = step.names, matching.TAKES
        if step.kind == "gap":
            passed = {PRAISE, BLAME, *step.over} if OPINION in step.over else set(step.over)
            names, kind = (PAUSE, *sorted({PRAISE, BLAME, NEGATOR} - passed), *names), matching.SKIPS
        elif step.kind == "absent":
            kind = matching.FORBIDS_BEHIND if looks_behind else matching.FORBIDS_AHEAD
        members = self._sets.setdefault(names, len(self._sets))
        return kind, step.least, step.most, members, START in names, END in names

    def _letters(self) -> np.ndarray:
        members = self._alphabet.members
        letters = np.zeros(len(self._alphabet.codes) + 1, matching.LETTER)
        # Where a long clause is cut must not depend on which words the rules name.
        plain = members[ANY].keys() - members.get(DEGREE, {}).keys()
        flagged = members[PAUSE], members[STOP], members.get(HANDED_ON, ()), plain
        for flag, codes in zip(("is_pause", "is_stop", "is_handed_on", "is_plain"), flagged, strict=True):
            letters[flag][[ord(code) for code in codes if len(code) == 1]] = True
        letters["starts_run"][[ord(run[0]) for run in self._alphabet.runs]] = True
        letters["side"][[*map(ord, self._alphabet.sides)]] = [*self._alphabet.sides.values()]
        return letters

    def _needs(self, holds: np.ndarray, parents: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        # Nearly every clause has a word that no list names.
        common = holds[:, ord(self._alphabet.phrase_code(BY_SIDE[0]))]
        commonness = [*zip(common.tolist(), holds.sum(axis=1).tolist(), strict=True)]
        bits = np.zeros((-(-len(self.rules) // RULES_IN_A_WORD), NEEDS_CHECKED, len(parents)), np.int64)
        for number, rule in enumerate(self.rules):
            needed = (self._sets[step.names] for step in rule.pattern if takes_a_word(step))
            rarest = (sorted(needed, key=commonness.__getitem__) * NEEDS_CHECKED)[:NEEDS_CHECKED]
            word, bit = divmod(number, RULES_IN_A_WORD)
            bits[word] |= holds[rarest] * (1 << bit)
        needs = bits.reshape(-1, len(parents)).T.copy()
        # A run holds the shorter ones that it begins with.
        for length in range(2, lengths[-1] + 1):
            needs[lengths == length] |= needs[parents[lengths == length]]
        return needs

    def _effect(self, rule: SentenceRule) -> tuple[float, ...]:
        natures = [Nature({HANDED_ON})] * 3 if rule.scope == "next" else BY_SIDE.values()
        codes = (ord(self._alphabet.phrase_code(nature, rule.becomes)) for nature in natures)
        steps = (NONE if step is None else step for step in (rule.source, rule.target))
        side = SCALED_SIDE.get(rule.scaled, 0) if rule.scope else not rule.becomes
        return rule.factor, _SCOPES[rule.scope], *rule.focus, *steps, side, *codes
