import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexc
from lexc.runtime.building.corpus import spellings
from lexc.runtime.text import script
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
        ("\u2fa8口", "门口"),
        ("皮膚偏乾，扭轉乾坤", "皮肤偏干，扭转乾坤"),
        ("想像力，薰陶，薰衣草", "想象力，熏陶，薰衣草"),
        ("反反覆覆找藉口，一片狼藉", "反反复复找借口，一片狼藉"),
        ("瞭解瞭望台的計畫和設計畫面", "了解瞭望台的计划和设计画面"),
        ("配合著看著書", "配合着看着书"),
        ("衞生，傢俱，項鍊，鍛鍊", "卫生，家具，项链，锻炼"),
    ],
)
def test_spellings(written, normal):
    assert normalize(written) == normalize(normal) == normal


@pytest.mark.parametrize(
    "text",
    [
        "杯子被打坏了",
        "天气一坏，拉链就拉坏了",
        "颠覆命运，颠覆文化",
        "我想像他一样，好像力气很大",
        "老沈思考了一下，去了沈阳",
        "狼藉以外，慰藉此生",
        "国家俱乐部的设计画面",
        "哪吒爱吃蒜薹，魏徵不爱",
        "尤云殢雨，囧",
    ],
)
def test_simplified_text_is_not_changed(text):
    assert normalize(text) == text
    assert normalize(f"{text}這") == f"{text}这"


def test_simplified_text_never_meets_opencc(monkeypatch):
    monkeypatch.setattr(script, "_convert", None)
    assert normalize("WiFi好像坏了，效果不显著😡") == "wifi好像坏了，效果不显著😡"


@given(TEXTS)
def test_the_length_is_kept(text):
    assert len(normalize(text)) == len(text)


def test_the_quick_test_passes_over_no_character_that_would_change():
    passed = (character for character in map(chr, range(0x20000)) if not script._MAY_CHANGE.match(character))
    assert [character for character in passed if script._simplify.__wrapped__(character) != character] == []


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


def test_every_entry_is_found_and_scored_by_either_spelling(general):
    traditional = lexc.build(script="traditional")
    assert sorted(map(normalize, traditional)) == sorted(general)
    for word in ("想象力", "想像力", "熏陶", "薰陶", "沉闷", "沈悶", "打坏", "打壞"):
        assert traditional.judge(word).score == general.judge(word).score
        assert traditional.score(f"很{word}").score == general.score(f"很{normalize(word)}").score


WRITTEN = ["皮膚偏乾", "頭髮偏乾啊", "臉也偏幹", "這裏很麻煩", "這裏很好", "真的很能幹", "飯很乾", "肉太乾", "幹部幹活"]


@pytest.fixture
def spelled(write):
    write("my.rules", "word 偏干 这里 干 能干 麻烦 干净 -> -0.5\n")
    return lambda texts, **options: set(lexc.build(texts, rules="my.rules", script="traditional", **options))


def test_traditional_entries_are_spelled_as_the_corpus_spells_them(spelled):
    assert spelled(WRITTEN) >= {"偏乾", "這裏", "乾", "能幹", "麻煩", "乾淨"}


def test_simplified_texts_have_no_say_in_the_spelling(spelled):
    simplified = [f"这里偏干，很干净，然後{number}" for number in range(9)]
    assert spelled(WRITTEN + simplified) >= {"偏乾", "這裏", "乾淨"}


@pytest.mark.parametrize("limit", [12, 1000])
def test_the_spelling_does_not_depend_on_order_or_workers(spelled, monkeypatch, limit):
    monkeypatch.setattr(spellings, "SAMPLE_CHARACTERS", limit)
    texts = [*WRITTEN, "這裡很好", "這裡很麻煩", "这里很好"]
    assert spelled(texts) == spelled(texts[::-1]) == spelled(texts[4:] + texts, workers=2)
