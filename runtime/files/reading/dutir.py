"""The spreadsheet layout of DUTIR's affective lexicon: a row for each sense, with an intensity and a polarity code."""

from collections.abc import Iterator

from lexc.runtime.files.cells import Row
from lexc.runtime.files.reading.category_row import CategoryRow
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


def dutir_rows(rows: list[Row], headings: list[str], word: int, place: str) -> Iterator[CategoryRow]:
    """Each word under its emotion and any second one, with the intensity that follows each as its weight."""
    layout, names = knowledge("layouts")["dutir"], knowledge("categories")["dutir"]
    emotions = [headings.index(layout[key]) for key in ("emotion", "second_emotion") if layout[key] in headings]
    intensities = [at for at, heading in enumerate(headings) if heading == layout["intensity"]]
    for line, cells in rows:
        for emotion, intensity in zip(emotions, intensities, strict=False):
            if code := cells[emotion]:
                if (weight := number_in(cells[intensity] or "1")) is None:
                    raise InputError(f"{place}, line {line}: an intensity is a number.")
                yield CategoryRow(names.get(code, code), cells[word], line, weight)
