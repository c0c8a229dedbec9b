"""Which seeds a build uses, and what it tells the user of those that it cannot."""

from typing import NamedTuple

from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.building.vectors.space import Vectors
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.method import Method
from lexc.runtime.model.program import NEGATIVE_SEEDS, POSITIVE_SEEDS, Program
from lexc.runtime.model.settings import Settings
from lexc.runtime.text.listing import first_few


class Seeds(NamedTuple):
    positive: list[str]
    negative: list[str]
    missing: list[str]


def listed_seeds(program: Program) -> list[str]:
    return [*program.members(POSITIVE_SEEDS), *program.members(NEGATIVE_SEEDS)]


def choose_seeds(
    program: Program, vectors: Vectors, corpus: Corpus | None, own: frozenset[str], method: Method
) -> Seeds:
    """On each side, the user's own seeds, then the most frequent of the pack's up to `seeds_a_side`."""
    present, frequencies = set(vectors.words), corpus.frequencies() if corpus else {}
    # Algorithm 1 of CSWP picks its seeds from among its candidates.
    usable = present & {*corpus.adjectives(), *own} if corpus and method.adjectives_only else present

    def side(name: str) -> list[str]:
        found = sorted(
            (s for s in program.members(name) if s in usable), key=lambda s: (s not in own, -frequencies.get(s, 0))
        )
        return found[: max(program.tuned.seeds_a_side, len(own.intersection(found)))]

    missing = [seed for seed in listed_seeds(program) if seed not in present]
    return Seeds(side(POSITIVE_SEEDS), side(NEGATIVE_SEEDS), missing)


def check_seeds(seeds: Seeds, program: Program, own: frozenset[str], settings: Settings) -> list[str]:
    """The notes for the user. An empty side is an error if the method needs seeds, or all its seeds are the user's."""
    needed, notes = settings.method.needs_seeds, []
    lacking = f"occur fewer than {settings.min_count} times in the corpus"
    if settings.vectors:
        lacking = f"are not in {settings.vectors.name}"
    for name, chosen in ((POSITIVE_SEEDS, seeds.positive), (NEGATIVE_SEEDS, seeds.negative)):
        listed = program.members(name)
        if not chosen and (needed or (listed and own.issuperset(listed))):
            untagged = "" if set(listed) <= set(seeds.missing) else ", or are not among the corpus's adjectives"
            cause = f"its seeds ({first_few(listed)}) {lacking}{untagged}" if listed else "the list is empty"
            raise InputError(f"no seed is left in `{name}`: {cause}. Add seeds to that list, or give more texts.")
    short = needed and min(len(seeds.positive), len(seeds.negative)) < program.tuned.seeds_a_side
    if missing := [seed for seed in seeds.missing if short or seed in own]:
        missing.sort(key=lambda seed: seed not in own)
        notes.append(f"These seeds {lacking}, and were not used: {first_few(missing, len(own))}")
    if not (seeds.positive and seeds.negative):
        notes.append("Word vectors were not used: too few seeds occur on one side.")
    return notes
