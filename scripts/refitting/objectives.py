"""What each group of numbers is fitted to. Nothing here opens gold words or test texts."""

import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from lexc.runtime.building.build import Build
from lexc.runtime.building.cache import Cache
from lexc.runtime.engine.interpreter import Interpreter
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.files.reading.documents import Document, read_documents
from lexc.runtime.model.errors import InputError
from lexc.runtime.model.method import DEFAULT
from lexc.runtime.model.opinion import TextScore
from lexc.runtime.model.program import Program
from lexc.runtime.model.settings import Layout, Settings
from lexc.runtime.text.script import is_han
from refitting.figures import Figure, Floats, average, balanced_accuracy, correlation, f1, mean

Objective = Callable[[Program], dict[str, Figure]]
"""Gives named figures, whose sum is to be raised."""

SENTENCES = Path(__file__).resolve().parents[2] / "tests" / "fixtures" / "sentences.tsv"
_NEUTRAL_BAND = 0.1
_SIDES = {"1": 1.0, "0": -1.0}


class Labelled(NamedTuple):
    texts: list[str]
    labels: Floats

    def scores(self, score: Callable[[str], TextScore]) -> Floats:
        return np.array([score(text).score or 0.0 for text in self.texts])


def reading_texts(data: Path, most: int) -> Objective:
    """With no corpus: the sides of build texts, people's ratings if there are any, and our own sentences."""
    corpora = [_sided(path, _sample(path, most)) for path in _build_files(data)]
    ratings = [_rated(path, "label") for path in sorted(data.glob("ratings/*.tsv"))]
    sentences = _rated(SENTENCES, "side")

    def measure(program: Program) -> dict[str, Figure]:
        score = Interpreter(DEFAULT, program).scorer.score
        figures = {"accuracy": average([balanced_accuracy(texts.scores(score), texts.labels) for texts in corpora])}
        if ratings:
            figures["ratings"] = average([correlation(texts.scores(score), texts.labels) for texts in ratings])
        scores, sides = sentences.scores(score), sentences.labels
        return figures | {"sentences": mean(np.where(sides == 0, abs(scores) < _NEUTRAL_BAND, scores * sides > 0))}

    return measure


def weighing_words(pack: Program, most: int) -> Objective:
    """Takes up to a fifth of the vocabulary out of its lines, and has those words weighed."""
    held_out = sorted((word for word in pack.words if is_han(word) and _is_held_out(word)), key=_rank)[:most]
    scores = np.array([pack.words[word].score for word in held_out])
    sides, hidden = np.sign(scores) * (abs(scores) >= SENTIMENT_THRESHOLD), set(held_out)

    def measure(program: Program) -> dict[str, Figure]:
        listings = (replace(line, words=tuple(w for w in line.words if w not in hidden)) for line in program.listings)
        entries = map(Interpreter(DEFAULT, replace(program, listings=tuple(listings))).judge, held_out)
        found = np.sign([entry.score * (entry.kind == "sentiment") for entry in entries])
        return {
            "side F1": average([f1(found == side, sides == side) for side in (1, -1)]),
            "sentiment-or-neutral F1": average([f1(found != 0, sides != 0), f1(found == 0, sides == 0)]),
        }

    return measure


def building_on_corpora(data: Path, most: int, scratch: Path) -> Objective:
    """Builds on four fifths of each corpus's build texts, without and with their labels, and scores the rest."""
    splits = []
    for path in _build_files(data):
        documents = _sample(path, most)
        # Only a corpus that comes from a file is cached.
        kept = scratch / f"{path.stem}.jsonl"
        rows = ({"text": d.text, "label": d.label} for d in documents if not _is_held_out(d.text))
        kept.write_bytes(msgspec.json.Encoder().encode_lines(rows))
        splits.append((kept, _sided(path, (d for d in documents if _is_held_out(d.text)))))

    def accuracy(program: Program, kept: Path, held_out: Labelled, label_column: str | None) -> Figure:
        settings = Settings((kept,), text_column="text", label_column=label_column, corpus_only=True)
        lexicon = Build(settings, program, cache=Cache(kept.with_suffix(".cache"))).run()
        return balanced_accuracy(held_out.scores(lexicon.score), held_out.labels)

    return lambda program: {
        name: average([accuracy(program, *split, column) for split in splits])
        for name, column in (("no labels", None), ("with labels", "label"))
    }


def _build_files(data: Path) -> list[Path]:
    if not (paths := sorted(data.glob("corpora/*.build.tsv"))):
        raise InputError(f"{data} has no corpora/NAME.build.tsv. benchmarks/data.py describes the layout.")
    return paths


def _sample(path: Path, most: int) -> list[Document]:
    """The same texts, whatever their order in the file."""
    return sorted(read_documents([path], Layout("text", "label")), key=lambda d: (_rank(d.text), d.label))[:most]


def _sided(path: Path, documents: Iterable[Document]) -> Labelled:
    if not (sided := [document for document in documents if document.label in _SIDES]):
        raise InputError(f"{path} has too few texts with the label 1 or 0.")
    return Labelled([d.text for d in sided], np.array([_SIDES[d.label] for d in sided]))


def _rated(path: Path, column: str) -> Labelled:
    documents = [document for document in read_documents([path], Layout("text", column)) if document.label]
    try:
        return Labelled([d.text for d in documents], np.array([float(d.label) for d in documents]))
    except ValueError as error:
        raise InputError(f"{path}: the column {column} must hold numbers ({error}).") from error


def _rank(text: str) -> tuple[int, str]:
    return zlib.crc32(text.encode()), text


def _is_held_out(text: str) -> bool:
    return _rank(text)[0] % 5 == 0
