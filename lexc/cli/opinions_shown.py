"""One scored text, for the terminal."""

import click

from lexc.runtime.model.opinion import COLUMNS, TextScore
from lexc.runtime.text.terminal import printable


def shown(result: TextScore) -> str:
    text, pieces, lines, end = printable(result.text), [], [], 0
    for match in result.matches:
        coloured = click.style(
            text[match.start : match.end], fg="green" if match.value > 0 else "red", bold=match.kind == "sentiment"
        )
        pieces += [text[end : match.start], coloured]
        end = match.end
        changed = f"  from {match.score:+.2f} by {' '.join(match.modifiers)}" if match.modifiers else ""
        lines.append(f"  {match.value:+.2f}  {match.kind:<9}  {coloured}{changed}")
    figures = "  ".join(
        f"{name} {'none' if value is None else value}" for name, value in zip(COLUMNS, result.row(), strict=True)
    )
    return "\n".join(["".join([*pieces, text[end:]]), *lines, figures])
