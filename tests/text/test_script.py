import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexc
from lexc.runtime.text.script import normalize, normalize_all, to_traditional

TEXTS = st.text(st.characters() | st.sampled_from("乾淨著显名裡麼么髮Ａ１A⼲⻓\n\0\ud800"), max_size=12)


@pytest.mark.parametrize(
    ("written", "normal"),
    [
        ("房間裡很乾淨", "房间里很干净"),
        ("怎么这么髒，亲昵", "怎么这么脏，亲昵"),
        ("著急", "着急"),
        ("睡不著", "睡不着"),
        ("成效顯著，功勳卓著", "成效显著，功勋卓著"),
        ("著名的乾隆", "著名的乾隆"),
        ("麻痺", "麻痹"),
        ("ＷｉＦｉ１２［贊］", "wifi12[赞]"),
        ("增\u2ed3\u2f24", "增长大"),
        ("\uf967好", "不好"),
    ],
)
def test_spellings(written, normal):
    assert normalize(written) == normalize(normal) == normal


@given(TEXTS)
def test_the_length_is_kept(text):
    assert len(normalize(text)) == len(text)


@given(st.lists(TEXTS, max_size=5))
def test_many_words_are_spelled_as_each_alone(words):
    assert normalize_all(words) == [normalize(word) for word in words]


def test_a_traditional_corpus_gives_the_same_lexicon(reviews):
    texts = [text for text in reviews if normalize(to_traditional(text)) == normalize(text)]
    assert len(texts) > 0.95 * len(reviews)
    assert dict(lexc.build(map(to_traditional, texts))) == dict(lexc.build(texts))


def test_a_lexicon_is_written_in_either_script_and_looked_up_in_both(general):
    traditional = lexc.build(script="traditional")
    assert "乾淨" in list(traditional) and "干净" not in list(traditional)
    for pair in (("干净", "乾淨"), ("着急", "著急")):
        assert len({lexicon[word].score for lexicon in (general, traditional) for word in pair}) == 1
