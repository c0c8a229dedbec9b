"""The morphological types of words, for the Python interface and `lexc morph`."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, overload

from lexc.runtime.files.reading.values import as_word, as_words, is_many
from lexc.runtime.text.script import is_han, normalize_all

if TYPE_CHECKING:
    from lexc.runtime.engine.structure.analyser import Analyser, Analysis

_Path = str | os.PathLike[str] | None
_DEFAULT_PACK = "zh.derived"


class Morphology(NamedTuple):
    word: str
    """As it was given."""
    type: str
    """One of ACBiMA's thirteen types, or `none`."""
    probability: float | None
    """1 where the type is stated and not estimated; None where there is no type."""
    rule: str = ""
    """The shape that makes it a derived word, with its file and line."""
    note: str = ""


@overload
def morph(words: str, *, rules: _Path = None, model: _Path = None) -> Morphology: ...  # type: ignore[overload-overlap]
@overload
def morph(words: Iterable[str], *, rules: _Path = None, model: _Path = None) -> list[Morphology]: ...
def morph(words: str | Iterable[str], *, rules: _Path = None, model: _Path = None) -> Morphology | list[Morphology]:
    """The type of one word, or a row for each of many, in either script.

    `rules` is a rule file whose shapes and model take the place of the default pack's. `model` is a file from
    `lexc learn types`.
    """
    if rules is None and model is None:
        analyser = _default_analyser()
    else:
        analyser, _ = open_analyser(Path(rules) if rules else None, Path(model) if model else None)
    if not is_many(words):
        return analyse([as_word(words)], analyser)[0]
    return analyse(as_words(words, "morph"), analyser)


def open_analyser(
    rules: Path | None, model: Path | None, encoding: str | None = None
) -> tuple["Analyser", tuple[Path, ...]]:
    """With the files that went into it."""
    from msgspec.structs import replace

    from lexc.compiler.compilation import compile_rules
    from lexc.compiler.sources import pack_path
    from lexc.runtime.engine.words.engine import Engine
    from lexc.runtime.files.reading.text import read_lines
    from lexc.runtime.model.type_model import decode_model

    compilation = compile_rules(rules or pack_path(_DEFAULT_PACK), encoding).checked()
    program = compilation.program
    if model:
        program = replace(program, types=decode_model("".join(read_lines(model, "utf-8")), str(model)))
    return Engine(program).analyser, (*compilation.paths, *([model] if model else []))


def analyse(words: Iterable[str], analyser: "Analyser") -> list[Morphology]:
    given = list(words)
    normal = normalize_all(word.strip() for word in given)
    found = analyser.analyse(normal)
    return [_row(word, form, found.get(form)) for word, form in zip(given, normal, strict=True)]


@cache
def _default_analyser() -> "Analyser":
    return open_analyser(None, None)[0]


def _row(word: str, form: str, analysis: "Analysis | None") -> Morphology:
    if analysis is None:
        return Morphology(word, "none", None, note=_why_untyped(form))
    if shape := analysis.shape:
        return Morphology(word, analysis.type, 1.0, f"{shape.text} ({shape.place})")
    if analysis.probability is None:
        return Morphology(word, analysis.type, 1.0, note="in the model's word list")
    return Morphology(word, analysis.type, round(analysis.probability, 3))


def _why_untyped(form: str) -> str:
    if form and not is_han(form):
        return "not in Chinese characters"
    return "not two characters long" if len(form) != 2 else "the rules have no type model; import zh.derived"
