"""Gives each opinion of a text its targets: from a phrase rule's label, from its own clause, or from an earlier one."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, compress, count

import ahocorasick
from msgspec import Struct

from lexc.runtime.engine.sentences.alphabet import PAUSE, STOP
from lexc.runtime.engine.sentences.places import Aimed, Span
from lexc.runtime.engine.sentences.reader import Reader
from lexc.runtime.engine.sentences.reading import Reading
from lexc.runtime.engine.targets.clauses import LONGEST_CLAUSE, Clauses, Spans
from lexc.runtime.engine.targets.symbols import Tagger
from lexc.runtime.model.targets import PAIR_CANDIDATE, TargetRule

_REMEMBERED = 50_000


class _Spelling(Struct, gc=False):
    """A text as the target rules see it."""

    codes: str
    starts: list[int]
    """Where each symbol starts, and where the last ends."""
    opinions: list[tuple[int, Aimed]]
    """With their symbols."""

    def placed(self, spans: Spans, base: int) -> Spans:
        starts = self.starts
        return tuple([(a, b) for first, end in spans if (a := starts[base + first]) < (b := starts[base + end])])


_Passed = tuple[str, int, Spans]
"""An earlier clause of the sentence, with where it starts and the targets of its last opinion."""


class TargetFinder:
    """It is safe across threads."""

    def __init__(self, reader: Reader) -> None:
        segmenter, program = reader.meanings.segmenter, reader.meanings.program
        tagger = Tagger(reader)
        self._clauses = Clauses(reader, tagger)
        self._symbols = symbols = self._clauses.symbols
        self._known, self._reach = tagger.known, program.tuned.topic_reach
        self._meaning, self._qualities = reader.meanings.meaning, program.members(PAIR_CANDIDATE)
        self._of_opinion = lru_cache(_REMEMBERED)(symbols.of_opinion)
        self._inner_target = lru_cache(_REMEMBERED)(self._length_of_target_in)
        members = symbols.alphabet.members
        self._pauses, self._stops = members[PAUSE], members[STOP]
        self._cut = symbols.alphabet.clauses(LONGEST_CLAUSE)
        self._compounds = ahocorasick.Automaton()
        for word in tagger.known:
            if len(word) > 1 and not segmenter.has_word(word):
                self._compounds.add_word(word, len(word))
        self._compounds.make_automaton()

    def aimed(self, reading: Reading) -> list[Aimed]:
        """In the order of the text."""
        opinions, spelling = self._spelled(reading)
        texts, starts = iter(self._cut(spelling.codes)), spelling.starts
        passed: list[_Passed] = []
        text, base, end = "", 0, 0
        topic: Spans = ()
        for at, opinion in spelling.opinions:
            while at >= end:
                if text[-1:] in self._stops:
                    passed.clear()
                elif text:
                    passed.append((text, base, topic))
                text, base, topic = next(texts), end, ()
                end += len(text)
            clause = self._clauses[text]
            if at - base not in clause.aims:
                continue
            opinion.clause = starts[base], max(starts[end - (text[-1] in self._pauses)], opinion.phrase[1])
            if labelled := opinion.labelled:
                first, last = (bisect_left(starts, edge) - base for edge in labelled)
                opinion.targets = spelling.placed(clause.names_at(first, last), base) or (labelled,)
            elif aim := clause.aims[at - base]:
                opinion.rule = aim.rule
                is_carried = aim.rule.takes_topic
                opinion.targets = self._topic(passed, spelling) if is_carried else spelling.placed(aim.targets, base)
                if aim.rivals:
                    opinion.rivals = spelling.placed(aim.rivals, base)
            topic = opinion.targets or topic
        return opinions

    def rules(self, reading: Reading) -> Iterator[TargetRule]:
        """Those that apply to some clause."""
        for text in self._cut(self._spelled(reading)[1].codes):
            clause = self._clauses[text]
            yield from clause.joins
            yield from (aim.rule for aim in (*clause.aims.values(), self._clauses.topic(text)) if aim)

    def _topic(self, passed: list[_Passed], spelling: _Spelling) -> Spans:
        for text, base, targets in passed[: -self._reach - 1 : -1]:
            if targets:
                return targets
            if aim := self._clauses.topic(text):
                return spelling.placed(aim.targets, base)
        return ()

    def _spelled(self, reading: Reading) -> tuple[list[Aimed], _Spelling]:
        """Each unit has two slots for symbols. The second is for an opinion that follows or ends the unit's word."""
        symbols, words = self._symbols, [unit.text for unit in reading.units]
        edges = [0, *accumulate(map(len, words))]
        opinions, labels = _opinions(reading, edges)
        slots, starts = [""] * (2 * len(words)), [0] * (2 * len(words))
        slots[::2], starts[::2], starts[1::2] = map(symbols.__getitem__, words), edges[:-1], edges[1:]
        named = [*labels, *self._known_compounds(words, edges)]
        for first, end in named:
            slots[2 * first : 2 * end] = [symbols.known] + [""] * (2 * (end - first) - 1)
        taken = []
        for opinion in opinions:
            at, is_praise = opinion.unit, reading.values[opinion.unit] > 0
            word, slot = words[at], 2 * at
            if opinion.is_made:
                last = bisect_left(edges, opinion.phrase[1]) - 1
                # A rhetorical question takes its mark, and must stay in its clause all the same.
                word, slot = "", 2 * (last - (last > at and slots[2 * last] in self._pauses)) + 1
            elif slots[slot] in self._pauses:
                opinion.clause = opinion.phrase
                continue
            elif named and not opinion.labelled and any(first <= at < end and end - first > 1 for first, end in named):
                continue
            elif length := self._inner_target(word):
                slots[slot], slot = symbols.known, slot + 1
                starts[slot] = edges[at] + length
            slots[slot] = self._of_opinion(word, is_praise)
            taken.append((slot, opinion))
        filled = [*compress(count(), slots)]
        found = [(bisect_left(filled, slot), opinion) for slot, opinion in taken]
        return opinions, _Spelling("".join(slots), [*compress(starts, slots), edges[-1]], found)

    def _known_compounds(self, words: list[str], edges: list[int]) -> Iterator[Span]:
        """The runs of units that spell a known target."""
        for last, length in self._compounds.iter("".join(words)) if len(self._compounds) else ():
            first, end = bisect_left(edges, last + 1 - length), bisect_left(edges, last + 1)
            if edges[first] == last + 1 - length and edges[end] == last + 1 and end - first > 1:
                # The rules join known targets as they see fit: 酒店位置 is about 位置, learned or not.
                while first < end - 1 and words[first] in self._known:
                    first += 1
                yield first, end

    def _length_of_target_in(self, word: str) -> int:
        """Of the known target that a sentiment word begins with, as 服务周到 does."""
        length = next((end for end in range(len(word) - 1, 0, -1) if word[:end] in self._known), 0)
        # One character is often the start of another word altogether, as in 肉麻.
        is_doubtful = length == 1 and not (word[1:] in self._qualities or self._meaning(word[1:])[0])
        return 0 if is_doubtful or word in self._known else length


def _opinions(reading: Reading, edges: list[int]) -> tuple[list[Aimed], list[Span]]:
    """With no targets yet, and the units that phrase rules labelled as targets."""
    found = {at: Aimed(at, span := (edges[at], edges[at + 1]), span) for at in compress(count(), reading.values)}
    labels: list[Span] = []
    for phrase in reading.phrases():
        if phrase.side and (opinion := found.get(phrase.unit)):
            opinion.phrase = edges[phrase.first], edges[phrase.end]
            if phrase.is_made:
                opinion.word, opinion.is_made = opinion.phrase, True
            if phrase.target_first < phrase.target_end:
                labels.append((phrase.target_first, phrase.target_end))
                opinion.labelled = edges[phrase.target_first], edges[phrase.target_end]
    return [*found.values()], labels
