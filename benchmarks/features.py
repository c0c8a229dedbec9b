"""Every other feature, at a usual size and at ten times that: python benchmarks/features.py CORPUS...

Words are random strings of the corpora's characters, and texts are made by large_corpus.py. Needs psutil.
"""

import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import chdir
from pathlib import Path

import numpy as np
from data import print_table
from large_corpus import write_large_corpus
from speed import LEXC, once

import lexc
from lexc.runtime.text.script import is_han, normalize

DIMENSIONS = 300
Timing = tuple[str, str, str]


def prepare(scale: int, sources: list[Path]) -> list[str]:
    write_large_corpus(2_500_000 * scale, Path("corpus.txt"), sources)
    characters = sorted(set(filter(is_han, Path("corpus.txt").read_text("utf-8"))))
    chance = random.Random(0)
    words = list(dict.fromkeys(normalize("".join(chance.sample(characters, 2))) for _ in range(10_000 * scale)))
    Path("words.txt").write_text("\n".join(words), "utf-8")
    Path("scored.tsv").write_text("word\tscore\n" + "".join(f"{w}\t{chance.randint(-1, 1)}\n" for w in words), "utf-8")
    lines = (f"word {word} ~> {chance.randint(-9, 9) / 10}\n" for word in words)
    Path("pack.rules").write_text("import zh\n" + "".join(lines), "utf-8")
    Path("seeds.rules").write_text("import zh\ncategory food = 早餐 米饭 面包 咖啡 水果\n", "utf-8")
    seeds = [
        seed for name, members in lexc.build().program.lists.items() if name.endswith("_seeds") for seed in members
    ]
    rows = [*seeds, *words, *(f"w{number}" for number in range(90_000 * scale))]
    numbers = np.random.default_rng(0)
    with Path("vectors.bin").open("wb") as file:
        file.write(f"{len(rows)} {DIMENSIONS}\n".encode())
        file.writelines(f"{word} ".encode() + numbers.random(DIMENSIONS, np.float32).tobytes() for word in rows)
    once([*LEXC, "build", "corpus.txt", "--rules", "pack.rules"])
    return words


def timings(scale: int, sources: list[Path]) -> Iterator[Timing]:
    words = prepare(scale, sources)
    lexicon = lexc.load("lexicon.json")
    texts = Path("corpus.txt").read_text("utf-8").splitlines()
    tasks: list[tuple[str, Callable[[], object] | None]] = [
        ("morph --words words.txt", lambda: lexc.morph(words)),
        ("learn morphemes scored.tsv -o learned", None),
        ("check pack.rules", lambda: lexc.check("pack.rules")),
        ("build --rules pack.rules -o pack.json", lambda: lexc.build(rules="pack.rules", output="pack.json")),
        ("build --words words.txt -o words.tsv", lambda: lexc.build(words=words)),
        (
            "build --words words.txt --vectors vectors.bin -o words.tsv",
            lambda: lexc.build(words=words, vectors="vectors.bin"),
        ),
        ("build corpus.txt --no-cache -o corpus.tsv", lambda: lexc.build(texts)),
        ("score lexicon.json corpus.txt -o scores.csv", lambda: lexicon.score_many(texts)),
        ("opinions lexicon.json corpus.txt -o opinions.csv", lambda: lexicon.opinions_many(texts)),
        ("grow corpus.txt --rules seeds.rules --no-cache -o grown.csv", lambda: lexc.grow(texts, rules="seeds.rules")),
        ("export lexicon.json -o out.yaml", lambda: lexicon.save("out.yaml")),
        ("export lexicon.json -o out.xlsx", lambda: lexicon.save("out.xlsx")),
        ("report lexicon.json", None),
        ("review lexicon.json", None),
        ("suggest lexicon.json", None),
        ("diff lexicon.json pack.json", None),
    ]
    for arguments, call in tasks:
        seconds = once([*LEXC, *arguments.split()]).seconds
        started = time.perf_counter()
        if call:
            call()
        print(f"×{scale} {arguments}: {seconds:.1f} s", file=sys.stderr)
        yield f"`{arguments}`", f"{seconds:.1f}", f"{time.perf_counter() - started:.1f}" if call else ""


def main() -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sources = [Path(name).resolve() for name in sys.argv[1:]]
    results = []
    for scale in (1, 10):
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            results.append(list(timings(scale, sources)))
    header = ["command", "Python", "command, ×10", "Python, ×10"]
    print_table("Seconds", header, ([*usual, *large[1:]] for usual, large in zip(*results, strict=True)))


if __name__ == "__main__":
    main()
