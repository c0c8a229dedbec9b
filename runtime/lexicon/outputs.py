"""Writes a lexicon in the formats that its output files' extensions name."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

from lexc.runtime.atomic import replacing
from lexc.runtime.errors import InputError
from lexc.runtime.lexicon.compiled import encode
from lexc.runtime.lexicon.lexicon import Lexicon

COLUMNS = ("word", "score", "kind", "confidence", "frequency", "type", "decided_by")


def _table(lexicon: Lexicon) -> bytes:
    rows = [
        f"{e.word}\t{e.score:g}\t{e.kind}\t{e.confidence:g}\t{e.frequency}\t{e.type}\t{e.decided_by}\n"
        for e in lexicon.compiled.entries
    ]
    return "".join(["\t".join(COLUMNS) + "\n", *rows]).encode()


_WRITERS: dict[str, Callable[[Lexicon], bytes]] = {
    ".json": lambda lexicon: encode(lexicon.compiled),
    ".tsv": _table,
}


def check_outputs(paths: Sequence[Path]) -> None:
    """Refuse what cannot be written, before the work and not after it."""
    for path in paths:
        if path.suffix.lower() not in _WRITERS:
            raise InputError(f"{path}: the extension picks the format, and must be one of {', '.join(_WRITERS)}.")
        if path.is_dir():
            raise InputError(f"{path} is a folder.")


def write_outputs(lexicon: Lexicon, paths: Sequence[Path]) -> None:
    """No file is replaced until all of them have been written."""
    check_outputs(paths)
    with ExitStack() as stack:
        for path in paths:
            file = stack.enter_context(replacing(path))
            file.write(_WRITERS[path.suffix.lower()](lexicon))
            file.flush()
