"""Checks on the linked program as a whole."""

from collections.abc import Iterator

from lexc.compiler import fixes
from lexc.compiler.diagnostics import Diagnostic, warning
from lexc.compiler.linking import Definitions
from lexc.compiler.lists import OPPOSED, Lists
from lexc.compiler.ordering import RETIRED_FILE
from lexc.compiler.shadowing import Shadows
from lexc.runtime.model import program as names
from lexc.runtime.model.categories import TERM_LISTS
from lexc.runtime.model.program import Program
from lexc.runtime.model.targets import TARGET_LISTS


def both_sides(lists: Lists) -> Iterator[Diagnostic]:
    """Only one file can leave a morpheme on both sides."""
    for pair in OPPOSED:
        positive, negative = (lists.members.get(name, {}) for name in pair)
        for text in sorted(positive.keys() & negative.keys()):
            message, related = f"{text} is in both `{pair[0]}` and `{pair[1]}`", (positive[text].span,)
            yield Diagnostic("both-sides", message, negative[text].span, "remove one of the two", related)


def unused_lists(lists: Lists) -> Iterator[Diagnostic]:
    for key, span in lists.spans.items():
        name = key.partition("@")[0]
        if (
            key in lists.used
            or key in lists.classes
            or span.source.name == RETIRED_FILE
            or key in names.BUILT_IN_LISTS
            or (span.source.bundled and key in (*names.SCAN_LISTS, *TERM_LISTS, *TARGET_LISTS))
        ):
            continue
        message = f"nothing uses the list `{name}`"
        if name == key:
            unused = warning("unused-list", message, span, "name it in a rule, or remove it")
            yield fixes.with_guess(unused, name, names.BUILT_IN_LISTS)
        else:
            hint = (
                f"to change the imported list of that name, write `list {name} += ...` or `replace list {name} = ...`"
            )
            yield warning("unused-list", message, span, hint, fixes=fixes.adding_or_replacing(span))


def shadowed_rules(made: Definitions, program: Program, with_packs: bool) -> Iterator[Diagnostic]:
    shadows = Shadows(program)
    spans = {source.rule.place: source.span for source in made.rules}
    for index, source in enumerate(made.rules):
        if (with_packs or not source.span.source.bundled) and (
            over := shadows.over(source.rule, program.rules[:index])
        ):
            rivals = " or ".join(f"`{rule.name}`" for rule in over)
            message = f"`{source.rule.name}` can never fire: {rivals} takes every word that it matches"
            hint = "put the narrower rule first, or remove it"
            yield warning("shadowed-rule", message, source.span, hint, *(spans[rule.place] for rule in over))
