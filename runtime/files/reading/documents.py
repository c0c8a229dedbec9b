"""The documents of a corpus, from files, folders or standard input."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lexc.runtime.files.cells import Kept
from lexc.runtime.files.reading.pdf import pdf_text
from lexc.runtime.files.reading.tables import TABLES, Table, TableReader, table_of
from lexc.runtime.files.reading.text import extension, read_lines
from lexc.runtime.files.reading.word import word_text
from lexc.runtime.files.reading.wrapping import unwrapped
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.settings import Layout
from lexc.runtime.text.script import has_han

DOCUMENT_COLUMNS = ("file", "text")
_PLAIN = (".txt", ".text", ".md", "")
_TYPESET = {".pdf": pdf_text, ".docx": word_text}
_UNREADABLE = (".doc", ".rtf", ".htm", ".html", ".zip", ".rar", ".7z", ".tar")
# Chinese words average under two characters; clauses between spaces run far longer.
_SEGMENTED_WORD_LENGTH = 2.4
_SEGMENTED_WORDS_A_TEXT = 3


class Document(NamedTuple):
    text: str
    label: str = ""
    segmented: bool = False


def read_documents(paths: Sequence[Path], layout: Layout) -> Iterator[Document]:
    labelled = False
    for table in text_tables(paths, layout):
        # Plain text may stand beside tables, as the unlabelled part of a corpus.
        plain = table.columns in (("text",), DOCUMENT_COLUMNS)
        text = len(table.columns) - 1 if plain else table.main_column("text", layout.text_column)
        label = table.column(layout.label_column, "--label-column") if layout.label_column and not plain else None
        labelled |= label is not None
        segmented = layout.segmented or _looks_segmented([row[text] for row in table.sample])
        for _, cells in table.rows:
            # One text may come with 1 from a workbook and with 1.0 from a CSV file, and those do not disagree.
            yield Document(cells[text], "" if label is None else cells[label].strip().removesuffix(".0"), segmented)
    if layout.label_column and not labelled:
        raise InputError(f"the corpus is plain text, with no column called {layout.label_column} (--label-column).")


def text_tables(paths: Sequence[Path], layout: Layout, kept: Kept = "text") -> Iterator[Table]:
    """The tables in `paths`. A folder's documents make one table, with the columns `file` and `text`."""
    reader = TableReader("text", [layout.text_column] if layout.text_column else [], layout, kept)
    for path in paths:
        documents: list[Path] = []
        tables: list[Path] = []
        for file in corpus_files([path]):
            is_plain = path.is_dir() and extension(file) in _PLAIN and not reader.holds_table(file)
            (documents if is_plain or extension(file) in _TYPESET else tables).append(file)
        if documents:
            folder = path if path.is_dir() else path.parent
            rows = ([file.relative_to(folder).as_posix(), _document_text(file, layout)] for file in documents)
            yield replace(table_of(str(path), DOCUMENT_COLUMNS, enumerate(rows, 1)), path=folder)
        for file in tables:
            yield from (replace(table, path=file) for table in reader.tables(file))


def _document_text(path: Path, layout: Layout) -> str:
    if read := _TYPESET.get(extension(path)):
        return read(path)
    text = "".join(read_lines(path, layout.encoding))
    # Joining lines would join two words of a segmented text.
    return text if layout.segmented or _looks_segmented([text]) else unwrapped(text)


def corpus_files(paths: Iterable[Path]) -> list[Path]:
    """The files that are read, in order. A folder's hidden files, pictures and the like are passed over."""
    files = []
    for path in paths:
        found = [path]
        if path.is_dir():
            inside = sorted(path.rglob("*"), key=lambda file: file.parts)
            found = [
                file
                for file in inside
                if extension(file) in (*_PLAIN, *_TYPESET, *TABLES, *_UNREADABLE)
                and file.is_file()
                and not any(part.startswith((".", "~$", "__MACOSX")) for part in file.relative_to(path).parts)
            ]
            if not found:
                raise InputError(f"the folder {path} holds no text files or tables.")
        if unreadable := [file for file in found if extension(file) in _UNREADABLE]:
            raise InputError(
                f"lexc cannot read {unreadable[0]}. Save its text as .txt or .docx, or move it out of the corpus."
            )
        files += found
    return files


def _looks_segmented(texts: list[str]) -> bool:
    words = [word for text in texts for word in text[:1000].split() if has_han(word)]
    enough = len(words) >= _SEGMENTED_WORDS_A_TEXT * sum(bool(text.strip()) for text in texts) > 0
    return enough and sum(map(len, words)) <= _SEGMENTED_WORD_LENGTH * len(words)
