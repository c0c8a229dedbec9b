"""A name is made of pleasing characters, and is no sentiment word."""

import pytest

import lexc


@pytest.mark.parametrize("name", ["无锡", "吉安", "德清", "雅安市", "陈佳慧", "李俊杰", "恒丰", "杰拉德", "友谊大学"])
def test_a_name_is_neutral_whether_judged_or_scored(general, name):
    assert general.judge(name).kind == "neutral"
    assert general.score(name).polarity == "neutral"


def test_explain_says_that_it_is_a_name(general):
    assert "takes 无锡 for a name" in general.explain("无锡")


@pytest.mark.parametrize(("word", "side"), [("德隆望尊", 1), ("巨丑", -1), ("太美", 1)])
def test_an_idiom_or_a_coinage_that_is_tagged_as_a_name_keeps_its_side(general, word, side):
    entry = general.judge(word)
    assert entry.kind == "sentiment"
    assert entry.score * side > 0 < general.score(word).score * side


def test_a_line_outranks_the_tag(tmp_path):
    (tmp_path / "my.rules").write_text("import zh\nword 无锡 ~> +0.5\n", "utf-8")
    assert lexc.build(words=["无锡"], rules=tmp_path / "my.rules")["无锡"].score == 0.5
