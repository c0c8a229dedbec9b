"""List the words of the core vocabulary whose scores their vectors doubt most, for a person to read.

    python scripts/doubt_labels.py > doubts.tsv        (needs torch and jieba)

Each word is judged by a probe that was fitted without it. `chance` is what that probe gives to its listed side.
"""

import numpy as np
from probing import FOLDS, fit_probe, fold, labelled, vocabulary

from lexc.runtime.building.evidence.vectors import Probe
from lexc.runtime.building.vectors.general import general_vectors
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD
from lexc.runtime.model.evidence import sigmoid, sign
from lexc.workbench.evaluation import SIDES

MOST_CHANCE = 0.1


def main() -> None:
    vectors, listed, rows = general_vectors(), vocabulary(), []
    scores = labelled(vectors)
    for number in range(FOLDS):
        probe = Probe(fit_probe(vectors, {word: score for word, score in scores.items() if fold(word) != number}))
        words = [word for word in scores if fold(word) == number]
        log_odds = probe.log_odds(np.array([vectors.levels(word) for word in words]))
        for word, (positive, polar) in zip(words, sigmoid(log_odds, np.tanh).tolist(), strict=True):
            chances = {-1: polar * (1 - positive), 0: 1 - polar, 1: polar * positive}
            chance = chances[sign(scores[word]) * (abs(scores[word]) >= SENTIMENT_THRESHOLD)]
            rows.append((chance, word, SIDES[max(chances, key=chances.__getitem__)]))
    print("word\tscore\tchance\tlikeliest\tnearest")
    for chance, word, side in sorted(row for row in rows if row[0] < MOST_CHANCE):
        print(word, listed.get(word, ""), f"{chance:.4f}", side, " ".join(vectors.nearest(word)), sep="\t")


if __name__ == "__main__":
    main()
