"""Says where each opinion of a reading stands in the text, and which rules made it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lexc.runtime.engine.sentences.meanings import Meanings
from lexc.runtime.engine.sentences.places import Aimed, Span, placing, unit_edges
from lexc.runtime.engine.sentences.reading import Reading, Use
from lexc.runtime.engine.sentences.units import Unit
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.evidence import Evidence, RuleUse
from lexc.runtime.model.opinion import DIGITS, Match
from lexc.runtime.model.sentence_rules import BLAME, PRAISE


@dataclass
class _Trace:
    """Spans are in units of the whole text."""

    word: Span
    phrase: Span
    score: float
    rules: list[RuleUse] = field(default_factory=list)
    operators: list[Span] = field(default_factory=list)
    side: float = 0.0
    """Before the clause rules that are still to come."""


def traced(
    text: str, normal: str, reading: Reading, meanings: Meanings, silenced: bool = False, aimed: Iterable[Aimed] = ()
) -> list[Match]:
    """In the order of the text. With `silenced`, also the phrases that a rule gave 0. `aimed` has their targets."""
    units, values = reading.units, reading.values
    opinions = _opinions(reading, meanings)
    cues = {at: _Trace((at, at + 1), (at, at + 1), 0.0, side=cue) for at, cue in enumerate(reading.cues) if cue}
    for first, end in reading.long_cues():
        if first in cues:
            cues[first].word = cues[first].phrase = first, end
    for scaling in reading.scalings():
        rule, reached = scaling.rule, range(scaling.first, scaling.end)
        for trace in (found[at] for at in reached for found in (opinions, cues) if at in found):
            if trace.side and rule.scaled != (BLAME if trace.side > 0 else PRAISE):
                trace.side *= scaling.factor
                trace.rules.append(_named(scaling))
                trace.operators.append(scaling.matched)
    edges, place = unit_edges(units), placing(normal, units)
    aims = {opinion.unit: opinion for opinion in aimed}

    def located(span: Span) -> Span:
        return place((edges[span[0]], edges[min(span[1], len(units))]))

    def match(at: int, trace: _Trace, value: float, kind: str) -> Match:
        (start, end), phrase = located(trace.word), text[slice(*located(trace.phrase))]
        modifiers = tuple(normal[slice(*located(span))] for span in _innermost(trace.operators))
        rules, value = tuple(trace.rules), round(value, DIGITS) + 0.0
        found = Match(text[start:end], start, end, trace.score, value, kind, modifiers, phrase, rules=rules)
        if not (aim := aims.get(at)) or not aim.targets:
            return found
        targets = tuple(text[slice(*place(span))] for span in aim.targets)
        use = RuleUse(aim.rule.name, aim.rule.place, aim.rule.text) if aim.rule else None
        return found._replace(target=targets[0], targets=targets, target_rule=use)

    for trace in cues.values():
        entry = meanings.entry("".join(unit.text for unit in units[slice(*trace.word)]))
        trace.score = entry.weight or entry.score
        trace.rules[:0] = _reasons(entry.word, entry.evidence)
    found = [match(at, trace, values[at], "sentiment") for at, trace in opinions.items() if values[at] or silenced]
    found += [match(at, trace, reading.cues[at], "cue") for at, trace in cues.items()]
    return sorted(found, key=lambda match: match.start)


def word_match(text: str, entry: Entry) -> Match:
    word, start = text.strip(), len(text) - len(text.lstrip())
    rules = _reasons(entry.word, entry.evidence)
    return Match(word, start, start + len(word), entry.score, entry.weight, "sentiment", (), word, "", rules)


def _opinions(reading: Reading, meanings: Meanings) -> dict[int, _Trace]:
    """By the unit at which each one's value stands."""
    traces = {
        at: _Trace(
            (at, at + 1),
            (at, at + 1),
            unit.score if unit.origin else meanings.entry(unit.text).score,
            [*_origin(unit, meanings)],
            side=unit.score,
        )
        for at, unit in enumerate(reading.units)
        if unit.score or unit.origin
    }
    for phrase in reading.phrases():
        span, steps = (phrase.first, phrase.end), reading.steps(phrase)
        inside = {at: traces.pop(at) for at in range(*span) if at in traces}
        if not (phrase.side or inside or not phrase.factor):
            continue
        made = _Trace(span, span, phrase.factor * abs(phrase.side))
        trace = traces[phrase.unit] = made if phrase.is_made else inside[phrase.unit]
        trace.phrase, trace.side = span, phrase.side
        operators = [operator for step in steps for operator in step.operators()]
        if any(start < phrase.opening for start, _ in operators) or 0 <= phrase.target_first < phrase.opening:
            trace.rules.append(_named(reading.uses[phrase.handing]))
        trace.rules += map(_named, steps)
        # The words that changed an opinion, as against those that it is made of.
        first, end = trace.word
        trace.operators += ((a, b) for a, b in operators if a >= phrase.opening and (b <= first or end <= a))
    return traces


def _named(use: Use) -> RuleUse:
    return RuleUse(use.rule.name, use.rule.place, use.rule.text)


def _innermost(spans: list[Span]) -> list[Span]:
    """不是 and 很, and not also the 不是很 that a rule made of them."""
    return sorted({(a, b) for a, b in spans if not any(a <= c and d <= b and d - c < b - a for c, d in spans)})


def _origin(unit: Unit, meanings: Meanings) -> tuple[RuleUse, ...]:
    return _reasons(unit.text, (unit.origin,) if unit.origin else meanings.entry(unit.text).evidence)


def _reasons(word: str, evidence: tuple[Evidence, ...]) -> tuple[RuleUse, ...]:
    """The line or the rule behind a word's own score; failing those, the weightiest evidence."""
    piece = next((piece for piece in evidence if piece.place), evidence[0] if evidence else None)
    if piece is None:
        return ()
    if piece.source == "rule" and len(words := piece.note.split()) > 1:
        return (RuleUse(words[1].rstrip(":"), piece.place, piece.note),)
    return (RuleUse(piece.source, piece.place, f"{piece.source} {word} {piece.value:+.2f}"),)
