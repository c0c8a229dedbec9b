"""The aspects of a corpus: the starting groups that fit it, and groups for the targets that those lack."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.model.aspect import Aspect
from lexc.runtime.model.numbers import Numbers
from lexc.runtime.model.program import Program, unanchored
from lexc.runtime.model.settings import Settings
from lexc.runtime.text.script import to_traditional


def fitting_fields(aspects: Sequence[Aspect], frequencies: Mapping[str, int], tuned: Numbers) -> list[str]:
    """The best first. Each must name enough of the corpus's tokens that no earlier one does."""
    words: dict[str, set[str]] = {"": set()}
    for aspect in aspects:
        words.setdefault(aspect.field, set()).update(map(unanchored, aspect.members))
    known, least, fields = words.pop(""), tuned.field_share * sum(frequencies.values()), []
    while words:
        uses = {field: sum(frequencies.get(word, 0) for word in members - known) for field, members in words.items()}
        best = max(uses, key=uses.__getitem__)
        if uses[best] < least:
            break
        fields.append(best)
        known |= words.pop(best)
    return fields


def with_aspects(program: Program, corpus: Corpus | None, settings: Settings) -> tuple[Program, list[str]]:
    """With what the user should be told. With no corpus, every field's groups stay."""
    aspects, notes = program.aspects, []
    if corpus and any(aspect.field for aspect in aspects):
        fields = fitting_fields(aspects, corpus.frequencies(), program.tuned)
        starting = [a for field in ("", *reversed(fields)) for a in aspects if (a.origin, a.field) == ("pack", field)]
        aspects = (*starting, *(aspect for aspect in aspects if aspect.origin == "own"))
        notes += [f"Took the starting aspects for {' and '.join(fields)}."] * bool(fields)
    if settings.script == "traditional":
        own = {aspect.name for aspect in aspects if aspect.origin == "own"}
        aspects = tuple(a if a.name in own else replace(a, name=to_traditional(a.name)) for a in aspects)
    return replace(program, aspects=aspects), notes
