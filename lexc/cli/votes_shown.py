"""Why a text has its choices, for the terminal."""

from collections.abc import Iterator

from lexc.runtime.model.choices import Vote
from lexc.runtime.model.numbers import Numbers
from lexc.runtime.model.opinion import TextScore
from lexc.runtime.text.terminal import printable


def votes_shown(result: TextScore, tuned: Numbers) -> Iterator[str]:
    for name, category in result.choices.items():
        yield printable(f"{name} {category or 'none'}  (votes needed: {tuned.votes_needed(result.tokens):.2f})")
        for vote in result.votes:
            if vote.choice == name:
                yield printable(f"  {vote.value:+.2f}  {vote.category:<9}  {vote.word}  {_origin(vote)}")


def _origin(vote: Vote) -> str:
    if not (found := vote.adaptation):
        return f"weight {vote.weight:g}"
    was = f"listed as {vote.weight:g}" if vote.weight else "a cue"
    return (
        f"weight {found.weight:g}, {was}: the rest of its {found.texts:,} texts in the corpus "
        f"is {found.support:.0%} {found.category}, where {found.usual:.0%} is usual"
    )
