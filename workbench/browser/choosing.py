"""Choosing a corpus and its columns, which ends as settings in `lexc.toml`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

import msgspec
import tomlkit
from msgspec import Struct

from lexc.runtime.files.atomic import replacing
from lexc.runtime.files.reading.documents import DOCUMENT_COLUMNS, text_tables
from lexc.runtime.files.reading.labels import label_polarities
from lexc.runtime.files.reading.tables import TABLES, WORKBOOKS, Table
from lexc.runtime.files.reading.text import extension
from lexc.runtime.files.reading.workbooks import workbook_sheets
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.settings import SHEETS, Settings, settings_from
from lexc.workbench.browser.folder import UPLOADS, Refusal, contents, inside, numbered
from lexc.workbench.project import CONFIG, DEFAULT_OUTPUT, STARTER_RULES, project_settings, starter

_TEXTS = (".txt", ".text", ".pdf", ".docx", *TABLES)
_ROWS_SHOWN, _CELL_SHOWN, _ROWS_FOR_LABELS, _MOST_LABELS = 6, 120, 200_000, 20


class Source(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """The settings that say where texts are, and how to read them."""

    corpus: tuple[str, ...] = ()
    text_column: str | None = None
    label_column: str | None = None
    positive_label: tuple[str, ...] = ()
    negative_label: tuple[str, ...] = ()
    sheet: tuple[str, ...] = ()
    header: bool | None = None
    quoted: bool | None = None
    encoding: str | None = None

    def settings(self) -> Settings:
        """Of files in the project, or of those that it names already."""
        settings = settings_from(msgspec.to_builtins(self), "the page")
        for path in set(settings.corpus).difference(stored_settings().corpus):
            if not inside(path).exists():
                raise InputError(f"cannot read {path}: there is no such file.")
        return settings


def choices() -> dict[str, Any]:
    stored = stored_settings()
    written = {*stored.output, *SHEETS, UPLOADS}
    paths = (path for path in contents() if path not in written and (path.is_dir() or extension(path) in _TEXTS))
    return {"files": [path.as_posix() for path in paths], "source": _source_of(stored)}


def _source_of(settings: Settings) -> Source:
    values = {name: getattr(settings, name) for name in Source.__struct_fields__}
    values["corpus"] = tuple(path.as_posix() for path in settings.corpus)
    return Source(**values)


def preview(source: Source) -> dict[str, Any]:
    """The first rows, and how the labels would be read. A problem comes with as much as could be found out."""
    settings = source.settings()
    found: dict[str, Any] = {"sheets": [], "columns": [], "rows": [], "labels": [], "text": None, "problem": None}
    try:
        for path in settings.corpus[:1]:
            found["sheets"] = [title for title, _ in workbook_sheets(path)] if extension(path) in WORKBOOKS else []
        tables = text_tables(settings.corpus, settings.layout)
        if (table := next(tables, None)) is None or not table.sample:
            raise InputError(f"{', '.join(source.corpus)} is empty.")
        found["columns"], found["plain"] = table.columns, table.columns in (("text",), DOCUMENT_COLUMNS)
        found["rows"] = [[cell[:_CELL_SHOWN] for cell in row] for row in table.sample[:_ROWS_SHOWN]]
        with suppress(InputError):
            found["text"] = table.main_column("text", settings.text_column)
        if settings.label_column:
            counts = _count_labels(chain([table], tables), settings.label_column)
            shown = sorted(counts) if len(counts) <= _MOST_LABELS else []
            found["labels"] = [(label, counts[label]) for label in shown]
            sides = label_polarities(counts, settings.positive_label, settings.negative_label)
            found["labels"] = [(label, counts[label], sides[label]) for label in shown]
    except InputError as error:
        found["problem"] = str(error)
    return found


def configured(text: str, source: Source, seen: Source) -> str:
    """The text of `lexc.toml` with these settings. Its comments and its other settings stay."""
    if _source_of(project_settings()) not in (seen, source):
        raise Refusal("conflict", CONFIG)
    document = tomlkit.parse(text) if text else _new_project()
    for name, value in msgspec.to_builtins(source).items():
        # Either spelling of a name is read.
        name = name.replace("-", "_") if name.replace("-", "_") in document else name
        if value is None or value == ():
            document.pop(name, None)
        elif document.get(name) != (value := list(value) if isinstance(value, tuple) else value):
            document[name] = value
    return tomlkit.dumps(document)


def _new_project() -> tomlkit.TOMLDocument:
    """A rule file that is here already is used, and no lexicon that is here will be replaced."""
    if not inside(STARTER_RULES).exists():
        with replacing(STARTER_RULES) as file:
            file.write(starter(STARTER_RULES.name).encode())
    pairs = zip(*map(numbered, DEFAULT_OUTPUT), strict=True)
    outputs = next(paths for paths in pairs if not any(map(Path.exists, paths)))
    document = tomlkit.parse(starter(CONFIG.name))
    document["output"] = [*map(str, outputs)]
    return document


def _count_labels(tables: Iterable[Table], name: str) -> Counter[str]:
    def labels(table: Table) -> Iterator[str]:
        column = table.column(name, "--label-column")
        return (cells[column].strip().removesuffix(".0") for _, cells in table.rows)

    return Counter(filter(None, islice(chain.from_iterable(map(labels, tables)), _ROWS_FOR_LABELS)))


def stored_settings() -> Settings:
    """A broken `lexc.toml` is the build's to point out."""
    with suppress(InputError):
        return project_settings()
    return Settings()
