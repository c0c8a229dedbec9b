"""The one way in which a text is read. Scoring, judging, a rule's examples and the build all call it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from lexc.runtime.engine.sentences.alphabet import PAUSE, SENTENCE_END, STOP, Alphabet, Nature
from lexc.runtime.engine.sentences.combining import Combiner, Phrase, Plan, Scaling
from lexc.runtime.engine.sentences.expressions import character_set
from lexc.runtime.engine.sentences.meanings import Meanings, WordJudge
from lexc.runtime.engine.sentences.runs import Runs, takes_runs
from lexc.runtime.engine.sentences.scanning import scan
from lexc.runtime.engine.sentences.splitting import Splitter
from lexc.runtime.engine.sentences.units import Unit, Units
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.program import DEGREE
from lexc.runtime.model.sentence_rules import ANY, BLAME, PRAISE, SentenceRule
from lexc.runtime.text.spacing import settled

_LONGEST_CLAUSE = 64
"""In units. Cutting a longer one keeps the time linear, however often the rules apply."""
SCALED_SIDE = {PRAISE: 1, BLAME: -1}


class Reading(Struct, gc=False):
    units: list[Unit]
    values: list[float]
    """For each unit, the value of the opinion that stands there, or 0."""
    cues: list[float]
    words: int
    plans: list[tuple[int, int, Plan]]
    """Each clause that a rule applied to, with where it starts and ends."""
    scaled: list[tuple[int, int, int, Scaling]]
    """What each clause rule reached, after where its clause starts."""
    long_cues: list[tuple[int, int, str]]

    def phrases(self) -> Iterator[tuple[int, int, Phrase]]:
        """What the phrase rules made, each with where it starts and ends."""
        for base, _, plan in self.plans:
            for phrase in plan.phrases:
                if (first := base + max(phrase.first, 0)) < (end := min(base + phrase.end, len(self.units))):
                    yield first, end, phrase

    def rules(self) -> Iterator[SentenceRule]:
        """Those that applied, if the reading was made to explain."""
        for _, _, plan in self.plans:
            yield from (use.rule for phrase in plan.phrases for use in phrase.uses)
            yield from (scaling.rule for scaling in plan.scalings)
            if plan.handing:
                yield plan.handing


class Reader:
    """Texts must be normalized. It is safe across threads."""

    def __init__(self, judge: WordJudge, entries: Mapping[str, Entry], segmenter: Any) -> None:
        self.meanings = meanings = Meanings(judge, entries, segmenter)
        self._cut, program = segmenter.cut, meanings.program
        self.splitter = splitter = Splitter(meanings)
        # The alphabet depends on how the lists' members are scanned, so those are scanned without one.
        natures: dict[str, Nature] = {}

        def noted(word: str, nature: Nature) -> str:
            natures.setdefault(word, nature)
            return ""

        rules = [rule for rule in program.sentence_rules if rule.kind != "split"]
        self._runs: Runs | None = None
        self.table = Units(meanings, splitter, noted)
        alphabet = Alphabet(rules, program, natures.__getitem__, self.pieces)
        self.table = Units(meanings, splitter, alphabet.code)
        self.combiner = Combiner(rules, alphabet, program.tuned.strongest_factor)
        self._last = alphabet.phrase_code(SENTENCE_END)
        ends, inside = (character_set(alphabet.members[PAUSE], negated) for negated in (False, True))
        # Where a long clause is cut must not depend on which words the rules name.
        plain = character_set(alphabet.members[ANY].keys() - alphabet.members.get(DEGREE, {}).keys())
        half, most = _LONGEST_CLAUSE // 2, _LONGEST_CLAUSE
        self._clauses = re.compile(
            f"{inside}{{0,{most}}}+{ends}|{inside}{{{half},{most}}}{plain}|{inside}{{{most}}}"
        ).findall
        self._stops = re.compile(character_set(alphabet.members[STOP])).finditer
        self._has_cues = bool(meanings.cues or program.tuned.connotation_weight)
        if any(map(takes_runs, program.rules)):
            self._runs = Runs(judge.engine, self.table, alphabet.members[PAUSE])

    def tokens(self, text: str) -> list[str]:
        return settled(text, self._cut(text.strip()), self.meanings.operators)

    def settled(self, tokens: list[str]) -> list[str]:
        """`tokens`, for a text that has been cut already."""
        return settled("".join(tokens), tokens, self.meanings.operators)

    def read(self, tokens: list[str], explains: bool = False) -> Reading:
        scanned = scan(tokens, self.table)
        if self._runs:
            scanned = self._runs.taken(scanned, tokens)
        units, words, long_cues = scanned.units, scanned.words, scanned.cues
        values = [unit.score for unit in units]
        cues = [unit.cue for unit in units] if self._has_cues else []
        for first, end, cue in long_cues:
            cues[first:end] = [self.meanings.cues[cue]] + [0.0] * (end - first - 1)
        codes = "".join([unit.code for unit in units]) + self._last
        plans: list[tuple[int, int, Plan]] = []
        combiner, base, handed, scales = self.combiner, 0, "", False
        for clause in self._clauses(codes):
            plan = combiner.plan(handed + clause, True) if explains else combiner[handed + clause]
            if plan is None:
                handed = ""
                base += len(clause)
                continue
            for phrase in plan.phrases:
                first, end = base + phrase.first if phrase.first > 0 else base, base + phrase.end
                if first >= len(units) or first == end:
                    continue
                at = first if phrase.source is None else base + phrase.source
                value = (phrase.factor if phrase.source is None else phrase.factor * values[at]) if phrase.side else 0.0
                values[first:end] = zeros = [0.0] * (end - first)
                values[at] = value
                if cues:
                    cues[first:end] = zeros
            plans.append((base, base := base + len(clause), plan))
            handed, scales = plan.hands_on, scales or bool(plan.scalings)
        scaled = self._scale(plans, codes, values, cues) if scales else []
        return Reading(units, values, cues, words, plans, scaled, long_cues)

    def _scale(
        self, plans: list[tuple[int, int, Plan]], codes: str, values: list[float], cues: list[float]
    ) -> list[tuple[int, int, int, Scaling]]:
        """Applies the clause rules. Each multiplies an opinion once at most."""
        stops = [0, *map(re.Match.end, self._stops(codes))]
        reached: dict[int, int] = {}
        scaled = []
        for base, clause_end, plan in plans:
            for scaling in plan.scalings:
                rule, factor, sentence = scaling.rule, scaling.factor, bisect_left(stops, clause_end)
                start = base + scaling.span[1] if rule.scope in ("rest", "after") else base
                end = stops[sentence] if rule.scope == "after" else clause_end
                if rule.scope == "before":
                    start, end = stops[sentence - 1], base + scaling.span[0]
                if (start := max(start, reached.get(id(rule), 0))) >= end:
                    continue
                reached[id(rule)], side = end, SCALED_SIDE.get(rule.scaled, 0)
                values[start:end] = [v and (v * factor if v * side >= 0 else v) for v in values[start:end]]
                if cues:
                    # A cue that a rule would reverse tells nothing.
                    kept = max(factor, 0)
                    cues[start:end] = [cue and (cue * kept if cue * side >= 0 else cue) for cue in cues[start:end]]
                scaled.append((base, start, end, scaling))
        return scaled

    def pieces(self, member: str) -> list[str]:
        """The units of a list's member."""
        if member in self.meanings.words:
            return [self.table.word(member).text]
        return [unit.text for unit in scan(self.tokens(member), self.table).units]

    def value_of_phrase(self, part: str) -> float | None:
        """For a shape's variable: the value of a part that phrase rules make one opinion of."""
        reading = self.read(self.tokens(part))
        whole = (phrase.side for first, end, phrase in reading.phrases() if end - first == len(reading.units))
        return sum(reading.values) if any(whole) else None
