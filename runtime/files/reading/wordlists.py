"""Lists of words: bare, scored, or as a jieba user dictionary."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from lexc.runtime.files.reading.tables import open_tables
from lexc.runtime.files.reading.text import read_lines
from lexc.runtime.model.errors import InputError
from lexc.runtime.text.script import normalize

# Spaces and invisible marks that come along when words are pasted from a page.
_PADDING = " \t\n\u00a0\u3000\u200b\ufeff"
_DICTIONARY_LINE = re.compile(r"(.+?)(?:\s+(\d+))?(?:\s+([a-zA-Z]+))?")


def read_words(path: Path, encoding: str | None = None) -> list[str]:
    """A word a line, or a table's column of words: each once, spelled as given."""
    from lexc.runtime.files.reading.word_lines import without_counted_titles

    words = []
    for table in open_tables(path, "word", encoding=encoding):
        column = table.main_column("word")
        cells = ((line, row[column].strip(_PADDING)) for line, row in table.rows if not row[column].startswith("# "))
        words += without_counted_titles([(line, cell) for line, cell in cells if cell])
    return tidy_words(words)


def tidy_words(words: Iterable[str]) -> list[str]:
    """Each once, fit for a line of a table. What follows a tab is a further column, not part of the word."""
    bare = (" ".join(word.strip(_PADDING).split("\t")[0].strip(_PADDING).splitlines()) for word in words)
    return [word for word in dict.fromkeys(bare) if word]


def read_user_dictionary(path: Path, encoding: str | None = None) -> Iterator[tuple[str, int | None, str | None]]:
    """Each word of a jieba user dictionary, with its frequency and tag where it has them."""
    for number, line in enumerate(read_lines(path, encoding), 1):
        if fields := _DICTIONARY_LINE.fullmatch(line.strip(_PADDING)):
            if fields[2] and len(fields[2]) > 12:
                raise InputError(f"{path}, line {number}: the frequency is too large.")
            yield normalize(fields[1]), int(fields[2]) if fields[2] else None, fields[3]
