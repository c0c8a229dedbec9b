"""The aspects of a corpus: the starting groups that fit it, and groups for the targets that those lack."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from lexc.runtime.building.aspect_proposals import propose_aspects
from lexc.runtime.building.corpus.counts import Corpus
from lexc.runtime.model.aspect import Aspect
from lexc.runtime.model.numbers import Numbers
from lexc.runtime.model.program import Program, unanchored
from lexc.runtime.model.settings import Settings
from lexc.runtime.text.listing import first_few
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
    own = [aspect for aspect in program.aspects if aspect.origin == "own"]
    others, notes = [aspect for aspect in program.aspects if aspect.origin != "own"], []
    if corpus and any(aspect.field for aspect in others):
        fields = fitting_fields(others, corpus.frequencies(), program.tuned)
        others = [aspect for field in ("", *reversed(fields)) for aspect in others if aspect.field == field]
        proposed = propose_aspects(replace(program, aspects=(*others, *own)), corpus)
        others += proposed
        if fields:
            notes.append(f"Took the starting aspects for {' and '.join(fields)}.")
        if proposed:
            names = first_few(aspect.name for aspect in proposed)
            notes.append(f"Proposed these aspects, which -o aspects.rules writes as lines to edit: {names}")
    if settings.script == "traditional":
        spelling = {aspect.name: aspect.name for aspect in own}
        others = [replace(one, name=spelling.get(one.name) or to_traditional(one.name)) for one in others]
    return replace(program, aspects=(*others, *own)), notes
