"""Files to take away. The command line makes them, in a process of its own, so they are the same and stall no page."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Literal

from lexc.runtime.building.cache import FOLDER
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.errors import LexcError
from lexc.workbench.browser.choosing import Source
from lexc.workbench.browser.folder import inside

Command = Literal["export", "report", "score", "opinions"]
Extension = Literal["xlsx", "csv", "json", "yaml", "dic", "dta", "html"]


def make_download(lexicon: Lexicon, command: Command, extension: Extension, source: Source, folder: Path) -> Path:
    """In an empty `folder`. `source` has the texts to score."""
    if command == "report":
        inside(Path(FOLDER))
    lexicon.save(compiled := folder / "built" / "lexicon.json")
    inputs = source.settings().corpus if command in ("score", "opinions") else ()
    stem = f"{inputs[0].stem}-{command}" if inputs else "report" if command == "report" else "lexicon"
    output = folder / f"{stem}.{extension}"
    options = [f"--output={output}", *(_layout(source) if inputs else ())]
    # With -P, no file in the project is taken for a module. With ./, none is taken for standard input.
    paths = [str(path) if path.is_absolute() else f"./{path}" for path in (compiled, *inputs)]
    done = subprocess.run(
        [sys.executable, "-P", "-m", "lexc", command, *options, *paths],
        stdin=subprocess.DEVNULL,
        env={**os.environ, "TMPDIR": str(folder)},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise LexcError(done.stderr.rpartition("Error: ")[2].strip())
    return output


def _layout(source: Source) -> list[str]:
    named = [("text-column", source.text_column), ("encoding", source.encoding), *(("sheet", s) for s in source.sheet)]
    switches = {"header": source.header, "quoted": source.quoted}
    switched = (f"--{name}" if is_on else f"--no-{name}" for name, is_on in switches.items() if is_on is not None)
    return [*(f"--{name}={value}" for name, value in named if value is not None), *switched]
