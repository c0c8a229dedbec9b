import shutil

import pytest

import lexc
from lexc.compiler.compilation import compile_rules
from lexc.compiler.sources import PACKS
from lexc.runtime.text.script import normalize

FOLDERS = ("zh/vocabulary", "zh/learned", "cswp")
TABLES = [PACKS / "zh/characters.tsv", *(path for name in FOLDERS for path in sorted((PACKS / name).glob("*.tsv")))]


@pytest.mark.parametrize("path", TABLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_table_is_sorted_and_has_each_word_once_as_lexc_spells_it(path):
    header, *rows = (line.split("\t") for line in path.read_text("utf-8").splitlines() if not line.startswith("#"))
    words = [word for word, _ in rows]
    assert header in (["word", "score"], ["word", "weight"])
    assert words == sorted(set(words))
    assert [word for word in words if normalize(word).strip() != word] == []


def test_a_listed_word_is_traced_to_its_row(general, run):
    general.save("general.json")
    name, line = lexc.load("general.json")["干净"].evidence[0].place.split(":")
    assert (PACKS / name).read_text("utf-8").splitlines()[int(line) - 1].startswith("干净\t")
    assert f"{name}:{line}" in run("explain", "general.json", "干净").stdout


@pytest.mark.parametrize("name", ["vocabulary/emoticons", "vocabulary/slang", "learned/morphemes"])
def test_a_copy_of_a_table_reads_as_the_original(tmp_path, name):
    shutil.copytree(PACKS / "zh", tmp_path / "copy")
    copy, original = (compile_rules(zh / f"{name}.rules").checked().program for zh in (tmp_path / "copy", PACKS / "zh"))
    assert copy.lists == original.lists
    assert [(s.words, s.score, s.lines) for s in copy.listings] == [
        (s.words, s.score, s.lines) for s in original.listings
    ]
