"""The data that the quality benchmarks read, and the figures that they share.

DATA/corpora/NAME.build.tsv and NAME.test.tsv have the columns `label` (1, 0 or empty) and `text`.
DATA/gold/polarity.tsv has `word` and `polarity` (1, -1 or 0), and DATA/gold/valence.tsv `word` and `valence`.
DATA/sides/NAME.tsv has `label` (1, 0 or -1) and `text`, and DATA/ratings/NAME.tsv has a rating as its `label`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean

import rjieba

import lexc
from lexc.runtime.files.reading.documents import Document, read_documents
from lexc.runtime.files.reading.scored import read_scored_words
from lexc.runtime.model.settings import Layout
from lexc.workbench.evaluation import Outcome, balanced_accuracy, side_figures

LAYOUT = Layout("text", "label")


@dataclass
class Corpus:
    name: str
    build: list[Document]
    test: list[Document]
    polarity: Mapping[str, float]

    @property
    def texts(self) -> list[str]:
        return [document.text for document in self.build]

    @cached_property
    def gold(self) -> dict[str, float]:
        """The gold words that occur three times or more."""
        counts = Counter(rjieba.cut("\n".join(self.texts)))
        return {word: side for word, side in self.polarity.items() if counts[word] >= 3}

    def accuracy(self, score: Callable[[str], float | None]) -> float:
        return balanced_accuracy([Outcome("", 2 * int(d.label) - 1, score(d.text) or 0) for d in self.test if d.label])


def gold(data: Path, name: str) -> dict[str, float]:
    return {scored.word: scored.score for scored in read_scored_words(data / "gold" / f"{name}.tsv")}


def corpora(data: Path) -> list[Corpus]:
    polarity = gold(data, "polarity")
    names = sorted(path.name.split(".")[0] for path in data.glob("corpora/*.build.tsv"))
    return [
        Corpus(
            name,
            *(list(read_documents([data / "corpora" / f"{name}.{part}.tsv"], LAYOUT)) for part in ("build", "test")),
            polarity,
        )
        for name in names
    ]


def outcomes(lexicon: Mapping[str, lexc.Entry], truth: Mapping[str, float]) -> list[Outcome]:
    """Only entries of kind `sentiment` take a side."""
    entries = {word: lexicon.get(word) for word in truth}
    return [Outcome(w, int(truth[w]), e.score if e and e.kind == "sentiment" else 0) for w, e in entries.items()]


def mean_f1(found: list[Outcome]) -> float:
    return fmean(side_figures(found, side).f1 for side in (1, -1))


def print_table(title: str, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """As Markdown, a row at a time."""
    header = list(header)
    print(f"\n| {' | '.join([title, *header])} |\n|{'---|' * (len(header) + 1)}")
    for row in rows:
        cells = (f"{cell:.3f}".removeprefix("0") if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
