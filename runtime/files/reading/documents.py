"""The documents of a corpus, from files, folders or standard input."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lexc.runtime.files.reading.tables import TABLES, Table, open_tables, table_of
from lexc.runtime.files.reading.text import extension, read_lines
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.settings import Layout
from lexc.runtime.text.script import has_han

_PLAIN = (".txt", ".text", ".md", "")
_UNREADABLE = (".pdf", ".doc", ".docx", ".rtf", ".htm", ".html", ".zip", ".rar", ".7z", ".tar")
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
        plain = table.columns in (("text",), ("file", "text"))
        text = len(table.columns) - 1 if plain else table.main_column("text", layout.text_column)
        label = table.column(layout.label_column, "--label-column") if layout.label_column and not plain else None
        labelled |= label is not None
        segmented = layout.segmented or _looks_segmented([row[text] for row in table.sample])
        for _, cells in table.rows:
            # One text may come with 1 from a workbook and with 1.0 from a CSV file, and those do not disagree.
            yield Document(cells[text], "" if label is None else cells[label].strip().removesuffix(".0"), segmented)
    if layout.label_column and not labelled:
        raise InputError(f"the corpus is plain text, with no column called {layout.label_column} (--label-column).")


def text_tables(paths: Sequence[Path], layout: Layout) -> Iterator[Table]:
    """The tables in `paths`. A folder's text files make one table, with the columns `file` and `text`."""
    named, beside = ([column] if column else [] for column in (layout.text_column, layout.label_column))
    for path in paths:
        files = corpus_files([path])
        if path.is_dir():
            documents = [file for file in files if extension(file) in _PLAIN]
            files = [file for file in files if extension(file) in TABLES]
            rows = ([d.relative_to(path).as_posix(), "".join(read_lines(d, layout.encoding))] for d in documents)
            if documents:
                yield table_of(str(path), ("file", "text"), enumerate(rows, 1))
        for file in files:
            yield from open_tables(file, "text", named, layout.encoding, beside)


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
                if extension(file) in (*_PLAIN, *TABLES, *_UNREADABLE)
                and file.is_file()
                and not any(part.startswith((".", "~$", "__MACOSX")) for part in file.relative_to(path).parts)
            ]
            if not found:
                raise InputError(f"the folder {path} holds no text files or tables.")
        if unreadable := [file for file in found if extension(file) in _UNREADABLE]:
            raise InputError(f"lexc cannot read {unreadable[0]}. Save its text as .txt, or move it out of the corpus.")
        files += found
    return files


def _looks_segmented(texts: list[str]) -> bool:
    words = [word for text in texts for word in text[:1000].split() if has_han(word)]
    enough = len(words) >= _SEGMENTED_WORDS_A_TEXT * sum(bool(text.strip()) for text in texts) > 0
    return enough and sum(map(len, words)) <= _SEGMENTED_WORD_LENGTH * len(words)
