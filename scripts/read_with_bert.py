"""Have bert-base-chinese read the core vocabulary and jieba's commoner words, each word alone, and save its states.

    python scripts/read_with_bert.py FOLDER        (needs torch, transformers and jieba)

It takes a quarter of an hour on one core. A second run reads only the words that FOLDER lacks.
scripts/distil_vectors.py makes the pack's word vectors from FOLDER.
"""

import sys
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from finetuning import MODEL
from probing import dictionary, vocabulary
from transformers import AutoModel, AutoTokenizer

from lexc.runtime.building.vectors.general import LONGEST
from lexc.runtime.text.tags import NAME_TAGS

LEAST_WORTH = 3
# Later layers tell less of a word's sentiment, and so does the model once it is quantized.
LAYERS = (4, 8)
BATCH, WORDS_A_FILE = 128, 5000


def worth(word: str, frequency: int, tag: str) -> float:
    """The dictionary is full of names and numbers, and a long noun is usually the sum of its parts."""
    if len(word) > 2 and tag in (*NAME_TAGS, "m", "mq"):
        return frequency / 40
    if len(word) > 2 and tag in ("n", "nz"):
        return frequency / 5
    return frequency * (0.9 if tag[0] == "n" else 1)


def chosen_words(characters: set[str]) -> list[str]:
    common = (word for word, frequency, tag in dictionary() if worth(word, frequency, tag) >= LEAST_WORTH)
    words = {*vocabulary(), *common}
    return sorted(word for word in words if len(word) <= LONGEST and characters.issuperset(word))


def states(model: torch.nn.Module, ids: dict[str, int], words: list[str]) -> torch.Tensor:
    """The mean state of each word's characters. The words are in order of length."""
    found = []
    for _, group in groupby(words, len):
        rows = torch.tensor([[ids[token] for token in ("[CLS]", *word, "[SEP]")] for word in group])
        for batch in rows.split(BATCH):
            layers = model(batch, output_hidden_states=True).hidden_states
            found.append(torch.stack([layers[layer][:, 1:-1].mean(1) for layer in LAYERS], 1))
    return torch.cat(found)


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    torch.set_num_threads(1)
    ids = AutoTokenizer.from_pretrained(MODEL).get_vocab()
    model = AutoModel.from_pretrained(MODEL, num_hidden_layers=max(LAYERS)).eval()
    saved = list(folder.glob("*.npz"))
    done = {word for path in saved for word in np.load(path)["words"].tolist()}
    wanted = [word for word in chosen_words(set(ids)) if word not in done]
    for number, start in enumerate(range(0, len(wanted), WORDS_A_FILE), len(saved)):
        words = sorted(wanted[start : start + WORDS_A_FILE], key=len)
        with torch.inference_mode():
            np.savez(folder / f"{number:03}.npz", words=words, states=states(model, ids, words).half().numpy())


if __name__ == "__main__":
    main()
