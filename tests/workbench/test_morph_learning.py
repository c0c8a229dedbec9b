import json
from pathlib import Path

import pytest

import lexc
from lexc.morphology import morph
from lexc.workbench.learning import characters
from lexc.workbench.learning.characters import Headword, Resources, describe, thesaurus_classes
from lexc.workbench.learning.typed import typed_words
from lexc.workbench.learning.types import cross_validate, score

# Deliberately not the real types, so that only the new model can give them.
TYPES = {a + b: "els" for a in "红黄蓝绿" for b in "花布纸灯"} | {
    a + b: "nsubj" for a in "买卖洗修" for b in "车鞋碗表"
}
LINES = "".join(f"{word} {name}\n" for word, name in TYPES.items() if word not in ("红花", "买车"))


@pytest.fixture(autouse=True)
def small_dictionary(monkeypatch):
    monkeypatch.setattr(characters, "jieba_dictionary", lambda: {"红花": Headword(50, "n"), "买": Headword(9, "v")})


def test_a_learned_model_generalises_and_plugs_in(run, write):
    report = run("learn", "types", write("typed.txt", LINES), "--folds", 2, "-o", "model.json").stdout
    assert float(dict(line.split("\t") for line in report.splitlines())["accuracy"]) > 0.9
    assert [row.type for row in morph(["紅花", "买车", "天天"], model="model.json")] == ["els", "nsubj", "dup"]
    rules = write("my.rules", 'import zh.derived\ntypes from "model.json"\nshape odd: $x $y -> 0.5 when els')
    assert lexc.build(rules=rules, words=["红花"])["红花"].score == 0.5
    first = Path("model.json").read_bytes()
    assert "--force" in run("learn", "types", "typed.txt", "-o", "model.json", status=1).stderr
    run("learn", "types", "typed.txt", "--folds", 0, "-o", "model.json", "--force")
    assert Path("model.json").read_bytes() == first


def test_estimates_and_vectors_teach_but_are_not_listed(run, write):
    write(
        "guess.tsv", "word\ttype\tprobability\n" + "".join(f"猫{c}\tnsubj\t0.9\n猫{c}\tels\t0.1\n" for c in "花布纸灯")
    )
    write("my.vec", "猫 1 0\n红 0 1\n")
    flags = ["--estimates", "guess.tsv", "--vectors", "my.vec", "--folds", 0, "-o", "model.json"]
    run("learn", "types", write("typed.txt", LINES), *flags)
    row = morph("猫布", model="model.json")
    assert row.type == "nsubj" and row.probability < 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "# comment\nvobj 開幕\nconj 男女\ndup 天天\n"),
        ("a.txt", "word\ttype\n開幕\tvobj\n男女\tconj\n"),
        ("a.csv", "type,word\nVOBJ,開幕\nconj,男女\n,平台\n"),
        ("a.json", json.dumps([{"id": 1, "word": "開幕", "type": "vobj"}, {"word": "男女", "type": "conj"}])),
    ],
)
def test_formats(write, name, content):
    assert typed_words([write(name, content)]) == {"开幕": "vobj", "男女": "conj"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("vobj 开幕\nverb 打开\n", "line 2: verb is not a type"),
        ("vobj 开幕式\n", "not a word of two"),
        ("开幕\n", "expected a type"),
        ("vobj 开幕\n", "at least two types"),
        ("# nothing\n", "no typed compounds"),
    ],
)
def test_bad_lists(run, write, content, message):
    assert message in run("learn", "types", write("a.txt", content), "--folds", 0, "-o", "m.json", status=1).stderr
    assert not Path("m.json").exists()


def test_cross_validation_holds_each_word_out_once():
    asked = []

    def classify(types, words):
        assert set(types) == set(TYPES) - set(words)
        asked.extend(words)
        return ["els"] * len(words)

    assert cross_validate(TYPES, classify, 4).accuracy == 0.5
    assert sorted(asked) == sorted(TYPES)


def test_weighted_and_mean_f():
    scores = score({"a": "conj", "b": "conj", "c": "conj", "d": "els"}, dict.fromkeys("abcd", "conj"))
    assert scores[1:] == pytest.approx((0.75 * 6 / 7, 3 / 7, 0.75))


def test_features(write):
    classes = thesaurus_classes(write("cilin.txt", "Be05B01= 江 河\n"))
    dictionary = {"河": Headword(9, "n"), "河流": Headword(9, "n"), "过河": Headword(9, "v")}
    (river,) = describe("河", Resources(dictionary, classes))
    wanted = {"tone 1 2", "syllable he", "radical 85", "alone n", "first of 2 n", "last of 2 v", "class 2 b/e/05"}
    assert wanted <= river.keys()
