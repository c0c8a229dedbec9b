import pytest

import lexc
from lexc.runtime.engine.weighing.mild import mild_strength

PRAISE = ["前台很热情，还帮我们订了车", "房间干净，朋友也很满意", "和朋友来的，位置方便，很喜欢"]
BLAME = ["房间很脏，卫生没人管", "态度恶劣，卫生也不打扫", "太失望了，卫生就那样"]


def with_rules(tmp_path, lines):
    (tmp_path / "my.rules").write_text(f"import zh\n{lines}\n", "utf-8")
    return lexc.build(rules=tmp_path / "my.rules")


def test_a_mild_word_has_its_full_score_and_a_small_weight(general):
    entry = general["合作"]
    assert (entry.kind, entry.score, entry.weight) == ("sentiment", 0.45, 0.075)
    assert "reads it as a connotation" in general.explain("合作")


def test_mild_words_change_no_text(general, tmp_path):
    plain = with_rules(tmp_path, "list mild_sentiment = 合作:0")
    assert plain.judge("合作").kind == "neutral"
    for text in ("双方将在能源领域开展合作", "合作", "他很不合作", "压力大，但是很开心", "雙方負責各自的費用"):
        found, wanted = general.score(text), plain.score(text)
        assert (found.score, found.polarity, found.matches) == (wanted.score, wanted.polarity, wanted.matches)
    assert general.score("双方将在能源领域开展合作").polarity == "neutral"


@pytest.mark.parametrize(("line", "score"), [("-> 0", 0), ("~> 0", 0), ("~> -0.1", -0.1), ("~> +0.8", 0.8)])
def test_a_line_of_the_users_wins(tmp_path, line, score):
    assert with_rules(tmp_path, f"word 合作 {line}").judge("合作").score == score


def test_a_corpus_weighs_a_mild_word_and_may_keep_it_as_a_cue():
    texts = [f"{text}{number}" for number in range(60) for text in PRAISE + BLAME]
    lexicon = lexc.build(texts, corpus_only=True)
    assert (lexicon["朋友"].kind, lexicon["朋友"].score) == ("sentiment", 0.5)
    assert lexicon["朋友"].weight > 0.1
    assert lexicon.score("朋友明天到").polarity == "neutral"
    assert lexicon["卫生"].kind == "cue"
    assert lexicon["卫生"].weight < 0
    assert lexicon.judge("合作").score == 0.45


def test_each_mild_word_of_the_pack_has_a_connotation_on_its_side(general):
    program = general.program
    assert [word for word in program.members("mild_sentiment") if not mild_strength(word, program)] == []
