"""Gathers labelled words from rule files, scored tables and plain lists."""

from collections.abc import Sequence
from pathlib import Path

from lexc.compiler.compilation import compile_rules
from lexc.runtime.files.reading.scored import STRUCTURED, ScoredWord, read_list, read_scored_words
from lexc.runtime.files.reading.sheet_choice import ScoresNeededError, SheetNeededError
from lexc.runtime.files.reading.text import extension
from lexc.runtime.model.errors import InputError


def labelled_words(
    scored: Sequence[Path], plain: Sequence[tuple[Path, float]], encoding: str | None, sheets: Sequence[str] = ()
) -> list[ScoredWord]:
    """`plain` pairs each list of bare words with the score of all its words."""
    try:
        return _gathered(scored, plain, encoding, sheets)
    except SheetNeededError as error:
        raise InputError(f"{error} Name one with --sheet.") from error
    except ScoresNeededError as error:
        raise InputError(f"{error} Name it with --positive, --negative or --neutral.") from error


def _gathered(
    scored: Sequence[Path], plain: Sequence[tuple[Path, float]], encoding: str | None, sheets: Sequence[str]
) -> list[ScoredWord]:
    words = []
    for path in scored:
        if path.suffix.lower() == ".rules":
            listed = compile_rules(path, encoding).checked().program.words
            words += [ScoredWord(word, listing.score) for word, listing in listed.items()]
            continue
        found = read_scored_words(path, encoding, sheets if extension(path) in STRUCTURED else ())
        if min(word.score for word in found) >= 0 and len(scored) + len(plain) == 1:
            raise InputError(f"{path} has no score below 0. Negative words need one, since 0 means neutral.")
        words += found
    for path, score in plain:
        listed_words = read_list(path, encoding, sheets if extension(path) in STRUCTURED else (), score).words
        if min((word.score for word in listed_words), default=0) < 0 < max(word.score for word in listed_words):
            raise InputError(f"{path} scores words on both sides. Name it without --positive, --negative or --neutral.")
        words += [ScoredWord(word, score) for word in dict.fromkeys(row.word for row in listed_words)]
    if not words:
        raise InputError("no labelled words were given: name a scored table, or --positive and --negative lists.")
    return words
