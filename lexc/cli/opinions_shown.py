"""One scored text, for the terminal."""

import click

from lexc.runtime.lexicon.explanation import describe_use
from lexc.runtime.model.opinion import COLUMNS, TextScore
from lexc.runtime.text.terminal import printable


def shown(result: TextScore) -> str:
    text, pieces, lines, end = printable(result.text), [], [], 0
    for match in result.matches:
        colour = "green" if match.value > 0 else "red"
        coloured = click.style(text[match.start : match.end], fg=colour, bold=match.kind == "sentiment")
        pieces += [text[end : match.start], coloured]
        end = match.end
        phrase = printable(match.phrase or match.text)
        changed = f"  from {match.text} {match.score:+.2f} by {' '.join(match.modifiers)}" if match.modifiers else ""
        about = f"  about {match.target}" if match.target else ""
        lines.append(
            f"  {match.value:+.2f}  {match.kind:<9}  {click.style(phrase, fg=colour)}{printable(changed + about)}"
        )
        if match.kind == "sentiment":
            lines += [f"         {printable(describe_use(use))}" for use in match.rules]
    figures = "  ".join(
        f"{name} {'none' if value is None else value}" for name, value in zip(COLUMNS, result.row(), strict=True)
    )
    return "\n".join(["".join([*pieces, text[end:]]), *lines, figures])
