"""Writes learned lists as text that a person can edit."""

from itertools import islice
from pathlib import Path

from lexc.runtime.files.atomic import replacing
from lexc.runtime.model import program as names
from lexc.workbench.learning.morphemes import Lists

RULE_FILE = "morphemes.rules"
_A_LINE = 12
_MEANINGS = {
    names.POSITIVE: "Morphemes that make a word positive",
    names.NEGATIVE: "Morphemes that make a word negative",
    names.TILT: "Fainter leans, and leans that hold at a word's start (^) or end ($); a minus sign is negative",
    names.CHARGE: "How far a morpheme marks a sentiment word (above 0) or a neutral one (below 0)",
}


def list_files(lists: Lists, privatives: list[str], folder: Path, credit: str) -> dict[Path, str]:
    """A file for each list, and a rule file that defines them all."""
    files = {}
    for name, members in lists.items():
        ordered = sorted(members.items(), key=lambda member: -member[1])
        items = iter(
            text if weight == 1 and name in (names.POSITIVE, names.NEGATIVE) else f"{text}:{weight:g}"
            for text, weight in ordered
        )
        lines = iter(lambda: " ".join(islice(items, _A_LINE)), "")  # noqa: B023
        files[folder / f"{name}.txt"] = "\n".join([f"# {_MEANINGS[name]}.", f"# {credit}", *lines, ""])
    statements = [f'list {name} = from "{name}.txt"' for name in lists]
    statements += [
        "",
        "# A privative reverses the morpheme after it.",
        f"list {names.PRIVATIVE} += {' '.join(privatives)}",
    ]
    return files | {folder / RULE_FILE: "\n".join([f"# {credit}", "", *statements, ""])}


def write_files(files: dict[Path, str]) -> None:
    for path, text in files.items():
        with replacing(path) as file:
            file.write(text.encode())
