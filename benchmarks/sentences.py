"""What the sentence rules add, and how strength and neutrality are read: python benchmarks/sentences.py DATA

See data.py for what DATA holds.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from statistics import correlation, fmean
from typing import Any

import data
from data import Corpus, print_table
from msgspec.structs import replace

import lexc
from lexc.compiler.compilation import compile_rules
from lexc.runtime.building.build import Build
from lexc.runtime.files.reading.documents import Document, read_documents
from lexc.runtime.model.settings import Settings
from lexc.workbench.evaluation import Outcome, side_figures

ZH = compile_rules("zh").checked().program
KEPT_RULES = {
    "All rules": ("split", "phrase", "clause"),
    "No clause rules": ("split", "phrase"),
    "No sentence rules": (),
}
POLARITIES = {"positive": 1, "negative": -1, "neutral": 0, None: 0}


def labelled_sets(folder: Path) -> dict[str, list[Document]]:
    return {path.stem: list(read_documents([path], data.LAYOUT)) for path in sorted(folder.glob("*.tsv"))}


def rule_rows(corpora: list[Corpus], ratings: dict[str, list[Document]]) -> Iterator[list[Any]]:
    for name, kinds in KEPT_RULES.items():
        rules = tuple(rule for rule in ZH.sentence_rules if rule.kind in kinds)
        lexicon = Build(Settings(), replace(ZH, sentence_rules=rules)).run()

        def score(text: str, lexicon: lexc.Lexicon = lexicon) -> float:
            return lexicon.score(text).score or 0

        accuracies = [corpus.accuracy(score) for corpus in corpora]
        agreements = [
            correlation([score(d.text) for d in rated], [float(d.label) for d in rated]) for rated in ratings.values()
        ]
        yield [name, *accuracies, fmean(accuracies), *agreements]


def three_way_f1(lexicon: lexc.Lexicon, documents: list[Document]) -> float:
    found = [Outcome("", int(d.label), POLARITIES[lexicon.score(d.text).polarity]) for d in documents]
    return fmean(side_figures(found, side).f1 for side in {outcome.truth for outcome in found})


def side_rows(sets: dict[str, list[Document]]) -> Iterator[list[Any]]:
    general = lexc.build()
    for name in ("No corpus", "Built on the texts, without labels"):
        figures = [
            three_way_f1(general if name == "No corpus" else lexc.build([d.text for d in documents]), documents)
            for documents in sets.values()
        ]
        yield [name, *figures, fmean(figures)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data
    corpora, ratings, sides = data.corpora(folder), labelled_sets(folder / "ratings"), labelled_sets(folder / "sides")
    header = [*(corpus.name for corpus in corpora), "mean", *(f"r, {name}" for name in ratings)]
    print_table("No corpus", header, rule_rows(corpora, ratings))
    print_table("Three-way F1", [*sides, "mean"], side_rows(sides))


if __name__ == "__main__":
    main()
