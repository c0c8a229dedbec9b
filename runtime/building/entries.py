"""Which of a build's decisions become entries, how they are spelled, and in what order they stand."""

from collections.abc import Mapping

from msgspec.structs import replace

from lexc.runtime.building.corpus.spellings import traditional_spellings
from lexc.runtime.building.deciding.decisions import BuildInputs, Decisions
from lexc.runtime.engine.weighing.types import with_types
from lexc.runtime.model.entry import Entry


def finished_entries(decisions: Decisions, inputs: BuildInputs, listed: Mapping[str, str]) -> tuple[Entry, ...]:
    """`listed` maps the user's words to their normal forms. They stay as given, and the rest take the chosen script."""
    asked = set(listed.values())
    kept = (entry for entry in decisions.entries if entry.kind != "neutral" or entry.word in asked)
    typed = {entry.word: entry for entry in with_types(kept, decisions.engine)}
    others = [entry for word, entry in typed.items() if word not in asked]
    if inputs.settings.script == "traditional":
        sample = inputs.corpus.traditional if inputs.corpus else ""
        spelled = traditional_spellings([entry.word for entry in others], sample, inputs.dictionary)
        others = [replace(entry, word=spelled[entry.word]) for entry in others]
    as_given = [replace(typed[normal], word=given) for given, normal in listed.items()]
    unique = {entry.word: entry for entry in (*others, *as_given)}
    return tuple(
        sorted(
            unique.values(),
            key=lambda e: (not e.frequency, -(e.weight if e.kind == "cue" else e.score), -e.frequency, e.word),
        )
    )
