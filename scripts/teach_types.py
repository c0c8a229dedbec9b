"""Fine-tune bert-base-chinese on a typed word list, and write its estimates for the rest of jieba's dictionary.

    python scripts/teach_types.py TYPES.txt FOLDER        (needs torch, transformers and jieba)

FOLDER gets estimates.tsv, and characters.vec with the pretrained character vectors, which owe nothing to TYPES.txt.
`lexc learn types` takes them as --estimates and --vectors. Typing a word needs neither.
"""

import random
import sys
from pathlib import Path

import torch
from finetuning import WordBert, fine_tune

from lexc.runtime.engine.structure.analyser import is_typable
from lexc.runtime.model.type_model import COMPOUND_TYPES
from lexc.runtime.text.script import is_han
from lexc.workbench.learning.characters import jieba_dictionary
from lexc.workbench.learning.typed import typed_words

PASSES, BATCH, LAYERS, FROZEN_LAYERS = 3, 96, 9, 3
RAREST, DIMENSIONS = 4, 256
NAME_TAGS = ("nr", "nrfg", "nrt", "ns")


def character_vectors(teacher: WordBert) -> str:
    characters = sorted(filter(is_han, teacher.ids))
    rows = teacher.bert.embeddings.word_embeddings.weight[[teacher.ids[character] for character in characters]]
    rows = torch.nn.functional.normalize(rows - rows.mean(0))
    reduced = (rows @ torch.linalg.eigh(rows.T @ rows).eigenvectors[:, -DIMENSIONS:]).tolist()
    return "".join(f"{c} {' '.join(f'{x:.4f}' for x in row)}\n" for c, row in zip(characters, reduced, strict=True))


def train(teacher: WordBert, types: dict[str, str]) -> WordBert:
    stream = [word for _ in range(PASSES) for word in random.sample(sorted(types), len(types))]
    steps = [stream[start : start + BATCH] for start in range(0, len(stream), BATCH)]
    return fine_tune(teacher, steps, lambda word: COMPOUND_TYPES.index(types[word]), 1e-4)


def main() -> None:
    random.seed(0)
    torch.manual_seed(0)
    types = typed_words([Path(sys.argv[1])])
    teacher = WordBert(len(COMPOUND_TYPES), lambda states: states[:, 1:3].flatten(1), 2, LAYERS, FROZEN_LAYERS)
    folder = Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "characters.vec").write_text(character_vectors(teacher), "utf-8")
    teacher = train(teacher, types)
    unread = [
        word
        for word, (frequency, tag) in sorted(jieba_dictionary().items())
        if is_typable(word) and word not in types and frequency >= RAREST and tag not in NAME_TAGS
        if all(character in teacher.ids for character in word)
    ]
    rows = ["word\ttype\tprobability\n"]
    with torch.inference_mode():
        for start in range(0, len(unread), 512):
            words = unread[start : start + 512]
            for word, chances in zip(words, teacher(words).softmax(1).tolist(), strict=True):
                rows += [f"{word}\t{t}\t{p:.3f}\n" for t, p in zip(COMPOUND_TYPES, chances, strict=True) if p > 0.01]
    (folder / "estimates.tsv").write_text("".join(rows), "utf-8")


if __name__ == "__main__":
    main()
