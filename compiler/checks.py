"""Checks on the linked program as a whole."""

from collections.abc import Iterator

from lexc.compiler.diagnostics import Diagnostic, did_you_mean, warning
from lexc.compiler.linking import Definitions
from lexc.compiler.shadowing import Shadows
from lexc.runtime.model import program as names
from lexc.runtime.model.program import Program

_OPPOSED = ((names.POSITIVE, names.NEGATIVE), (names.POSITIVE_SEEDS, names.NEGATIVE_SEEDS))


def both_sides(made: Definitions) -> Iterator[Diagnostic]:
    for pair in _OPPOSED:
        positive, negative = (made.lists.get(name, {}) for name in pair)
        for text in sorted(positive.keys() & negative.keys()):
            # The caret goes to the user's own line, and the hint takes the word from the other list.
            (own, _), (other, other_list) = sorted(
                zip((negative[text].span, positive[text].span), reversed(pair), strict=True),
                key=lambda side: side[0].source.bundled,
            )
            message = f"{text} is in both `{pair[0]}` and `{pair[1]}`"
            hint = f"keep it on one side, for example with: list {other_list} -= {text}"
            yield Diagnostic("both-sides", message, own, hint, (other,))


def unused_lists(made: Definitions) -> Iterator[Diagnostic]:
    for name, span in made.list_spans.items():
        if name not in made.used_lists and name not in names.BUILT_IN_LISTS:
            hint = did_you_mean(name, names.BUILT_IN_LISTS, "name it in a rule or a shape, or remove it")
            yield warning("unused-list", f"nothing uses the list `{name}`", span, hint)


def shadowed_rules(made: Definitions, program: Program, with_packs: bool) -> Iterator[Diagnostic]:
    shadows = Shadows(program)
    spans = {source.rule.name: source.span for source in made.rules}
    for index, source in enumerate(made.rules):
        if (with_packs or not source.span.source.bundled) and (
            over := shadows.over(source.rule, program.rules[:index])
        ):
            rivals = " or ".join(f"`{rule.name}`" for rule in over)
            message = f"`{source.rule.name}` can never fire: {rivals} takes every word that it matches"
            hint = "put the narrower rule first, or remove it"
            yield warning("shadowed-rule", message, source.span, hint, *(spans[rule.name] for rule in over))
