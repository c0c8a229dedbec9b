"""Praise and blame by aspect, for the terminal."""

from collections.abc import Mapping, Sequence

import click
from rich.cells import cell_len, set_cell_size

from lexc.runtime.lexicon.summary import LEFT_OVER, AspectTotals, Group, Side
from lexc.runtime.text.listing import counted
from lexc.runtime.text.terminal import printable

_GROUPS_SHOWN = 20
_WORDINGS_SHOWN = 3
_EXAMPLE_CHARACTERS = 30


def summary_shown(
    whole: Sequence[AspectTotals], groups: Mapping[Group, Sequence[AspectTotals]], keys: Sequence[str], top: int
) -> str:
    blocks = [_table(whole, top)]
    largest = sorted(groups, key=lambda group: -sum(aspect.opinions for aspect in groups[group]))
    for group in largest[:_GROUPS_SHOWN]:
        title = ", ".join(f"{key}: {value or '(empty)'}" for key, value in zip(keys, group, strict=True))
        blocks.append(f"{click.style(printable(title), bold=True)}\n{_table(groups[group], top)}")
    if rest := largest[_GROUPS_SHOWN:]:
        blocks.append(f"And {counted(len(rest), 'smaller group')}. --summary FILE writes them all.")
    return "\n\n".join(blocks)


def _table(aspects: Sequence[AspectTotals], top: int) -> str:
    named = [aspect for aspect in aspects if aspect.aspect not in LEFT_OVER]
    shown = [*named[:top], *aspects[len(named) :]]
    width = max(cell_len(printable(name)) for name in ("aspect", *(aspect.aspect for aspect in shown)))
    lines = [f"{'aspect':<{width}}    texts   praise    blame  blame share"]
    for aspect in shown:
        figures = "".join(f"{count:9,}" for count in (aspect.texts, aspect.praise.opinions, aspect.blame.opinions))
        name = set_cell_size(printable(aspect.aspect), width)
        lines.append(click.style(f"{name}{figures}{aspect.blame_share:13.0%}", bold=True))
        sides = (("+", "green", aspect.praise), ("-", "red", aspect.blame))
        lines += [f"  {click.style(sign, fg=colour)} {_said(side)}" for sign, colour, side in sides if side.opinions]
    if rest := named[top:]:
        lines.append(printable(f"Also: {', '.join(f'{aspect.aspect} ({aspect.opinions})' for aspect in rest)}"))
    return "\n".join(lines)


def _said(side: Side) -> str:
    example = side.example[:_EXAMPLE_CHARACTERS] + "…" * (len(side.example) > _EXAMPLE_CHARACTERS)
    return printable(f"{side.listed(_WORDINGS_SHOWN)}  “{example}”")
