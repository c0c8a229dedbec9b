"""The pack zh.emotions."""

from collections import Counter
from pathlib import Path

import pytest

import lexc
from lexc.compiler.compilation import compile_rules
from lexc.compiler.sources import PACKS
from lexc.runtime.text.script import normalize

_, _, *CASES = (Path(__file__).parent.parent / "fixtures" / "emotions.tsv").read_text("utf-8").splitlines()
CASES = [case.split("\t") for case in CASES]


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    path = tmp_path_factory.mktemp("emotions") / "my.rules"
    path.write_text("import zh\nimport zh.emotions\n", "utf-8")
    return path


@pytest.fixture(scope="module")
def emotions(rules):
    return lexc.build(rules=rules)


def test_each_text_has_its_emotion(emotions):
    found = emotions.score_many(text for _, text in CASES)["emotion"]
    assert [[emotion or "none", text] for emotion, (_, text) in zip(found, CASES, strict=True)] == CASES


def test_the_packs_own_examples_pass(rules):
    assert compile_rules(rules, check_packs=True).diagnostics == ()


def test_the_tables_are_sorted_and_hold_each_word_once():
    seen = Counter()
    for path in (PACKS / "zh/emotions").glob("*.tsv"):
        words = [line.split("\t")[0] for line in path.read_text("utf-8").splitlines()[2:]]
        assert words == sorted(map(normalize, words))
        seen.update(words)
    assert len(seen) == seen.total() > 4000


def test_a_negated_emotion_is_counted_as_what_it_means(emotions):
    counts = emotions.score("我不开心，也不喜欢他，但是不害怕").categories
    assert {name: count for name, count in counts.items() if count} == {"sadness": 1, "disgust": 1}


def test_degree_and_contrast_weigh_the_votes(emotions):
    texts = ["有点害怕，非常开心", "非常害怕，有点开心", "虽然害怕，还是开心", "开心是开心，但是害怕"]
    assert emotions.score_many(texts)["emotion"] == ["joy", "fear", "joy", "fear"]


def test_the_pack_changes_no_score(emotions, general):
    texts = [text for _, text in CASES]
    assert emotions.score_many(texts).items() >= general.score_many(texts).items()


def test_it_works_without_the_sentiment_pack(write):
    alone = lexc.build(rules=write("my.rules", "import zh.emotions\nword 好 -> +0.5\ncategory anger += 呵呵"))
    assert alone.score_many(["不开心", "呵呵", "别怕"])["emotion"] == ["sadness", "anger", None]
