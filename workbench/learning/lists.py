"""Writes learned lists as tables that a person can edit."""

from pathlib import Path

from lexc.runtime.files.atomic import replacing
from lexc.runtime.model import program as names
from lexc.workbench.learning.morphemes import Lists

RULE_FILE = "morphemes.rules"
_MEANINGS = {
    names.POSITIVE: "Morphemes that make a word positive",
    names.NEGATIVE: "Morphemes that make a word negative",
    names.TILT: "Fainter leans, and leans that hold at a word's start (^) or end ($); a minus sign is negative",
    names.CHARGE: "How far a morpheme marks a sentiment word (above 0) or a neutral one (below 0)",
}


def list_files(lists: Lists, privatives: list[str], folder: Path, credit: str) -> dict[Path, str]:
    """A sorted table for each list, and a rule file that defines them all."""
    files = {}
    for name, members in lists.items():
        rows = (f"{text}\t{weight:g}" for text, weight in sorted(members.items()))
        lines = [f"# {_MEANINGS[name]}.", f"# {credit}", "word\tweight", *rows, ""]
        files[folder / f"{name}.tsv"] = "\n".join(lines)
    statements = [f'list {name} = from "{name}.tsv"' for name in lists]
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
