"""The `choice` statement, with categories of a user's own."""

import pickle
import random

import pytest

import lexc

RULES = """
word 好 -> +0.5
category price = 价格 便宜 折扣:0.5 会员:0.5 运费
category delivery = 快递 发货 包裹 运费险
category all includes price delivery
choice topic = price delivery
"""
ROUND = "set choice_bar = 0.6\nset choice_growth = 0\nset choice_lead = 0\n"


@pytest.fixture
def built(write):
    return lambda rules, *corpus: lexc.build(*corpus, rules=write("my.rules", rules))


def test_the_most_votes_win_if_they_pass_the_bar(built):
    lexicon = built(RULES + ROUND)
    texts = ["价格便宜，快递也行", "快递，折扣", "有折扣", "折扣，折扣", "快递，价格", "桌子", ""]
    assert lexicon.score_many(texts)["topic"] == ["price", "delivery", None, "price", "price", None, None]
    result = pickle.loads(pickle.dumps(lexicon.score("快递，快递，折扣")))
    assert [(vote.category, vote.word, vote.value) for vote in result.votes] == [
        ("delivery", "快递", 1),
        ("delivery", "快递", 0.5),
        ("price", "折扣", 0.5),
    ]


def test_a_longer_text_needs_more_votes_and_an_earlier_use_counts_for_more(built):
    texts = ["折扣", "折扣" + "，桌子" * 200, "快递，价格", "价格，快递"]
    assert built(RULES).score_many(texts)["topic"] == ["price", None, "delivery", "price"]


def test_among_rivals_the_longest_use_wins(built):
    assert built(RULES).score("送运费险").categories == {"price": 0, "delivery": 1, "all": 1}
    assert built(RULES + "choice topic -= delivery").score("送运费险").categories["price"] == 1


def test_a_choice_can_be_changed_and_removed(built):
    grown = built(RULES + "category taste = 味道\nchoice topic += taste")
    assert grown.score("味道").choices == {"topic": "taste"}
    assert "topic" not in built(RULES + "choice topic -= price delivery").score_many(["价格"])


def test_unknown_names_are_reported(write):
    with pytest.raises(lexc.RuleError) as raised:
        lexc.build(rules=write("my.rules", RULES + "choice topic += prices\nchoice topics += price"))
    assert "no category is called `prices`" in str(raised.value)
    assert "no choice is called `topics`" in str(raised.value)


def test_choice_is_still_a_word_and_a_name(built):
    lexicon = built("list choice = good\n    choice\nword choice -> +0.5\nphrase p: choice opinion -> opinion")
    assert lexicon["choice"].score == 0.5


@pytest.fixture(scope="module")
def orders():
    """驿站 and the listed 会员 go with delivery here, and 桌子 with both."""
    chance = random.Random(0)
    price, delivery = ["价格", "便宜", "折扣", "运费"], ["快递", "发货", "包裹"]
    texts = [[*chance.sample(price, 2), "桌子"] for _ in range(200)]
    texts += [[*chance.sample(delivery, 2), "桌子", chance.choice(["驿站", "会员", "", ""])] for _ in range(300)]
    return ["，".join(words) + f"。{number}" for number, words in enumerate(texts)]


def test_a_build_adapts_the_votes_and_says_why(built, orders, run):
    lexicon, plain = built(RULES, orders), built(RULES + "set adapt_choices = 0", orders)
    texts = ["驿站", "会员", "桌子"]
    assert plain.score_many(texts)["topic"] == [None, "price", None]
    assert lexicon.score_many(texts)["topic"] == ["delivery", None, None]
    assert lexicon.score("驿站，会员").categories == plain.score("驿站，会员").categories
    assert "These words hint at `topic` in this corpus: 驿站 (delivery)" in lexicon.provenance["notes"]
    lexicon.save("my.json")
    shown = run("score", "my.json", "--text", "驿站，会员").stdout
    holding = sum("会员" in text for text in orders)
    assert f"listed as 0.5: the rest of its {holding} texts in the corpus is 0% price" in shown
    assert "topic delivery" in shown


def test_a_sure_term_is_never_adapted(built, orders):
    assert built(RULES + "category price += 会员", orders).score("会员").choices == {"topic": "price"}


def test_copies_of_one_form_make_no_cue(built, orders):
    forms = [f"{n}号：我在这里参加了一年一度的周年庆典活动，抢到了便宜的价格" for n in range(100)]
    cues = built(RULES, orders + forms).program.choices["topic"].cues
    assert [cue.word for cue in cues] == ["驿站"]


def test_a_corpus_of_nothing_but_terms_adapts_nothing(built):
    assert built(RULES, ["价格", "快递"]).program.choices == built(RULES).program.choices
