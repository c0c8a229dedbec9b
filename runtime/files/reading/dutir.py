"""The spreadsheet layout of DUTIR's affective lexicon: a row for each sense, with an intensity and a polarity code."""

from collections.abc import Iterator

from lexc.runtime.files.reading.scored_word import ScoredWord, number_in
from lexc.runtime.files.reading.tables import Table
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.text.script import normalize, normalize_all


def is_dutir(table: Table) -> bool:
    layout = knowledge("layouts")["dutir"]
    return {layout["emotion"], layout["intensity"], layout["polarity"]} <= {*normalize_all(table.columns)}


def dutir_words(table: Table) -> Iterator[ScoredWord]:
    """The senses that praise or blame, from -1 to 1."""
    layout, columns = knowledge("layouts")["dutir"], normalize_all(table.columns)
    # The headings come a second time, for a word's secondary emotion.
    intensity, polarity = columns.index(layout["intensity"]), columns.index(layout["polarity"])
    word, strongest = table.main_column("word"), layout["strongest"]
    for line, cells in table.rows:
        code = number_in(cells[polarity])
        if side := layout["sides"].get(normalize(cells[polarity].strip()) if code is None else f"{code:g}"):
            strength = number_in(cells[intensity])
            if strength is None or not 0 <= strength <= strongest:
                raise InputError(f"{table.name}, line {line}: an intensity is a number from 0 to {strongest}.")
            yield ScoredWord(cells[word], side * strength / strongest, line=line)
