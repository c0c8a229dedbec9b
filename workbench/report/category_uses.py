"""How each category fares in the corpus: which of its terms make its count, and which never occur."""

from collections import Counter
from dataclasses import dataclass, field

from lexc.runtime.lexicon.category_explanation import conditions, provisos
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.workbench.review.survey import Survey, in_script

TOKENS_COUNTED = 1_000_000
_CONTEXT = 20


@dataclass
class CategoryUses:
    name: str
    terms: dict[str, str]
    """Its own, each with its conditions."""
    provisos: list[str]
    uses: Counter[str] = field(default_factory=Counter)
    """By term."""
    examples: dict[str, str] = field(default_factory=dict)

    @property
    def unused(self) -> list[str]:
        return [f"{term} {needs}".strip() for term, needs in self.terms.items() if term not in self.uses]


def category_uses(lexicon: Lexicon, survey: Survey | None) -> list[CategoryUses]:
    found = {
        name: CategoryUses(
            name, {term: conditions(line) for line in category.lines for term in line.weights}, provisos(category)
        )
        for name, category in lexicon.program.categories.items()
    }
    if not (survey and found):
        return list(found.values())
    for tokens in survey.passages(TOKENS_COUNTED):
        text = "".join(tokens)
        for match in lexicon.score(text).category_matches:
            category = found[match.category]
            category.uses[match.term] += 1
            if match.term not in category.examples:
                example = text[max(match.start - _CONTEXT, 0) : match.end + _CONTEXT]
                category.examples[match.term] = in_script(lexicon, example)
    return list(found.values())
