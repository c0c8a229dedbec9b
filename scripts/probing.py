"""What the scripts around the word vectors share: the labelled words, and fitting a probe to them."""

import zlib
from collections.abc import Iterator, Sequence
from importlib.resources import files

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits as loss

from lexc.compiler.compilation import compile_rules
from lexc.runtime.building.vectors.general import GeneralVectors
from lexc.runtime.engine.weighing.mild import mild_strength
from lexc.runtime.text.script import is_han, normalize
from lexc.workbench.learning.morphemes import polar_share

# Words this frequent were read when the vocabulary was labelled, so an unlisted one is neutral.
LABELLED_FREQUENCY = 20
FOLDS = 6
# How many folds of the rarer unlisted words count as neutral, by length. Rare idioms usually take a side.
RARE_NEUTRAL_FOLDS = {2: 2, 3: FOLDS}
UNITS, PASSES, BATCH, RATE, DECAY = 384, 16, 256, 5e-3, 0.05
INPUT_DROPOUT, UNIT_DROPOUT = 0.1, 0.3


def vocabulary() -> dict[str, float]:
    """With the mild words at their full strength."""
    program = compile_rules("lexicons/zh/vocabulary.rules").checked().program
    return {word: mild_strength(word, program) or line.score for word, line in program.words.items() if is_han(word)}


def dictionary() -> Iterator[tuple[str, int, str]]:
    """jieba's Chinese words in their normal spelling, each with its frequency and tag."""
    for word, frequency, tag in map(str.split, files("jieba").joinpath("dict.txt").read_text("utf-8").splitlines()):
        if is_han(word) and normalize(word) == word:
            yield word, int(frequency), tag


def labelled(vectors: GeneralVectors) -> dict[str, float]:
    """Rare words were listed for their sentiment, so some unlisted ones must show that rarity itself is none."""
    neutral = {
        word: 0.0
        for word, frequency, _ in dictionary()
        if len(word) > 1 and (frequency >= LABELLED_FREQUENCY or fold(word) < RARE_NEUTRAL_FOLDS.get(len(word), 0))
    }
    return {word: score for word, score in (neutral | vocabulary()).items() if word in vectors}


def fold(word: str) -> int:
    return zlib.crc32(word.encode()) % FOLDS


def is_held_out(word: str) -> bool:
    """These words had no part in choosing the vectors' axes, so a probe can be measured on them."""
    return fold(word) == 0


def labels(scores: Sequence[float]) -> tuple[np.ndarray, np.ndarray]:
    """Whether each score is positive, and how far it takes a side."""
    return (np.array(scores) > 0).astype(np.float32), np.array(list(map(polar_share, scores)), np.float32)


def fit_probe(vectors: GeneralVectors, scores: dict[str, float]) -> dict[str, np.ndarray]:
    """The arrays of a `Probe`."""
    torch.manual_seed(0)
    torch.set_num_threads(1)
    levels = np.array([vectors.levels(word) for word in scores], np.float32)
    # The earlier axes say more, and start with more weight.
    spread = vectors.scales / (levels * vectors.scales).std()
    inputs = torch.tensor(levels * spread)
    positive, polar = map(torch.tensor, labels(list(scores.values())))
    hidden, output = torch.nn.Linear(inputs.shape[1], UNITS), torch.nn.Linear(UNITS, 2)
    network = torch.nn.Sequential(
        torch.nn.Dropout(INPUT_DROPOUT), hidden, torch.nn.ReLU(), torch.nn.Dropout(UNIT_DROPOUT), output
    )
    batches = [rows for _ in range(PASSES) for rows in torch.randperm(len(inputs)).split(BATCH)]
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, len(batches))
    for rows in batches:
        direction, charge = network(inputs[rows]).T
        (loss(direction, positive[rows], polar[rows]) + loss(charge, polar[rows])).backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    first, first_bias, second, second_bias = (weights.detach().numpy().T for weights in network.parameters())
    first = first * spread[:, None]
    first_unit, second_unit = np.abs(first).max() / 127, np.abs(second).max() / 127
    return {
        "hidden": np.rint(first / first_unit).astype(np.int8),
        "hidden_bias": np.rint(first_bias / first_unit).astype(np.int32),
        "output": np.rint(second / second_unit).astype(np.int8),
        "output_bias": np.rint(second_bias / (first_unit * second_unit)).astype(np.int32),
        "scale": np.array(first_unit * second_unit),
    }
