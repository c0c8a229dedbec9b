"""The functions of the Python interface. Each imports only what it needs."""

import logging
import os
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexc.compiler.diagnostics import Diagnostic
from lexc.compiler.migration import open_lexicon
from lexc.runtime.files.reading.values import are_paths, as_cells, as_text, as_texts, as_words, frame_column, is_frame
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.progress import Progress, silent
from lexc.runtime.model.proposal import Proposal

if TYPE_CHECKING:
    from lexc.runtime.files.reading.documents import Document

PathLike = str | os.PathLike[str]
_MISSING = object()
_CELLS_LOOKED_AT = 50


def load(path: PathLike) -> Lexicon:
    """Open a compiled `.json` lexicon. No code from the file is run."""
    return open_lexicon(Path(path))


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
    """Build a lexicon from any iterable of texts, a data frame, or a path or paths; with none, the general lexicon.

    `labels` runs parallel to `texts`. The other settings are those of `lexc.toml`: `rules="my.rules"`,
    `text_column="评论"` and so on. Nothing is written unless `output` or `cache` asks for it.
    """
    from lexc.runtime.building.cache import Cache
    from lexc.runtime.files.reading.wordlists import tidy_words
    from lexc.runtime.model.settings import settings_from
    from lexc.runtime.shards.workers import Workers
    from lexc.workbench.building import Environment, prepare, run_and_write

    documents = _corpus(texts, labels, settings)
    listed = None
    if isinstance(words, str | os.PathLike):
        settings["words"] = Path(words)
    elif words is not None:
        listed = tidy_words(as_words(words, "`words`"))
    log = logging.getLogger("lexc")
    environment = Environment(
        Cache(Path(cache) if cache else None), Workers(workers, scheduler), progress, allow_pickle
    )
    job = prepare(settings_from(settings, "lexc.build"), environment, lambda warning: log.warning("%s", warning))
    lexicon = run_and_write(job, documents, listed)
    for note in lexicon.compiled.provenance.notes:
        log.info("%s", note)
    return lexicon


def grow(
    texts: Iterable[Any] | PathLike | None = None,
    *,
    seeds: Mapping[str, Iterable[str]] | None = None,
    categories: Iterable[str] | str = (),
    top: int = 100,
    cache: PathLike | None = None,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> list[Proposal]:
    """Propose `top` members for each category of `rules="my.rules"`, or of `seeds={"risk": ["风险", "危机"]}`.

    `texts` and the settings are those of `build`. `categories` picks some by name. `pandas.DataFrame` takes the result.
    """
    from lexc.runtime.building.cache import Cache
    from lexc.runtime.model.settings import settings_from
    from lexc.runtime.shards.workers import Workers
    from lexc.workbench.building import Environment
    from lexc.workbench.growing import Growing

    if not isinstance(top, int) or top < 1:
        raise InputError("`top` must be a whole number, 1 or more.")
    if "output" in settings:
        raise InputError("lexc.grow writes no file. `lexc grow` writes a sheet for review.")
    documents = _corpus(texts, None, settings)
    environment = Environment(Cache(Path(cache) if cache else None), Workers(workers, scheduler), progress, False)
    names, log = [categories] if isinstance(categories, str) else list(categories), logging.getLogger("lexc")
    growing = Growing(settings_from(settings, "lexc.grow"), environment, partial(log.warning, "%s"), names, seeds)
    return growing.run(top, documents)


def summarize(opinions: Any, group_by: Hashable | list[Any] = None) -> dict[str, list[Any]]:
    """Praise and blame by aspect, ready for `pandas.DataFrame`.

    `opinions` is what `Lexicon.opinions_many` gives, or a data frame of it. `group_by` names one column, or several.
    """
    from lexc.runtime.lexicon.summary import summary_columns

    several = group_by if isinstance(group_by, list | tuple) else [] if group_by is None else [group_by]
    return summary_columns(opinions, several)


def _corpus(texts: Any, labels: Iterable[Any] | None, settings: dict[str, Any]) -> Iterator["Document"] | None:
    """The documents of `texts`. If it names files, they go in `settings` instead."""
    if texts is not None and settings.get("corpus"):
        raise InputError("give the texts once: as the first argument, or as `corpus`.")
    if is_frame(texts):
        texts, labels = _columns(texts, labels, settings)
    if labels is not None and (isinstance(texts, set | frozenset) or isinstance(labels, set | frozenset)):
        raise InputError("`texts` and `labels` are paired by their order, which a set lacks. Pass lists.")
    documents = None
    if isinstance(texts, str | os.PathLike):
        settings["corpus"] = Path(texts)
    elif texts is not None:
        cells = as_cells(texts, "`texts`")
        first = list(islice(cells, _CELLS_LOOKED_AT))
        if are_paths(first):
            settings["corpus"] = [*first, *cells]
        else:
            documents = _documents(chain(first, cells), labels, settings.get("segmented", False))
    if labels is not None and documents is None:
        raise InputError("`labels` goes with an iterable of texts. For a file, pass label_column.")
    return documents


def _columns(frame: Any, labels: Iterable[Any] | None, settings: dict[str, Any]) -> tuple[Any, Iterable[Any] | None]:
    """The texts and the labels of a data frame, by the settings that would pick them from a file."""
    if (name := settings.get("label_column")) is not None:
        if labels is not None:
            raise InputError("give the labels once: as `labels`, or as label_column.")
        labels = frame_column(frame, name, "label_column")
    if settings.get("text_column") is not None or len(frame.columns) > 1:
        frame = frame_column(frame, settings.get("text_column"), "text_column")
    # A frame's columns may be numbered, and a lexicon records their names as text.
    settings.update(
        {key: str(settings[key]) for key in ("text_column", "label_column") if settings.get(key) is not None}
    )
    return frame, labels


def _documents(texts: Iterable[Any], labels: Iterable[Any] | None, segmented: bool) -> Iterator["Document"]:
    from lexc.runtime.files.reading.documents import Document

    if labels is None:
        yield from (Document(as_text(text), "", segmented) for text in texts)
        return
    for text, label in zip_longest(texts, as_texts(labels, "`labels`"), fillvalue=_MISSING):
        if text is _MISSING or label is _MISSING:
            raise InputError("`texts` and `labels` differ in length.")
        yield Document(as_text(text), as_text(label).strip(), segmented)
