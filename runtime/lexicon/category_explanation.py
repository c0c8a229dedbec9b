"""Categories and their uses, in words."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lexc.runtime.model.categories import Category, CategoryMatch, Members, is_wildcard
from lexc.runtime.text.listing import first_few
from lexc.runtime.text.script import normalize
from lexc.runtime.text.terminal import printable

if TYPE_CHECKING:
    from lexc.runtime.engine.categories.counting import Categorizer


def conditions(line: Members) -> str:
    """As a rule file writes them."""
    contexts = [f"when {'not ' * (not c.wanted)}{c.relation} {first_few(c.terms)}" for c in line.contexts]
    return " ".join(contexts + ["when negated"] * line.negated)


def provisos(category: Category) -> list[str]:
    """All that it says but for its terms, a thing at a time."""
    has_wildcard = any(map(is_wildcard, category.members))
    return [
        *["except when negated"] * category.skips_negated,
        *(f"except {term}" for term in category.exceptions),
        *(f"no wildcard for {term}" for term in category.removed if has_wildcard),
        *(f"includes {name}" for name in category.includes),
        *(rule.text for rule in category.rules),
    ]


def explain_uses(categorizer: "Categorizer", text: str) -> Iterator[str]:
    """A line for each use that is counted, and for each term that is there and is not."""
    counted = [(match, "") for match in categorizer.score(text).category_matches]
    for match, obstacle in sorted([*counted, *categorizer.passed_over(text)], key=lambda pair: pair[0].start):
        verdict = f"not counted: {obstacle}" if obstacle else ""
        yield printable("  ".join(filter(None, (f"  category {match.category}", *_grounds(match), verdict))))


def _grounds(match: CategoryMatch) -> Iterator[str]:
    yield match.text
    yield f"by {match.term}" * (match.term != normalize(match.text))
    yield f"weight {match.weight:g}" * (match.weight != 1)
    yield match.place
