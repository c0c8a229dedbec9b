"""The CSWP paper's comparison: python benchmarks/cswp.py DATA THESAURUS

See data.py for what DATA holds. The paper's thesaurus is HIT-CIR Cilin.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

import data
import rjieba
from data import Corpus, mean_f1, outcomes, print_table
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold
from sklearn.preprocessing import normalize

import lexc
from lexc.runtime.text.tags import ADJECTIVE_TAGS
from lexc.workbench.evaluation import Outcome, side_figures


def maximum_entropy(corpus: Corpus) -> list[Outcome]:
    """Ten folds, each trained on a tenth of the gold words as the paper trains on a tenth of its data.

    The features are a word's tag, its characters, and the words and tags beside it.
    """
    tagged = rjieba.tag("\n".join(corpus.texts))
    contexts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for before, (word, tag), after in zip(tagged, tagged[1:], tagged[2:], strict=False):
        if word in corpus.gold:
            contexts[word].update(
                [f"tag {tag}", *word, *(f"< {part}" for part in before), *(f"> {part}" for part in after)]
            )
    words = sorted(contexts)
    features, sides = (
        normalize(DictVectorizer().fit_transform([contexts[word] for word in words])),
        [int(corpus.gold[w]) for w in words],
    )
    found = []
    for rest, tenth in KFold(10, shuffle=True, random_state=0).split(words):
        model = LogisticRegression(C=10, class_weight="balanced").fit(features[tenth], [sides[i] for i in tenth])
        found += [
            Outcome(words[i], sides[i], float(side))
            for i, side in zip(rest, model.predict(features[rest]), strict=True)
        ]
    return found


def compare(corpus: Corpus, thesaurus: Path, folder: Path) -> dict[str, list[Outcome]]:
    chosen = lexc.build(corpus.texts, cache=folder, preset="cswp").provenance["seeds"]
    seeds = folder / "seeds.rules"
    seeds.write_text(
        "".join(f"list {side}_seeds = {' '.join(chosen[side])}\n" for side in ("positive", "negative")), "utf-8"
    )

    def built(**settings: object) -> list[Outcome]:
        return outcomes(lexc.build(corpus.texts, cache=folder, **settings), corpus.gold)

    return {
        "Embedding alone": built(preset="cswp", rules=seeds),
        "Maximum entropy": maximum_entropy(corpus),
        "CSWP without synonyms": built(preset="cswp"),
        "CSWP": built(preset="cswp", synonyms=thesaurus),
        "lexc's default": built(),
    }


def figures(found: list[Outcome]) -> list[float]:
    adjectives = [outcome for outcome in found if rjieba.tag(outcome.item)[0][1] in ADJECTIVE_TAGS]
    return [*side_figures(adjectives, 1)[:3], *side_figures(adjectives, -1)[:3], mean_f1(adjectives), mean_f1(found)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("thesaurus", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        results = [compare(corpus, arguments.thesaurus, Path(folder)) for corpus in data.corpora(arguments.data)]
    header = ["P+", "R+", "F1+", "P-", "R-", "F1-", "mean F1", "mean F1, all parts of speech"]
    rows = (
        [name, *map(fmean, zip(*(figures(result[name]) for result in results), strict=True))] for name in results[0]
    )
    print_table("Adjectives", header, rows)


if __name__ == "__main__":
    main()
