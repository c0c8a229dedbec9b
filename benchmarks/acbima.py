"""Table 5 of the ACBiMA paper (Huang, Chen and Kong 2015), and the accuracy of the default pack's types.

    python benchmarks/acbima.py acbima-corpus-1.0.json [--thesaurus cilin.txt] [--vectors characters.vec]

With no corpus it measures only the derived shapes. It needs the `learn` extra.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from data import print_table
from scipy.sparse import hstack
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import BernoulliNB
from sklearn.svm import LinearSVC

from lexc.compiler.sources import PACKS
from lexc.morphology import morph
from lexc.workbench.learning.characters import Headword, Resources, jieba_dictionary, thesaurus_classes
from lexc.workbench.learning.typed import typed_words
from lexc.workbench.learning.types import Classifier, Scores, TypeLearner, cross_validate, score

COLUMNS = ("nsubj", "v-head", "a-head", "n-head", "vprt", "vobj", "conj", "els")
FOLDS = 10
OWN_LIST = PACKS / "zh" / "structure" / "types.txt"
DERIVED_SAMPLE = PACKS / "zh" / "structure" / "derived-sample.txt"


def tabular(tags: Mapping[str, str]) -> Classifier:
    """The commonest type of each pair of tags. With no tags, it is the majority baseline."""

    def classify(types: Mapping[str, str], words: Sequence[str]) -> list[str]:
        table: dict[tuple[str | None, ...], Counter[str]] = defaultdict(Counter)
        for word, name in types.items():
            table[tuple(map(tags.get, word))][name] += 1
        overall = Counter(types.values())
        return [table.get(tuple(map(tags.get, word)), overall).most_common(1)[0][0] for word in words]

    return classify


def tags_in_words(dictionary: Mapping[str, Headword]) -> dict[str, str]:
    """The commonest part of speech of the two-character words that hold each character."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for word, (frequency, tag) in dictionary.items():
        for character in word if len(word) == 2 else "":
            counts[character][tag] += frequency
    return {character: tags.most_common(1)[0][0] for character, tags in counts.items()}


def with_features(estimator: Any, learner: TypeLearner) -> Classifier:
    """A scikit-learn classifier on the network's own features, less the pretrained vectors."""

    def classify(types: Mapping[str, str], words: Sequence[str]) -> list[str]:
        inputs, _ = learner.inputs([*types, *words])
        rows = hstack([inputs.sparse[inputs.pairs[:, 0]], inputs.sparse[inputs.pairs[:, 1]], inputs.words]).tocsr()
        return list(estimator.fit(rows[: len(types)], list(types.values())).predict(rows[len(types) :]))

    return classify


def row(name: str, scores: Scores) -> list[object]:
    return [name, *(scores.by_type.get(column, 0.0) for column in COLUMNS), *scores[1:]]


def derived_precision(dictionary: Mapping[str, Headword]) -> None:
    lines = [line.split() for line in DERIVED_SAMPLE.read_text("utf-8").splitlines() if not line.startswith("#")]
    labels = {word: name for name, *words in lines for word in words}
    right = {found.word: found.type == labels[found.word] for found in morph(labels) if found.rule}
    weighted = sum(dictionary[w].frequency for w in right if right[w]) / sum(dictionary[w].frequency for w in right)
    print(f"Derived shapes: {sum(right.values())} of {len(right)} right; weighted by frequency, {weighted:.3f}")


def rows(corpus: Mapping[str, str], dictionary: Mapping[str, Headword], learner: TypeLearner) -> Iterator[list[object]]:
    own = typed_words([OWN_LIST])
    shipped = {found.word: found.type for found in morph(corpus)}
    for name, listed in (("outside", False), ("inside", True)):
        part = {word: given for word, given in shipped.items() if (word in own) == listed}
        yield row(f"Default pack, {len(part):,} words {name} its list", score(corpus, part))
    for name, classify in {
        "Majority": tabular({}),
        "Tabular (tag alone)": tabular({word: tag for word, (_, tag) in dictionary.items() if len(word) == 1}),
        "Tabular (tag in words)": tabular(tags_in_words(dictionary)),
        "Naive Bayes": with_features(BernoulliNB(binarize=0.25), learner),
        "Random forest": with_features(RandomForestClassifier(100, random_state=0), learner),
        "SVM (linear)": with_features(LinearSVC(C=0.03, random_state=0), learner),
        "lexc": learner.classify,
    }.items():
        yield row(name, cross_validate(corpus, classify, FOLDS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, nargs="?")
    parser.add_argument("--thesaurus", type=Path)
    parser.add_argument("--vectors", type=Path)
    arguments = parser.parse_args()
    dictionary = jieba_dictionary()
    derived_precision(dictionary)
    if not arguments.corpus:
        return
    corpus = typed_words([arguments.corpus])
    classes = thesaurus_classes(arguments.thesaurus) if arguments.thesaurus else {}
    learner = TypeLearner(corpus, Resources(dictionary, classes), arguments.vectors)
    print_table("Approach", [*COLUMNS, "Weighted F", "Mean F", "Accuracy"], rows(corpus, dictionary, learner))


if __name__ == "__main__":
    main()
