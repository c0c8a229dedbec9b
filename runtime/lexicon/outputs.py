"""Writes a lexicon to files, each in the format that is asked for or that its name implies."""

import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from lexc.runtime.files.atomic import refuse_overwriting, replacing
from lexc.runtime.files.compiled import encode
from lexc.runtime.files.exports.categories import losses, plain_lists
from lexc.runtime.files.exports.filters import UNFILTERED, Filters
from lexc.runtime.files.exports.formats import CATEGORY, CATEGORY_TABLES, FORMATS
from lexc.runtime.files.review_sheets import refuse_saved_sheet
from lexc.runtime.files.writing import write_table
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.errors import InputError

_COMPILED, _PAIR = "json", "cnsenti"
FORMAT_NAMES = (_COMPILED, *FORMATS, _PAIR, *CATEGORY_TABLES)
_LONG, _WIDE, _ = CATEGORY_TABLES
_TABLES = (".tsv", ".csv", ".xlsx")

_YAML = ("cntext", "cntext-valence", "quanteda")
# Where formats share an extension, the first is the usual one; .txt has no usual one.
_BY_EXTENSION = {
    ".json": (_COMPILED,),
    **{extension: (extension[1:], *CATEGORY_TABLES) for extension in _TABLES},
    ".yaml": _YAML,
    ".yml": _YAML,
    ".dic": ("liwc",),
    ".jsonl": ("spacy",),
    ".txt": ("positive", "negative", "pysenti", "vader", "jieba"),
}
_EXAMPLES = 3


def check_outputs(paths: Sequence[Path]) -> None:
    """Refuse what cannot be written, before the work and not after it."""
    _plan(paths, None)


def write_outputs(
    lexicon: Lexicon,
    paths: Sequence[Path],
    format: str | None = None,
    filters: Filters = UNFILTERED,
    inputs: Sequence[Path] = (),
) -> list[str]:
    """Returns what the user should be told. No file is replaced until all of them have been written."""
    planned = _plan(paths, format)
    refuse_overwriting(list(planned), inputs)
    messages = []
    with ExitStack() as stack:
        for path, name in planned.items():
            file, extension = stack.enter_context(replacing(path)), path.suffix.lower()
            # dutir.csv may be no more than a name for a lexicon that was made from DUTIR.
            if name in CATEGORY_TABLES and not (format or lexicon.program.categories):
                name = extension[1:]
            messages += [f"{path}: {message}" for message in write_format(lexicon, file, name, filters, extension)]
            file.flush()
    return messages


def export(
    lexicon: Lexicon,
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    min_strength: float = 0,
    min_confidence: float = 0,
    kinds: str | Iterable[str] | None = None,
) -> list[str]:
    """`write_outputs` for one path, with the filters as keywords."""
    chosen = (kinds,) if isinstance(kinds, str) else tuple(kinds or ())
    refuse_saved_sheet(Path(path))
    return write_outputs(lexicon, [Path(path)], format, Filters(min_strength, min_confidence, chosen))


def output_files(paths: Sequence[Path], format: str | None) -> list[Path]:
    """The files that `write_outputs` writes for these paths."""
    return list(_plan(paths, format))


def write_format(lexicon: Lexicon, file: BinaryIO, name: str, filters: Filters, extension: str = "") -> list[str]:
    if name == _PAIR:
        raise InputError(f"{_PAIR} takes two files. Name them with -o, or ask for --format positive or negative.")
    if name == _COMPILED:
        if filters != UNFILTERED:
            raise InputError("a .json lexicon cannot be filtered: its rules would bring the words back. Write a table.")
        file.write(encode(lexicon.compiled))
        return []
    categories = lexicon.program.categories if filters.takes_categories else {}
    if not categories and (name in CATEGORY_TABLES or filters.kinds == (CATEGORY,)):
        raise InputError(f"there are no categories to write in the {name} format.")
    if name in CATEGORY_TABLES:
        return _write_category_table(lexicon, file, name, extension)
    format = FORMATS[name]
    held, refused = format.divide(filters.select(lexicon.compiled.entries, format.kinds))
    if categories and not held and f".{name}" in _TABLES:
        return _write_category_table(lexicon, file, _LONG, f".{name}")
    every = plain_lists(categories if format.holds_categories else {})
    lists = {category: {t: w for t, w in terms.items() if format.holds(t)} for category, terms in every.items()}
    format.write(file, held, lists)
    unfit = list({term: None for category, terms in every.items() for term in terms if term not in lists[category]})
    messages = _left_out([entry.word for entry in refused], "entry", "entries", name)
    messages += _left_out(unfit, "term", "terms", name)
    if lists:
        messages += losses(categories, name, keeps_weights=False)
        messages += ["it holds the sentiment words too; `--kind category` leaves them out."] * bool(held)
    elif categories:
        messages.append(f"the {name} format holds no categories; NAME.categories.csv, .dic and .yaml do.")
    if not (held or lists):
        messages.append("no entries were left to write.")
    return messages


def _write_category_table(lexicon: Lexicon, file: BinaryIO, name: str, extension: str) -> list[str]:
    categories = lexicon.program.categories
    table = CATEGORY_TABLES[name](plain_lists(categories), lexicon.compiled.entries)
    write_table(file, extension if extension in _TABLES else ".tsv", *table)
    return list(losses(categories, name, keeps_weights=name != _WIDE))


def _left_out(words: list[str], one: str, several: str, name: str) -> list[str]:
    count = f"{len(words):,} {one if len(words) == 1 else several}"
    examples = ", ".join(word[:20] for word in words[:_EXAMPLES]) + ", ..." * (len(words) > _EXAMPLES)
    return [f"left out {count} that the {name} format cannot hold ({examples})."] * bool(words)


def _plan(paths: Sequence[Path], format: str | None) -> dict[Path, str]:
    if format is not None and format not in FORMAT_NAMES:
        raise InputError(f"{format} is not a format. The formats are {', '.join(FORMAT_NAMES)}.")
    planned = {}
    for path in paths:
        _refuse_folder(path)
        if format == _PAIR:
            for side in ("positive", "negative"):
                half = path.with_name(f"{path.stem}.{side}{path.suffix or '.txt'}")
                _refuse_folder(half)
                planned[half] = _format_of(half, side)
        else:
            planned[path] = _format_of(path, format)
    return planned


def _refuse_folder(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder.")


def _format_of(path: Path, asked: str | None) -> str:
    extension = path.suffix.lower()
    usual = _BY_EXTENSION.get(extension, ())
    if asked:
        # These would not open as what their names say, and may be the lexicon's only copy.
        if extension in (".json", ".xlsx") and asked not in usual:
            raise InputError(f"{path}: {extension} is not an extension for the {asked} format.")
        return asked
    if not usual:
        known = f"{', '.join(_BY_EXTENSION)} (`lexc build` and `lexc report` also write .html)"
        raise InputError(f"{path}: the extension picks the format, and must be one of {known}.")
    if (named := path.stem.lower().rpartition(".")[2]) in usual:
        return named
    if extension == ".txt":
        raise InputError(
            f"{path}: several formats end in .txt. Put one of {', '.join(usual)} in the name, as in "
            f"{path.stem}.jieba.txt, or choose with `lexc export --format`."
        )
    return usual[0]
