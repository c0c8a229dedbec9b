"""The score or the opinions of one text, for the terminal."""

import click

from lexc.cli.votes_shown import votes_shown
from lexc.runtime.engine.sentences.meanings import COMPOSED
from lexc.runtime.lexicon.explanation import describe_use
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.opinion import COLUMNS
from lexc.runtime.text.terminal import printable


def score_shown(lexicon: Lexicon, given: str) -> str:
    lexicon.rules.expect([given])
    result = lexicon.score(given)
    text, pieces, lines, end = printable(result.text), [], [], 0
    for match in result.matches:
        colour = "green" if match.value > 0 else "red"
        coloured = click.style(text[match.start : match.end], fg=colour, bold=match.kind == "sentiment")
        pieces += [text[end : match.start], coloured]
        end = match.end
        phrase = printable(match.phrase or match.text)
        changed = f"  from {match.text} {match.score:+.2f} by {' '.join(match.modifiers)}" if match.modifiers else ""
        entry = lexicon.get(match.text)
        if entry and entry.decided_by != COMPOSED and entry.weight != entry.score == match.score:
            changed += f"  weight {entry.weight:+.2f}" * (match.kind == "sentiment" and bool(entry.weight))
        about = f"  about {' '.join(match.targets)}" if match.target else ""
        lines.append(
            f"  {match.value:+.2f}  {match.kind:<9}  {click.style(phrase, fg=colour)}{printable(changed + about)}"
        )
        if match.kind == "sentiment":
            lines += [f"         {printable(describe_use(use))}" for use in (*match.rules, match.target_rule) if use]
    lines += lexicon.explain_categories(result.text)
    figures = "  ".join(
        f"{name} {'none' if value is None else value}" for name, value in zip(COLUMNS, result.row(), strict=False)
    )
    return "\n".join(["".join([*pieces, text[end:]]), *lines, figures, *votes_shown(result, lexicon.program.tuned)])


def opinions_shown(lexicon: Lexicon, given: str) -> str:
    lexicon.rules.expect([given])
    lines = []
    for one in lexicon.opinions(given):
        phrase = click.style(printable(one.opinion), fg="green" if one.score > 0 else "red")
        details = f"  about {one.target}" * bool(one.target) + f"  aspect {one.aspect}" * bool(one.aspect)
        lines.append(f"{one.score:+.2f}  {phrase}{printable(details)}")
    return "\n".join(lines) or "No opinions."
