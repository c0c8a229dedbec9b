import pytest
import rjieba

import lexc
from lexc.runtime.text.segmenter import segmenter

REMOVED = ("不错", "杭研", "今天天气", "好", "wifi")
DICTIONARY = tuple((word, 0, None) for word in REMOVED)


@pytest.mark.parametrize("text", ["味道不错哦", "他来到了杭研大厦", "今天天气不错", "房间的wifi好，服务也周到"])
def test_a_frequency_of_0_splits_a_word_as_jieba_does(text, monkeypatch):
    jieba = pytest.importorskip("jieba")
    monkeypatch.setattr(jieba.finalseg, "Force_Split_Words", set())
    original = jieba.Tokenizer()
    for word in REMOVED:
        original.add_word(word, 0)
    ours = segmenter(DICTIONARY)
    assert ours.cut(text) == [word for word, _ in ours.tag(text)] == original.lcut(text)


def test_the_last_line_for_a_word_counts():
    assert not segmenter(DICTIONARY).has_word("不错")
    restored = segmenter((*DICTIONARY, ("不错", 9000, "a")))
    assert restored.has_word("不错") and "不错" in restored.cut("味道不错哦")


def test_without_a_dictionary_it_is_rjieba_itself():
    assert segmenter(()) is rjieba


def test_a_lexicon_scores_with_its_removed_words_split(write):
    lexicon = lexc.build(["他来到了杭研大厦"], user_dict=write("d.txt", "杭研 0\n"))
    assert lexicon.score("他来到了杭研大厦").tokens == len(rjieba.cut("他来到了杭研大厦")) + 1
