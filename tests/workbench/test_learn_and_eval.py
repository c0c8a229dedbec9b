from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression

import lexc
from lexc.runtime.building.logistic import fit_logistic

FILLERS = "甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳"


@pytest.fixture
def lists(write):
    write("good.txt", "\n".join(f"氪{c}" for c in FILLERS))
    write("bad.txt", "\n".join([*(f"{c}氙" for c in FILLERS), *(f"不氪{c}" for c in FILLERS)]))
    write("plain.txt", "\n".join(f"氖{c}" for c in FILLERS))
    return "--positive", "good.txt", "--negative", "bad.txt", "--neutral", "plain.txt"


def test_learned_lists_are_rules_that_judge_new_words(run, lists):
    run("learn", "morphemes", *lists, "-o", "learned")
    assert lexc.check("learned/morphemes.rules") == ()
    judge = lexc.build(rules="learned/morphemes.rules").judge
    assert judge("氪午").score > 0.2
    assert max(judge("午氙").score, judge("不氪午").score) < -0.2
    assert judge("氖午").kind == "neutral"


def test_unweighted_lists_hold_the_loyal_characters(run, lists):
    run("learn", "morphemes", *lists, "--unweighted", "-o", "learned")
    assert lexc.build(rules="learned/morphemes.rules").program.members("positive") == {"氪": 1}


def test_edited_lists_are_not_replaced_unasked(run, write, lists):
    write("learned/positive.tsv", "我的")
    assert "--force" in run("learn", "morphemes", *lists, "-o", "learned", status=1).stderr
    assert Path("learned/positive.tsv").read_text("utf-8") == "我的"


def test_the_fit_agrees_with_scikit_learn():
    random = np.random.default_rng(0)
    features, targets = random.normal(size=(200, 6)), random.integers(0, 2, 200).astype(float)
    ours = fit_logistic(sparse.csr_array(features), targets, np.ones(200), np.zeros(6), np.full(6, 2.0), 100)
    theirs = LogisticRegression(C=0.5, fit_intercept=False, tol=1e-8).fit(features, targets).coef_[0]
    assert ours == pytest.approx(theirs, abs=1e-3)


@pytest.fixture
def small(write):
    lexc.build(rules=write("my.rules", "word 甲 乙 丙 -> +0.5\nword 丁 -> -0.5"), output="my.json")
    return "my.json"


def test_eval_on_words(run, write, small):
    write("gold.csv", "word,polarity\n甲,1\n乙,-1\n丙,0\n丁,-1\n戊,1\n")
    lines = run("eval", small, "gold.csv").stdout.splitlines()
    assert lines[2].split() == ["positive", "0.333", "0.500", "0.400", "2"]
    assert lines[3].split() == ["negative", "1.000", "0.500", "0.667", "2"]
    assert [line.split()[4] for line in lines[-3:]] == ["乙", "丙", "戊"]


def test_eval_on_texts(run, write, small):
    write("texts.csv", "text,stars\n甲,5\n桌子,4\n丁,1\n乙,3\n丙,\n")
    output = run("eval", small, "texts.csv", "--label-column", "stars").stdout
    assert output.startswith("3 texts")
    assert "balanced accuracy 0.875" in output
    polarities = [line.split() for line in output.split("\n\n")[1].splitlines()]
    assert polarities[2:] == [
        ["positive", "0.500", "0.500", "0.500", "2"],
        ["negative", "1.000", "1.000", "1.000", "1"],
        ["neutral", "0.000", "0.000", "0.000", "1"],
        ["mean", "F1", "0.500"],
    ]


def test_eval_without_cues(run, write, films):
    films.save("films.json")
    write("texts.csv", "text,stars\n有彩蛋。,5\n退票。,1\n")
    command = ("eval", "films.json", "texts.csv", "--label-column", "stars")
    assert "balanced accuracy 1.000" in run(*command).stdout and "polarity" not in run(*command).stdout
    assert "balanced accuracy 0.500" in run(*command, "--no-cues").stdout
