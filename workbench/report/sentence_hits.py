"""Which words of a corpus each split, phrase and clause rule took."""

from collections import Counter
from collections.abc import Iterable, Iterator

from lexc.runtime.engine.sentences.reader import Reader, Reading
from lexc.runtime.model.sentence_rules import SentenceRule


def sentence_hits(reader: Reader, passages: Iterable[list[str]]) -> dict[str, Counter[str]]:
    """By the rule's place. `passages` are cut into tokens."""
    hits: dict[str, Counter[str]] = {}
    counts: Counter[str] = Counter()
    for tokens in map(reader.settled, passages):
        counts.update(tokens)
        reading = reader.read(tokens, explains=True)
        for rule, first, end in _uses(reading):
            hits.setdefault(rule.place, Counter())["".join(unit.text for unit in reading.units[first:end])] += 1
    splits = [rule for rule in reader.meanings.program.sentence_rules if rule.kind == "split"]
    for token, count in counts.items():
        for rule in splits if reader.table[token].parts else ():
            if reader.splitter.parts(rule, token):
                hits.setdefault(rule.place, Counter())[token] = count
    return hits


def _uses(reading: Reading) -> Iterator[tuple[SentenceRule, int, int]]:
    for first, end, phrase in reading.phrases():
        yield from ((use.rule, first, end) for use in phrase.uses)
    for base, _, plan in reading.plans:
        spans = [(scaling.rule, scaling.span) for scaling in plan.scalings]
        spans += [(plan.handing, plan.handed)] if plan.handing and plan.handed else []
        yield from ((rule, base + max(first, 0), base + end) for rule, (first, end) in spans if end > 0)
