"""Which words of a corpus each split, phrase and clause rule took."""

from collections import Counter
from collections.abc import Iterable, Iterator

from lexc.runtime.engine.sentences.reader import Reader
from lexc.runtime.engine.sentences.reading import Reading
from lexc.runtime.model.sentence_rules import SentenceRule


def sentence_hits(reader: Reader, passages: Iterable[list[str]]) -> dict[str, Counter[str]]:
    """By the rule's place. `passages` are cut into tokens."""
    hits: dict[str, Counter[str]] = {}
    counts: Counter[str] = Counter()
    for tokens in map(reader.settled, passages):
        counts.update(tokens)
        reading = reader.read(tokens)
        for rule, first, end in _uses(reading):
            hits.setdefault(rule.place, Counter())["".join(unit.text for unit in reading.units[first:end])] += 1
    splits = [rule for rule in reader.meanings.program.sentence_rules if rule.kind == "split"]
    for token, count in counts.items():
        for rule in splits if reader.table[token].parts else ():
            if reader.splitter.parts(rule, token):
                hits.setdefault(rule.place, Counter())[token] = count
    return hits


def _uses(reading: Reading) -> Iterator[tuple[SentenceRule, int, int]]:
    for phrase in reading.phrases():
        yield from ((use.rule, phrase.first, phrase.end) for use in reading.steps(phrase))
    for use in reading.uses:
        if use.rule.scope:
            first, end = (use.target_first, use.target_end) if use.rule.scope == "next" else use.matched
            if end > use.opening:
                yield use.rule, first, end
