"""Files to take away. The command line makes them, in a process of its own, so they are the same and stall no page."""

import subprocess
import sys
from pathlib import Path
from typing import Literal

from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.errors import LexcError
from lexc.workbench.browser.choosing import Source

Command = Literal["export", "report", "score", "opinions"]
Extension = Literal["xlsx", "csv", "tsv", "json", "yaml", "dic", "dta", "html", "categories.xlsx"]


def make_download(lexicon: Lexicon, command: Command, extension: Extension, source: Source, folder: Path) -> Path:
    """In an empty `folder`. `source` has the texts to score."""
    lexicon.save(compiled := folder / "built.json")
    inputs = source.settings().corpus if command in ("score", "opinions") else ()
    stem = f"{inputs[0].stem}-{command}" if inputs else "report" if command == "report" else "lexicon"
    output = folder / f"{stem}.{extension}"
    options = [f"--output={output}", *(_layout(source) if inputs else ())]
    # With -P, no file in the project is taken for a module. With ./, none is taken for standard input.
    paths = [str(path) if path.is_absolute() else f"./{path}" for path in (compiled, *inputs)]
    done = subprocess.run(
        [sys.executable, "-P", "-m", "lexc", command, *options, *paths],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise LexcError(done.stderr.rpartition("Error: ")[2].strip())
    return output


def _layout(source: Source) -> list[str]:
    named = [("text-column", source.text_column), ("encoding", source.encoding), *(("sheet", s) for s in source.sheet)]
    header = [] if source.header is None else ["--header" if source.header else "--no-header"]
    return [*(f"--{name}={value}" for name, value in named if value is not None), *header]
