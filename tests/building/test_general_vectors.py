"""The shipped word vectors, and their say on unlisted words in a build."""

from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexc
from lexc.runtime.building.evidence import vectors as evidence
from lexc.runtime.building.vectors.general import general_vectors

PRAISE, BLAME, PLAIN = ["德隆望尊", "碧莹莹"], ["漫天讨价", "失张冒势"], ["滚珠", "看录像", "栽培技术", "无锡"]
COINED = "灰沉沉"


def built(tmp_path, rules, words):
    (tmp_path / "my.rules").write_text(rules, "utf-8")
    return lexc.build(words=words, rules=tmp_path / "my.rules")


def sources(entry):
    return {piece.source for piece in entry.evidence}


def side(entry):
    return ((entry.score > 0) - (entry.score < 0)) * (entry.kind == "sentiment")


def closest(word, *others):
    rows = general_vectors().vectors([word, *others]).unit_rows()
    return others[(rows[1:] @ rows[0]).argmax()]


@pytest.fixture(scope="module")
def asked():
    return lexc.build(words=[*PRAISE, *BLAME, *PLAIN, COINED, "不太满意", "今天下午"])


def test_the_files_take_15_mb_at_most():
    assert sum(len(file.read_bytes()) for file in files("lexc.lexicons").joinpath("zh/vectors").iterdir()) <= 15e6


def test_words_of_one_kind_lie_together():
    assert closest("医生", "汽车", "护士", "高兴") == "护士"
    assert closest("担心", "忧虑", "钢铁", "星期") == "忧虑"


def test_a_word_that_they_lack_is_placed_by_its_pieces():
    assert "数据中台" not in general_vectors()
    assert closest("数据中台", "苹果", "数据库", "舞台") == "数据库"
    assert general_vectors().vectors(["wifi", "", "好的"]).words == ("好的",)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("数据中心好不龘𠮷a1 ", max_size=12))
def test_any_text_has_whole_numbers_or_no_vector(word):
    assert "".join(general_vectors().pieces(word)) == word
    levels = general_vectors().levels(word)
    assert levels is None or (levels == levels.round()).all()


@pytest.mark.parametrize(("words", "expected"), [(PRAISE, 1), ([*BLAME, COINED], -1), ([*PLAIN, "今天下午"], 0)])
def test_unlisted_words_are_judged_with_their_vectors(asked, words, expected):
    assert {word: side(asked[word]) for word in words} == dict.fromkeys(words, expected)
    assert all("vectors" in sources(asked[word]) for word in words)


def test_score_and_judge_agree_with_the_entry(asked):
    for word in (*PRAISE, *BLAME, COINED):
        assert asked.score(word).score * asked.judge(word).score > 0
    assert {asked.score(word).polarity for word in PLAIN} == {"neutral"}


def test_explain_shows_the_nearest_listed_words_or_the_pieces(asked):
    assert "nearest listed: " in asked.explain("漫天讨价")
    assert "placed by " in asked.explain(COINED)


def test_a_corpus_word_is_judged_with_its_vector():
    lexicon = lexc.build([f"司机，漫天讨价。第{number}次" for number in range(20)], corpus_only=True)
    assert side(lexicon["漫天讨价"]) == -1
    assert "vectors" in sources(lexicon["漫天讨价"])


def test_a_rule_and_a_written_morpheme_are_not_second_guessed(asked, tmp_path):
    assert "vectors" not in sources(asked["不太满意"])
    assert side(built(tmp_path, "import zh\nlist positive += 坝\n", ["河坝"])["河坝"]) == 1


@pytest.mark.parametrize("rules", ["list negative = 灰\n", "import zh\nset vectors_say = 0\n"])
def test_without_a_say_they_are_not_even_read(tmp_path, monkeypatch, rules):
    monkeypatch.delattr(evidence, "general_vectors")
    assert "vectors" not in sources(built(tmp_path, rules, ["灰沉沉", "今天下午"])["灰沉沉"])


def test_a_saved_lexicon_needs_none(asked, tmp_path, monkeypatch):
    asked.save(tmp_path / "asked.json")
    monkeypatch.delattr(evidence, "general_vectors")
    assert lexc.load(tmp_path / "asked.json").explain("灰沉沉") == asked.explain("灰沉沉")


def test_a_blank_phrase_is_weighed_whole_unless_a_rule_needs_it():
    lexicon = lexc.build(words=["一筹未展", "很低", "不小心", "贵不贵", "刘健康"])
    assert "vectors" in sources(lexicon["一筹未展"])
    assert [lexicon[word].score for word in ("很低", "不小心", "贵不贵", "刘健康")] == [0] * 4
    assert lexicon.score("价格很低").score > 0


def test_judge_weighs_a_blank_phrase_as_a_build_does_and_leaves_it_neutral(general):
    judged, built = general.judge("一筹未展"), lexc.build(words=["一筹未展"])["一筹未展"]
    assert sources(judged) == sources(built) - {"vectors", "variants"} != set()
    for phrase in ("收到货了", "可以相信", "请把文件放在桌子上"):
        assert general.judge(phrase).kind == "neutral"


def test_a_variant_follows_the_listed_idiom(write):
    assert lexc.build(words=["视死犹归"]).explain("视死犹归").count("closest: 视死如") == 1
    for score in (0.9, -0.9):
        rules = write("my.rules", f"import zh\nset vectors_say = 0\nword 硼砂镍钴 ~> {score}")
        lexicon = lexc.build(words=["镍钴硼砂", "硼砂不钴"], rules=rules)
        assert lexicon["镍钴硼砂"].score * score > 0
        assert lexicon["镍钴硼砂"].evidence[0].support == (("硼砂镍钴", score),)
        assert "variants" not in sources(lexicon["硼砂不钴"])
