"""The functions of the Python interface. Each imports only what it needs."""

import logging
import os
from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexc.compiler.diagnostics import Diagnostic
from lexc.runtime.files.compiled import read_compiled
from lexc.runtime.files.reading.values import as_text
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.progress import Progress, silent

if TYPE_CHECKING:
    from lexc.runtime.files.reading.documents import Document

PathLike = str | os.PathLike[str]
_MISSING = object()


def load(path: PathLike) -> Lexicon:
    """Open a compiled `.json` lexicon. No code from the file is run."""
    return Lexicon(read_compiled(Path(path)))


def check(rules: PathLike, encoding: str | None = None) -> tuple[Diagnostic, ...]:
    """Compile a rule file, or the pack of that name, and return its errors and warnings."""
    from lexc.compiler.compilation import compile_rules

    return compile_rules(Path(rules), encoding, check_packs=True).diagnostics


def build(
    texts: Iterable[Any] | PathLike | None = None,
    *,
    labels: Iterable[Any] | None = None,
    words: Iterable[str] | PathLike | None = None,
    cache: PathLike | None = None,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Progress = silent,
    allow_pickle: bool = False,
    **settings: Any,
) -> Lexicon:
    """Build a lexicon from any iterable of texts, or from a path or paths; with neither, the general lexicon.

    `labels` runs parallel to `texts`. The other settings are those of `lexc.toml`: `rules="my.rules"`,
    `preset="cswp"` and so on. Nothing is written unless `output` or `cache` asks for it.
    """
    from lexc.runtime.building.cache import Cache
    from lexc.runtime.files.reading.wordlists import tidy_words
    from lexc.runtime.model.settings import settings_from
    from lexc.runtime.shards.workers import Workers
    from lexc.workbench.building import Environment, prepare, run_and_write

    documents = None
    if isinstance(texts, str | os.PathLike):
        settings["corpus"] = Path(texts)
    elif texts is not None:
        items: Iterator[Any] = iter(texts)
        first: Any = next(items, _MISSING)
        if isinstance(first, os.PathLike):
            settings["corpus"] = [Path(first), *map(Path, items)]
        else:
            documents = _documents(
                items if first is _MISSING else chain([first], items), labels, settings.get("segmented", False)
            )
    if labels is not None and documents is None:
        raise InputError("`labels` goes with an iterable of texts. For a file, pass label_column.")
    listed = None
    if isinstance(words, str | os.PathLike):
        settings["words"] = Path(words)
    elif words is not None:
        listed = tidy_words(map(as_text, words))
    log = logging.getLogger("lexc")
    environment = Environment(
        Cache(Path(cache) if cache else None), Workers(workers, scheduler), progress, allow_pickle
    )
    job = prepare(settings_from(settings, "lexc.build"), environment, lambda warning: log.warning("%s", warning))
    lexicon = run_and_write(job, documents, listed)
    for note in lexicon.compiled.provenance.notes:
        log.info("%s", note)
    return lexicon


def _documents(texts: Iterable[Any], labels: Iterable[Any] | None, segmented: bool) -> Iterator["Document"]:
    from lexc.runtime.files.reading.documents import Document

    if labels is None:
        yield from (Document(as_text(text), "", segmented) for text in texts)
        return
    for text, label in zip_longest(texts, labels, fillvalue=_MISSING):
        if text is _MISSING or label is _MISSING:
            raise InputError("`texts` and `labels` differ in length.")
        yield Document(as_text(text), as_text(label).strip(), segmented)
