"""Which entries of a lexicon to export."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from lexc.runtime.files.exports.formats import CATEGORY, KINDS
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.errors import InputError


@dataclass(frozen=True)
class Filters:
    min_strength: float = 0
    min_confidence: float = 0
    kinds: tuple[str, ...] = ()
    """With none, the format's usual kinds."""

    def __post_init__(self) -> None:
        for name, least in (("strength", self.min_strength), ("confidence", self.min_confidence)):
            if not isinstance(least, int | float) or not 0 <= least <= 1:
                raise InputError(f"the least {name} is a number from 0 to 1, not {least!r}.")
        for kind in self.kinds:
            if kind not in (*KINDS, CATEGORY):
                raise InputError(f"{kind!r} is not a kind of entry. The kinds are {', '.join(KINDS)}, {CATEGORY}.")

    @property
    def takes_categories(self) -> bool:
        return not self.kinds or CATEGORY in self.kinds

    def select(self, entries: Iterable[Entry], usual_kinds: Collection[str]) -> list[Entry]:
        kinds = self.kinds or usual_kinds
        return [
            entry
            for entry in entries
            if entry.kind in kinds
            and abs(entry.weight if entry.kind == "cue" else entry.score) >= self.min_strength
            and entry.confidence >= self.min_confidence
        ]


UNFILTERED = Filters()
