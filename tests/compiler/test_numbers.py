"""A `set` line reaches the judge, the compiler and the build."""

import pytest

import lexc
from lexc.compiler.compilation import compile_rules


def test_a_lexicon_carries_the_numbers_that_weigh_a_word(write, general):
    rules = write("my.rules", "import zh\nset faintest_weighed = 0.9\nset strongest_weighed = 0.9")
    lexc.build(words=["好"], rules=rules).save("my.json")
    assert -0.9 < general.judge("丑劣臭").score < 0
    assert lexc.load("my.json").judge("丑劣臭").score == -0.9


def test_a_number_holds_for_the_lines_before_it(write):
    rules = write("my.rules", "list positive_seeds = 甲乙\nset seed_strength = 0.35")
    assert compile_rules(rules).checked().program.words["甲乙"].score == 0.35


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("vector_window = 2.5", "a whole number"),
        ("vector_size = 0", ">= 1"),
        ("clear_confidence = 1", "<= 0.999"),
        ("morpheme_odds = 0", ">= 0.001"),
    ],
)
def test_a_number_that_does_not_fit_is_refused(write, run, line, hint):
    assert f"it must be {hint}" in run("check", write("my.rules", f"set {line}"), status=1).output


def test_cached_vectors_follow_their_numbers(write, run, reviews):
    write("reviews.txt", "\n".join(reviews))

    def built(lines, *options):
        rules = write("my.rules", f"import zh.seeds\n{lines}")
        run("build", "reviews.txt", "--rules", rules, "-o", "out.json", *options)
        return dict(lexc.load("out.json"))

    usual, narrow = built(""), built("set vector_window = 1")
    assert usual != narrow
    assert narrow == built("set vector_window = 1", "--no-cache")
