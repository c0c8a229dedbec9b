"""Fine-tune bert-base-chinese on the core vocabulary, and write its labels for the rest of jieba's dictionary.

    python scripts/teach.py OUT.tsv        (needs torch, transformers and jieba)

`lexc learn morphemes` then fits the pack's morpheme weights to this table. Building a lexicon never needs it.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

from lexc.compiler.compilation import compile_rules
from lexc.runtime.rules.engine import SENTIMENT_THRESHOLD
from lexc.runtime.script import is_han, normalize

MODEL = "google-bert/bert-base-chinese"
PASSES, BATCH, FROZEN_LAYERS = 2, 96, 4
# Words this frequent were read when the vocabulary was labelled, so an unlisted one is neutral.
LABELLED_FREQUENCY = 20
NAME_TAGS = ("nr", "nrfg", "nrt", "ns", "nt", "nz")
TEACHER_WEIGHT = 0.3


class Teacher(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.ids = AutoTokenizer.from_pretrained(MODEL).get_vocab()
        self.bert = AutoModel.from_pretrained(MODEL)
        self.head = torch.nn.Linear(self.bert.config.hidden_size, 3)
        for part in (self.bert.embeddings, *self.bert.encoder.layer[:FROZEN_LAYERS]):
            part.requires_grad_(False)

    def forward(self, words: list[str]) -> torch.Tensor:
        """The logits of negative, neutral and positive, for words of one length."""
        rows = [[self.ids.get(token, self.ids["[UNK]"]) for token in ("[CLS]", *word, "[SEP]")] for word in words]
        return self.head(self.bert(torch.tensor(rows)).last_hidden_state.mean(1)).float()


def batches(words: Iterable[str], size: int) -> list[list[str]]:
    by_length = defaultdict(list)
    for word in words:
        by_length[len(word)].append(word)
    return [group[start : start + size] for group in by_length.values() for start in range(0, len(group), size)]


def target(score: float) -> list[float]:
    polar = 1.0 if abs(score) >= SENTIMENT_THRESHOLD else 0.3 if score else 0.0
    return [polar * (score < 0), 1 - polar, polar * (score > 0)]


def train(scores: dict[str, float]) -> Teacher:
    teacher = Teacher().train()
    steps = []
    for _ in range(PASSES):
        one_pass = batches(random.sample(sorted(scores), len(scores)), BATCH)
        steps += random.sample(one_pass, len(one_pass))
    groups = [{"params": [p for p in part.parameters() if p.requires_grad]} for part in (teacher.bert, teacher.head)]
    optimizer = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, [8e-5, 1e-3], len(steps), pct_start=0.1, anneal_strategy="linear"
    )
    for words in steps:
        with torch.autocast("cpu", torch.bfloat16):
            logits = teacher(words)
        torch.nn.functional.cross_entropy(logits, torch.tensor([target(scores[word]) for word in words])).backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return teacher.eval().bfloat16()


def main() -> None:
    random.seed(0)
    torch.manual_seed(0)
    vocabulary = compile_rules("lexicons/zh/vocabulary.rules").checked().program.words
    scores = {word: listing.score for word, listing in vocabulary.items() if is_han(word)}
    neutral, unread = [], []
    for word, frequency, tag in map(str.split, files("jieba").joinpath("dict.txt").read_text("utf-8").splitlines()):
        if word not in scores and 1 < len(word) <= 4 and is_han(word) and normalize(word) == word:
            if len(word) > 2 and tag in NAME_TAGS:
                continue
            if int(frequency) >= LABELLED_FREQUENCY:
                neutral.append(word)
            elif tag[0] in "abdilvz" or len(word) == 2 or (tag == "n" and int(frequency) > 3):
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
