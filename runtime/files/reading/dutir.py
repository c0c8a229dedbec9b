"""The spreadsheet layout of DUTIR's affective lexicon: a row for each sense, with an intensity and a polarity code."""

from collections.abc import Iterator

from lexc.runtime.files.cells import Row
from lexc.runtime.files.reading.scored_word import ScoredWord, number_in
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.text.script import normalize


def is_dutir(headings: list[str]) -> bool:
    layout = knowledge("layouts")["dutir"]
    return {layout["emotion"], layout["intensity"], layout["polarity"]} <= {*headings}


def dutir_words(rows: list[Row], headings: list[str], word: int, place: str) -> Iterator[ScoredWord]:
    """The senses that praise or blame, from -1 to 1."""
    layout = knowledge("layouts")["dutir"]
    # The headings come a second time, for a word's secondary emotion.
    intensity, polarity = headings.index(layout["intensity"]), headings.index(layout["polarity"])
    strongest = layout["strongest"]
    for line, cells in rows:
        code = number_in(cells[polarity])
        if side := layout["sides"].get(normalize(cells[polarity]) if code is None else f"{code:g}"):
            strength = number_in(cells[intensity])
            if strength is None or not 0 <= strength <= strongest:
                raise InputError(f"{place}, line {line}: an intensity is a number from 0 to {strongest}.")
            yield ScoredWord(cells[word], side * strength / strongest, line=line)
