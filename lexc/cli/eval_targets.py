"""`lexc eval --target-column`."""

from collections.abc import Iterator, Mapping, Sequence

from lexc.cli.messages import say
from lexc.runtime.files.reading.labels import label_polarities, reading_of
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.evidence import sign
from lexc.runtime.text.listing import counted
from lexc.runtime.text.script import normalize
from lexc.workbench.evaluation import SIDES, figures_table, side_figures
from lexc.workbench.target_evaluation import Pairing, pairings

_CONTEXT = 20
Labelled = Mapping[str, Sequence[tuple[str, str]]]


def on_targets(
    lexicon: Lexicon, gold: Labelled, positive: Sequence[str], negative: Sequence[str], misses: int
) -> list[str]:
    sides = label_polarities({label for labelled in gold.values() for _, label in labelled}, positive, negative)
    if not any(sides.values()):
        raise InputError("no target is labelled positive or negative.")
    say(reading_of(sides))
    if absent := [t for text, labelled in gold.items() for t, _ in labelled if normalize(t) not in normalize(text)]:
        say(f"Not spelled as in the text, and so hard to find: {counted(len(absent), 'target')}, such as {absent[0]}.")
    paired = [
        pairing
        for text, labelled in gold.items()
        for pairing in pairings(text, ((target, sides[label]) for target, label in labelled), lexicon.opinions(text))
    ]
    outcomes = [pairing.outcome for pairing in paired]
    figures = {SIDES[side]: side_figures(outcomes, side) for side in (1, -1)}
    figures["both"] = side_figures(outcomes, 1, -1)
    figures["any side"] = side_figures([pairing.sideless_outcome for pairing in paired], 1)
    title = f"{counted(figures['both'].support, 'target')} in {counted(len(gold), 'text')}"
    return [title, *figures_table(figures), *_misses(paired, misses)]


def _misses(paired: Sequence[Pairing], most: int) -> Iterator[str]:
    kinds: dict[str, list[str]] = {"On the wrong side": [], "Not found": [], "Not in your labels": []}
    for text, target, side, opinion in paired:
        if opinion is None:
            at = max(normalize(text).find(normalize(target)), 0)
            around = text[max(at - _CONTEXT, 0) : at + len(target) + _CONTEXT]
            kinds["Not found"].append(f"  {SIDES[side]}  {target}  {around}")
        elif sign(opinion.score) != side:
            line = f"  {opinion.score:+.2f}  {opinion.target}  {opinion.opinion}  {opinion.clause[: 2 * _CONTEXT]}"
            kinds["On the wrong side" if side else "Not in your labels"].append(line)
    for kind, lines in kinds.items():
        if lines[:most]:
            yield from ("", f"{kind} ({len(lines):,}):", *lines[:most])
