"""What each opinion is about."""

import pickle
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexc

FIXTURES = Path(__file__).parent.parent / "fixtures"


def about(lexicon, text):
    return " ".join(f"{one.target}{'+' if one.score > 0 else '-'}" for one in lexicon.opinions(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("屏幕很清晰", "屏幕+"),
        ("清晰的屏幕", "屏幕+"),
        ("我不喜欢它的屏幕", "屏幕-"),
        ("屏幕很清晰电池却很差", "屏幕+ 电池-"),
        ("屏幕、音质和续航都不错", "屏幕+ 音质+ 续航+"),
        ("螢幕和音質都不錯", "螢幕+ 音質+"),
        ("价格和运费都很高", "价格- 运费-"),
        ("房间很干净，也很安静，就是有点小", "房间+ 房间+ 房间-"),
        ("房间很干净。很安静", "房间+ +"),
        ("房间很干净，走了半天真让人烦躁", "房间+ -"),
        ("我点了牛排，很好吃", "牛排+"),
        ("音质不如索尼", "音质- 索尼+"),
        ("高铁比大巴舒服", "高铁+ 大巴-"),
        ("早餐还不如别的酒店", "早餐-"),
        ("街边小店都比这家好吃", "-"),
        ("上菜速度太慢了", "上菜速度-"),
        ("酒店前台服务很热情", "前台服务+"),
        ("服务周到", "服务+"),
        ("卫生很差", "卫生-"),
        ("我很满意", "+"),
        ("它很好用", "+"),
        ("大家都很开心", "+"),
        ("屏幕很好😀", "屏幕+ +"),
        ("裤子是这样做的吗？客服很热情", "裤子- 客服+"),
        ("今天星期三", ""),
        ("", ""),
        (None, ""),
    ],
)
def test_opinions_get_their_targets(general, text, expected):
    assert about(general, text) == expected


def test_an_opinion_says_where_it_stands(general):
    (one,) = general.opinions("  到了。iPhone 12 螢幕不太 清晰，")
    assert one[:9] == ("螢幕", "不太 清晰", -0.238, "清晰", "iPhone 12 螢幕不太 清晰", 17, 22, 15, 17)


def test_a_score_is_what_the_words_mean_whatever_they_weigh(general, hotel):
    assert hotel["干净"].weight != hotel["干净"].score
    assert hotel.opinions("房间很干净")[0].score == general.opinions("房间很干净")[0].score == 0.5625


PIECES = "屏幕 電池 上菜速度 价格 卫生 服务周到 我 和 比 不如 的 很 不 太 好 差 高 大 喜欢 没有".split()
PIECES += "下降 3 元 ， 。 ？ 😀 [赞] wifi ok".split()


@given(st.lists(st.sampled_from([*PIECES, " ", "\n", "\u200b"]), max_size=14).map("".join))
def test_opinions_and_matches_agree_and_point_into_the_text(general, text):
    opinions = general.opinions(text)
    for one in opinions:
        assert text[one.start : one.end] == one.opinion and one.word in one.opinion and one.opinion in one.clause
        assert one.target == ("" if one.target_start is None else text[one.target_start : one.target_end])
        assert bool(one.target) == (one.target_start is not None) and 0 < abs(one.score) <= 1
    for match in general.score(text).matches:
        own = [one for one in opinions if one.start <= match.start < one.end and one.score * match.value > 0]
        assert match.targets == tuple(one.target for one in own if one.target and match.kind == "sentiment")
        assert match.target == (match.targets[0] if match.targets else "")


def test_a_clause_of_any_length_is_read(general):
    assert about(general, "屏幕和" * 300 + "音质很好" + "的" * 300).endswith("音质+")


def test_scoring_never_looks_for_targets(general):
    lexicon = pickle.loads(pickle.dumps(general))
    assert lexicon.score("屏幕很清晰").score > 0 and "targets" not in vars(lexicon.rules.scorer)
    assert about(lexicon, "屏幕很清晰") == "屏幕+"


def test_a_user_extends_the_rules_and_the_words(write, general):
    lines = """import zh
list known_target += 打字 杀毒
list never_target += 天气
aspect 晾晒 = 甩干 不耐用
target credited: "请" "了"? target:thing ..4{stop speaker} opinion
    like 请了[前台]把空调修好
"""
    lexicon = lexc.build(rules=write("my.rules", lines))
    texts = ["打字很舒服", "甩干很快", "天气很好", "请了前台把空调修好"]
    assert [about(lexicon, text) for text in texts] == ["打字+", "甩干+", "+", "前台+"]
    assert [about(general, text) for text in texts] == ["+", "+", "天气+", "空调+"]
    assert about(lexicon, "衣架不耐用") == "衣架-"
    assert lexicon.score(texts[-1]).matches[-1].target_rule.place == "my.rules:5"


def test_rules_work_without_the_pack(write):
    lines = """word 好 -> 0.5
word 差 -> -0.5
list noun = /n
target listed: target:noun "和" target:noun -> as noun
target lost: target:noun "比" rival:noun opinion
target said: target:noun opinion
target again: start "也" opinion -> topic
"""
    lexicon = lexc.build(rules=write("my.rules", lines))
    assert about(lexicon, "房间和早餐好，也差。电梯比楼梯差，好") == "房间+ 早餐+ 房间- 早餐- 电梯- 楼梯+ +"


@pytest.mark.parametrize(
    ("rule", "code", "words"),
    [
        ("target a: thing opinion", "bad-pattern", "`-> topic` or `-> nothing`"),
        ("target a: target:thing", "bad-pattern", "add `opinion`"),
        ("target a: target:thing opinion opinion", "bad-pattern", "square brackets"),
        ("target a: target:thing [opinion+]", "bad-pattern", "square brackets"),
        ("target a: target:thing opinion -> 0.5", "bad-pattern", "`as LIST`"),
        ("target a: targte:thing opinion", "bad-pattern", "`target`"),
        ("target a: target:thing phrase", "bad-pattern", "use a list"),
        ("target a: rival:thing thing -> as thing", "bad-pattern", "only `target:`"),
        ("target a: target:things opinion", "unknown-name", "`thing`"),
        ("target a: target:thing opinion\n like 很好的屏幕", "failing-example", "很 / 好 / 的 / 屏幕"),
        ("target a: target:thing ..2 opinion\n like [屏幕]和音质不错", "failing-example", "屏幕 and 音质"),
        ("target a: target:thing ..2 opinion\n unlike 屏幕不错", "failing-example", "should not"),
    ],
)
def test_a_mistake_in_a_rule_is_explained(write, rule, code, words):
    (problem,) = lexc.check(write("my.rules", f"import zh.targets\nword 好 不错 -> 0.5\n{rule}\n"))
    assert problem.code == code and words in f"{problem.message} {problem.hint}"


def test_the_new_keywords_are_still_names_and_words(write):
    lines = 'list target = about target\nword about -> 0.5 after about\nphrase about: target "的" -> 0.3\n'
    assert lexc.check(write("my.rules", lines)) == ()


@pytest.mark.parametrize("folder", ["format-1", "format-2"])
def test_an_older_lexicon_gets_targets(folder):
    lexicon = lexc.load(FIXTURES / folder / "lexicon.json")
    word = next(entry.word for entry in lexicon.values() if entry.kind == "sentiment" and entry.score > 0)
    assert about(lexicon, f"屏幕和音质都很{word}") == "屏幕+ 音质+"
