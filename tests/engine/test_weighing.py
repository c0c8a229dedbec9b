"""The default pack and method, on words and texts of our own."""

import random

import pytest

import lexc

PRAISE = ["很满意", "非常干净", "服务周到", "特别舒服", "真漂亮", "值得推荐", "很开心"]
BLAME = ["很失望", "非常肮脏", "态度恶劣", "特别难受", "真糟糕", "十分后悔", "很生气"]
THINGS = ["房间", "桌子", "窗户", "走廊", "电梯", "大门", "毛巾", "椅子"]


def texts(praised="", blamed="", count=600):
    """Half are pleased and half displeased; each side has its own extra phrase in a third of its texts."""
    chance = random.Random(0)
    for number in range(count):
        phrases, extra = (PRAISE, praised) if number % 2 else (BLAME, blamed)
        clauses = [chance.choice(THINGS) + phrase for phrase in chance.sample(phrases, 3)]
        yield "，".join(clauses + [extra] * (number % 3 == 0)) + f"。{number}"


@pytest.mark.parametrize(
    ("side", "words"),
    [
        (
            1,
            "挺舒服 超级好吃 不算太差 不无裨益 并非不满意 漂漂亮亮 "
            "甜丝丝 转败为胜 乐不可支 效率高 噪音小 利润增长 降低风险",
        ),
        (
            -1,
            "不够干净 很不礼貌 特别难闻 过于客气 太咸了 邋邋遢遢 不清不楚 "
            "苦不堪言 效率低 噪音大 销量下滑 增加成本 低于预期",
        ),
        (0, "十分 美元 不仅 无论 快递员 对不对 干净不干净 没吃过 年年"),
    ],
)
def test_composed_words(general, side, words):
    judged = {word: general.judge(word) for word in words.split()}
    sides = {word: ((e.score > 0) - (e.score < 0)) * (e.kind == "sentiment") for word, e in judged.items()}
    assert sides == dict.fromkeys(judged, side)


def test_degree_words_grade(general):
    scores = [general.judge(word).score for word in ("略微失望", "失望", "很失望", "极其失望")]
    assert scores == sorted(set(scores), reverse=True)


def test_a_topic_word_is_at_most_a_cue_and_function_words_and_names_stay_out():
    lexicon = lexc.build(texts("旁边有超市", "但是张建国的发票"))
    assert (lexicon["超市"].kind, lexicon["发票"].kind) == ("cue", "cue")
    assert lexicon["超市"].weight > 0 > lexicon["发票"].weight
    assert not {"的", "但是", "张建国", "，", "有"} & lexicon.keys()


def test_broken_phrases_and_emoticons_are_found():
    lexicon = lexc.build(texts("[小鲸鱼]", "销量下滑"))
    assert lexicon["[小鲸鱼]"].weight > 0 > lexicon["销量下滑"].score
    assert lexicon["销量下滑"].frequency == 100


def labelled(praised, count=600):
    return lexc.build(texts(praised, count=count), labels=[number % 2 for number in range(count)])


def test_strong_evidence_from_labels_overturns_a_general_word_and_the_build_says_so():
    lexicon = labelled("恐怖")
    assert lexicon["恐怖"].kind == "cue" and lexicon["恐怖"].weight > 0
    assert any("overturned" in note and "恐怖" in note for note in lexicon.provenance["notes"])
    assert labelled("恐怖", count=30)["恐怖"].weight < 0
    assert labelled("缺点")["缺点"].weight < 0


def test_without_labels_no_word_is_overturned(general):
    lexicon = lexc.build(texts(praised="恐怖"))
    assert lexicon["恐怖"].score == general["恐怖"].score < lexicon["恐怖"].weight < 0
    assert not any("overturned" in note for note in lexicon.provenance["notes"])


def test_a_deciding_line_is_beyond_the_corpus(write):
    lexicon = lexc.build(texts("恐怖", "发票"), rules=write("my.rules", "import zh\nword 恐怖 -> -0.9\nword 发票 -> 0"))
    assert lexicon["恐怖"].score == -0.9
    assert "发票" not in lexicon


def test_labels_teach_what_the_words_do_not_show():
    rows = [
        (f"这次送来的是{'苹果' if number % 2 else '土豆'}{number}", 5 if number % 2 else 1) for number in range(200)
    ]
    labels = [None if number % 7 == 0 else label for number, (_, label) in enumerate(rows)]
    lexicon = lexc.build([text for text, _ in rows], labels=labels)
    assert lexicon["苹果"].weight > 0 > lexicon["土豆"].weight


def test_synonyms_carry_an_unknown_word(write):
    write("s.txt", "氪氙 优秀 出色 卓越 | 氩氖\n")
    lexicon = lexc.build(words=["氪氙", "氩氖"], synonyms="s.txt")
    assert lexicon["氪氙"].score > 0 > lexicon["氩氖"].score
    assert lexicon["氪氙"].decided_by == "synonyms"


def test_the_shares_of_the_evidence_add_up(hotel):
    totals = [sum(piece.share for piece in entry.evidence) for entry in hotel.values()]
    assert 0.97 <= min(totals) <= max(totals) <= 1.03


@pytest.mark.parametrize(
    ("text", "polarity"),
    [
        ("两人从此恶语相加", "negative"),
        ("他對我們寄予厚望", "positive"),
        ("此举非常不明智", "negative"),
        ("这孩子有才干", "positive"),
        ("明天开始填报志愿和入境手续", "neutral"),
        ("今年对美出口的关税", "neutral"),
    ],
)
def test_a_token_does_not_hide_an_opinion_or_invent_one(general, text, polarity):
    assert general.score(text).polarity == polarity
