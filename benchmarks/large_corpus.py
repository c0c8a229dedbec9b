"""Makes a large corpus from real clauses: python benchmarks/large_corpus.py MEGABYTES OUT.txt CORPUS...

Each text is a random run of the corpora's clauses. One clause in eight gains a made-up word from a
heavy-tailed supply, so that the vocabulary keeps growing as a real one does.
"""

import re
import sys
from pathlib import Path

import numpy as np

from lexc.runtime.files.reading.documents import read_documents
from lexc.runtime.model.settings import Layout
from lexc.runtime.text.script import is_han

CLAUSES_A_TEXT, TEXTS_A_BATCH = 8, 5000


def write_large_corpus(size: int, out: Path, sources: list[Path]) -> None:
    texts = [document.text for document in read_documents(sources, Layout())]
    clauses = np.array(
        [clause for text in texts for clause in re.findall(r"[^，。！？\s]{2,}[，。！？]", text)], object
    )
    characters = sorted(set(filter(is_han, "".join(texts))))
    random = np.random.default_rng(0)

    def made_up(rank: int) -> str:
        mixed = rank * 2654435761
        return "".join(characters[mixed // len(characters) ** place % len(characters)] for place in range(2 + rank % 2))

    with out.open("wb") as file:
        while file.tell() < size:
            batch = random.choice(clauses, (TEXTS_A_BATCH, CLAUSES_A_TEXT))
            batch[:, 1] = [
                made_up(rank) + c
                for rank, c in zip(random.zipf(1.15, TEXTS_A_BATCH).tolist(), batch[:, 1], strict=True)
            ]
            file.write("".join("".join(row) + "\n" for row in batch.tolist()).encode())


if __name__ == "__main__":
    write_large_corpus(int(float(sys.argv[1]) * 1e6), Path(sys.argv[2]), [Path(name) for name in sys.argv[3:]])
