"""Fine-tune bert-base-chinese on the core vocabulary, and write its labels for the rest of jieba's dictionary.

    python scripts/teach.py OUT.tsv        (needs torch, transformers and jieba)

`lexc learn morphemes` then fits the pack's morpheme weights to this table. Building a lexicon never needs it.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import torch
from finetuning import WordBert, fine_tune
from probing import LABELLED_FREQUENCY, dictionary, vocabulary

from lexc.runtime.text.tags import NAME_TAGS
from lexc.workbench.learning.morphemes import polar_share

PASSES, BATCH, LAYERS, FROZEN_LAYERS = 2, 96, 12, 4
TEACHER_WEIGHT = 0.3


def batches(words: Iterable[str], size: int) -> list[list[str]]:
    by_length = defaultdict(list)
    for word in words:
        by_length[len(word)].append(word)
    return [group[start : start + size] for group in by_length.values() for start in range(0, len(group), size)]


def target(score: float) -> list[float]:
    polar = polar_share(score)
    return [polar * (score < 0), 1 - polar, polar * (score > 0)]


def train(scores: dict[str, float]) -> WordBert:
    teacher = WordBert(3, lambda states: states.mean(1), 1, LAYERS, FROZEN_LAYERS)
    steps = []
    for _ in range(PASSES):
        one_pass = batches(random.sample(sorted(scores), len(scores)), BATCH)
        steps += random.sample(one_pass, len(one_pass))
    return fine_tune(teacher, steps, lambda word: target(scores[word]), 8e-5)


def main() -> None:
    random.seed(0)
    torch.manual_seed(0)
    scores = vocabulary()
    neutral, unread = [], []
    for word, frequency, tag in dictionary():
        if word not in scores and 1 < len(word) <= 4:
            if len(word) > 2 and tag in (*NAME_TAGS, "nz"):
                continue
            if frequency >= LABELLED_FREQUENCY:
                neutral.append(word)
            elif tag[0] in "abdilvz" or len(word) == 2 or (tag == "n" and frequency > 3):
                unread.append(word)
    teacher = train(scores | dict.fromkeys(random.sample(neutral, len(neutral) // 2), 0.0))
    rows = ["word\tscore\tweight\n", *(f"{word}\t0\t1\n" for word in neutral)]
    with torch.inference_mode():
        for words in batches(unread, 512):
            for word, chances in zip(words, teacher(words).softmax(1).tolist(), strict=True):
                rows += [
                    f"{word}\t{s}\t{p * TEACHER_WEIGHT:.3f}\n"
                    for s, p in zip((-1, 0, 1), chances, strict=True)
                    if p > 0.02
                ]
    Path(sys.argv[1]).write_text("".join(rows), "utf-8")


if __name__ == "__main__":
    main()
