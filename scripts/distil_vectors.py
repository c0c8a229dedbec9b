"""Distil the pack's word vectors from the states that scripts/read_with_bert.py saved.

    python scripts/distil_vectors.py FOLDER lexicons/zh/vectors/vectors.npz

The axes change, so run scripts/fit_probe.py afterwards.
"""

import sys
import zlib
from pathlib import Path

import numpy as np
from probing import is_held_out, labels, vocabulary
from scipy import sparse

from lexc.runtime.building.vectors.general import HIGHEST_LEVEL

PRINCIPAL_AXES, NEAREST = 138, 3
# With levels this many standard deviations apart, sixteen of them lose the least of a normal variable.
STEP = 0.335
SENTIMENT_RIDGE, CHARACTER_RIDGE = 3000, 0.3
BLOCK = 2000


def read_states(folder: Path, listed: dict[str, float]) -> tuple[list[str], np.ndarray]:
    """Standardised, with the listed words first, so that two bytes can number them."""
    saved = [np.load(path) for path in sorted(folder.glob("*.npz"))]
    words = [word for file in saved for word in file["words"].tolist()]
    order = sorted(range(len(words)), key=lambda row: (words[row] not in listed, words[row]))
    states = np.concatenate([file["states"] for file in saved])[order].astype(np.float32)
    states -= states.mean(0)
    states /= states.std(0)
    return [words[row] for row in order], states


def reduced(words: list[str], states: np.ndarray, listed: dict[str, float]) -> np.ndarray:
    """The principal axes of the layers' mean, and two more for what those miss of side and of charge."""
    mean = states.mean(1)
    principal = mean @ np.linalg.eigh(mean.T @ mean)[1][:, : -PRINCIPAL_AXES - 1 : -1].copy()
    rows = [row for row, word in enumerate(words) if word in listed and not is_held_out(word)]
    positive, polar = labels([listed[words[row]] for row in rows])
    targets = np.stack([(2 * positive - 1) * polar, polar], 1)
    whole = states.reshape(len(words), -1)
    known = whole[rows] - whole[rows].mean(0)
    ridge = SENTIMENT_RIDGE * np.eye(known.shape[1], dtype=np.float32)
    sentiment = whole @ np.linalg.solve(known.T @ known + ridge, known.T @ targets)
    sentiment -= principal @ (principal.T @ sentiment / (principal**2).sum(0)[:, None])
    return np.hstack([principal, sentiment * np.median(principal.std(0)) / sentiment.std(0)])


def bound_characters(words: list[str], levels: np.ndarray, characters: list[str]) -> np.ndarray:
    """Two vectors a character, for first and for later, whose mean over a word comes closest to the word's."""
    columns = {character: 2 * number for number, character in enumerate(characters)}
    shares, rows, used = zip(
        *(
            (1 / len(word), row, columns[character] + (at > 0))
            for row, word in enumerate(words)
            for at, character in enumerate(word)
        ),
        strict=True,
    )
    design = sparse.csr_array((shares, (rows, used)), (len(words), 2 * len(characters)))
    # The ridge ties a character's two vectors together, so that a rare one borrows from the other.
    tie = sparse.kron(sparse.eye(len(characters)), np.array([[1, -0.8], [-0.8, 1]]))
    system = (design.T @ design + CHARACTER_RIDGE * tie).toarray().astype(np.float32)
    solved = np.linalg.solve(system, (design.T @ levels).astype(np.float32))
    return np.rint(solved).astype(np.int8).reshape(len(characters), 2, -1)


def nearest_listed(vectors: np.ndarray, count: int) -> np.ndarray:
    """For each word, the nearest others among the first `count`."""
    listed = vectors[:count] / np.linalg.norm(vectors[:count], axis=1, keepdims=True)
    nearest = np.zeros((len(vectors), NEAREST), np.uint16)
    for start in range(0, len(vectors), BLOCK):
        closeness = vectors[start : start + BLOCK] @ listed.T
        rows = np.arange(len(closeness))
        own = rows[start + rows < count]
        closeness[own, start + own] = -np.inf
        for rank in range(NEAREST):
            nearest[start + rows, rank] = best = closeness.argmax(1)
            closeness[rows, best] = -np.inf
    return nearest


def main() -> None:
    listed = vocabulary()
    words, states = read_states(Path(sys.argv[1]), listed)
    vectors = reduced(words, states, listed)
    step = STEP * vectors.std(0)
    codes = np.clip(np.rint(vectors / step + HIGHEST_LEVEL / 2), 0, HIGHEST_LEVEL).astype(np.uint8)
    characters = sorted(set("".join(words)))
    np.savez(
        sys.argv[2],
        words=np.frombuffer(zlib.compress("\n".join(words).encode(), 9), np.uint8),
        codes=16 * codes[:, ::2] + codes[:, 1::2],
        scales=step / 2,
        nearest=nearest_listed(vectors, sum(word in listed for word in words)),
        characters=np.array(list(map(ord, characters)), np.uint32),
        bound=bound_characters(words, 2.0 * codes - HIGHEST_LEVEL, characters),
    )


if __name__ == "__main__":
    main()
