"""Applies the `choice` statements of all files, in order."""

from collections.abc import Collection
from itertools import chain

from lexc.compiler import fixes, syntax
from lexc.compiler.diagnostics import Diagnostic
from lexc.compiler.loading import Loader
from lexc.runtime.model.choices import Choice


def link_choices(
    loader: Loader, categories: Collection[str], removed: Collection[str], problems: list[Diagnostic]
) -> dict[str, Choice]:
    """A choice with no category left is dropped."""
    chosen: dict[str, list[str]] = {}

    def is_known(name: syntax.Name, kind: str, known: Collection[str]) -> bool:
        if name.text not in known and not loader.lost_import:
            problems.append(fixes.undefined(kind, name.text, name.span, known))
        return name.text in known

    for line in chain.from_iterable(loader.files.values()):
        if isinstance(line, syntax.ChoiceChange) and (line.operator == "=" or is_known(line.name, "choice", chosen)):
            listed = (name for name in line.categories if name.text in categories or name.text not in removed)
            named = [name.text for name in listed if is_known(name, "category", categories)]
            earlier = [] if line.operator == "=" else chosen[line.name.text]
            kept = [name for name in earlier if name not in named]
            chosen[line.name.text] = kept if line.operator == "-=" else kept + named
    return {name: Choice(tuple(dict.fromkeys(names))) for name, names in chosen.items() if names}
