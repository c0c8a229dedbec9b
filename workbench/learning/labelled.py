"""Gathers labelled words from rule files, scored tables and plain lists."""

from collections.abc import Sequence
from pathlib import Path

from lexc.compiler.compilation import compile_rules
from lexc.runtime.files.reading.scored import ScoredWord, read_scored_words
from lexc.runtime.files.reading.wordlists import read_words
from lexc.runtime.model.errors import InputError
from lexc.runtime.text.script import normalize_all


def labelled_words(
    scored: Sequence[Path], plain: Sequence[tuple[Path, float]], encoding: str | None
) -> list[ScoredWord]:
    """`plain` pairs each list of bare words with the score of all its words."""
    words = []
    for path in scored:
        if path.suffix.lower() == ".rules":
            listed = compile_rules(path, encoding).checked().program.words
            words += [ScoredWord(word, listing.score) for word, listing in listed.items()]
            continue
        found = read_scored_words(path, encoding)
        if min(word.score for word in found) >= 0 and len(scored) + len(plain) == 1:
            raise InputError(f"{path} has no score below 0. Negative words need one, since 0 means neutral.")
        words += found
    for path, score in plain:
        words += [ScoredWord(word, score) for word in normalize_all(read_words(path, encoding))]
    if not words:
        raise InputError("no labelled words were given: name a scored table, or --positive and --negative lists.")
    return words
