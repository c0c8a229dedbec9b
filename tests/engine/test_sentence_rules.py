"""What each part of a sentence rule does to a text. The rules and numbers are the tests' own, and not a pack's."""

import pytest

import lexc

BASE = """word 干净 -> 0.8
word 满意 -> 0.6
word 肮脏 -> -0.4
list negator = 不 没有 未必:0.5
list degree = 非常:1.5 有点:0.5
set damping = 1
set connotation_weight = 0
set strongest_factor = 2
set negated_praise = -1
set negated_blame = -0.5
set negated_degree = 0.5
set before_contrast = 0.25
set after_contrast = 2
set conceded = 0.5
set supposed = 0.25
"""
FIRST_LINE = BASE.count("\n") + 1


@pytest.fixture
def build(write):
    return lambda rules="", **settings: lexc.build(rules=write("my.rules", BASE + rules), **settings)


def opinions(lexicon, text):
    return [(match.phrase, round(match.value, 3)) for match in lexicon.score(text).matches]


FAKE = 'phrase fake: "假装" {} ~> -opinion'
FEATURES = {
    "the core grammar": (
        "list degree_after = 极了:1.25\nlist contrast = 但是\nlist concession = 虽然\nlist supposition = 如果",
        {
            "房间干净": [("干净", 0.8)],
            "房间不干净": [("不干净", -0.8)],
            "未必干净": [("未必干净", -0.4)],
            "不肮脏": [("不肮脏", 0.2)],
            "有点肮脏": [("有点肮脏", -0.2)],
            "干净极了": [("干净极了", 1.0)],
            "不非常干净": [("不非常干净", -0.4)],
            "非常不干净": [("非常不干净", -1.2)],
            "非常非常非常干净": [("非常非常非常干净", 1.6)],
            "没有打扫干净": [("没有打扫干净", -0.8)],
            "没有，干净": [("干净", 0.8)],
            "干净，但是肮脏。满意": [("干净", 0.2), ("肮脏", -0.8), ("满意", 0.6)],
            "虽然肮脏，满意": [("肮脏", -0.2), ("满意", 0.6)],
            "如果干净": [("干净", 0.2)],
        },
    ),
    "a score of its own": (
        'list pest = 蟑螂 老鼠:0.5\nphrase seen: "看见" pest ~> -0.6 * pest',
        {
            "看见蟑螂": [("看见蟑螂", -0.6)],
            "看见老鼠": [("看见老鼠", -0.3)],
            "没有看见蟑螂": [("没有看见蟑螂", 0.3)],
            "看见，蟑螂": [],
        },
    ),
    "a result of 0": ('phrase name: praise "公司" ~> 0', {"满意公司": [], "不满意公司": [], "满意": [("满意", 0.6)]}),
    "praise and blame": (
        'phrase up: "假装" praise ~> -0.5 * praise\nphrase down: "假装" blame ~> 2 * blame',
        {"假装干净": [("假装干净", -0.4)], "假装肮脏": [("假装肮脏", -0.8)]},
    ),
    "the first rule that matches": (
        'phrase one: "假装" opinion ~> 0.1\nphrase two: "假装" praise ~> 0.2',
        {"假装干净": [("假装干净", 0.1)]},
    ),
    "a deciding rule before a leaning one": (
        'phrase one: "假装" opinion ~> 0.1\nphrase two: "假装" praise -> 0.2',
        {"假装干净": [("假装干净", 0.2)]},
    ),
    "a rule that takes one word applies once": ("phrase half: praise ~> 0.5 * praise", {"干净": [("干净", 0.4)]}),
    "repeats": (
        'list lots = 一堆:0.5 老板娘们:0.25 几个:0.1\nphrase crowd: "来" "了"? lots+ ~> -lots',
        {
            "来几个": [("来几个", -0.1)],
            "来了几个一堆": [("来了几个一堆", -0.5)],
            "来了老板娘们几个": [("来了老板娘们几个", -0.25)],
        },
    ),
    "a gap": (
        FAKE.format("..2 opinion"),
        {
            "假装干净": [("假装干净", -0.8)],
            "假装房间地板干净": [("假装房间地板干净", -0.8)],
            "假装酒店房间地板干净": [("干净", 0.8)],
            "假装，干净": [("干净", 0.8)],
            "假装满意干净": [("假装满意", -0.6), ("干净", 0.8)],
            "假装不干净": [("假装不干净", 0.8)],
        },
    ),
    "a gap that stops": (
        FAKE.format('..3{stop "地板" "酒店房间"} opinion'),
        {
            "假装房间干净": [("假装房间干净", -0.8)],
            "假装地板干净": [("干净", 0.8)],
            "假装酒店房间干净": [("干净", 0.8)],
        },
    ),
    "a gap passes no opinion and no negator": (
        'phrase title: "《" ..3 "》" ~> 0.1',
        {"《房间》": [("《房间》", 0.1)], "《干净》": [("干净", 0.8)], "《没有》": []},
    ),
    "a gap over some of those": (
        'phrase title: "《" ..3{over praise negator} "》" ~> 0.1',
        {"《干净》": [("《干净》", 0.1)], "《没有》": [("《没有》", 0.1)], "《肮脏》": [("肮脏", -0.4)]},
    ),
    "what must not come before or after": (
        'phrase queue: !("喜欢" | "我们愿意") "排队" !"系统" ~> -0.5',
        {"排队": [("排队", -0.5)], "天天排队": [("排队", -0.5)], "喜欢排队": [], "我们愿意排队": [], "排队系统": []},
    ),
    "square brackets": (
        'phrase big: "屏幕" negator? ["巨大"] ~> 0.5',
        {"屏幕巨大": [("巨大", 0.5)], "屏幕不巨大": [("不巨大", -0.5)], "巨大": []},
    ),
    "a label on an opinion": (
        'phrase turned: opinion "变成" kept:opinion ~> kept',
        {"干净变成肮脏": [("干净变成肮脏", -0.4)], "肮脏变成满意": [("肮脏变成满意", 0.6)]},
    ),
    "a label on a weight": (
        'phrase twice: degree "排队" last:degree ~> -0.4 * last',
        {"非常排队有点": [("非常排队有点", -0.2)]},
    ),
    "as": (
        'phrase hardly: ["勉强" "属于"] opinion ~> 0.5 as negator\nphrase truly: "百分之百" ~> 1.25 as degree',
        {"勉强属于干净": [("勉强属于干净", -0.4)], "百分之百干净": [("百分之百干净", 1.0)], "百分之百": []},
    ),
    "phrase": (
        'phrase doubted: [phrase] "吗" ~> 0',
        {"非常干净吗": [], "干净吗": [("干净", 0.8)]},
    ),
    "start and end": (
        'phrase opening: start "终于" ~> 0.2\nphrase closing: "而已" end ~> -0.2',
        {
            "终于到达": [("终于", 0.2)],
            "我们到达，终于": [("终于", 0.2)],
            "我们终于到达": [],
            "房间而已": [("而已", -0.2)],
            "而已，房间": [("而已", -0.2)],
            "而已房间": [],
        },
    ),
    "a number and its sign": (
        'phrase loss: "利润" "-" number ~> -0.5\nphrase gain: "利润" number ~> 0.5',
        {
            "利润30": [("利润30", 0.5)],
            "利润 1,234.5": [("利润 1,234.5", 0.5)],
            "利润三百": [("利润三百", 0.5)],
            "利润-7.5%": [("利润-7.5%", -0.5)],
            "利润表格": [],
        },
    ),
    "any is no opinion and no negator": (
        'phrase own: "我们" any ~> 0.1',
        {"我们房间": [("我们房间", 0.1)], "我们干净": [("干净", 0.8)], "我们没有": [], "我们。": []},
    ),
    "a faint lean": (
        "word 阳光 ~> 0.15\nword 阴天 ~> -0.15\nset plain_connotation = 0.1\n"
        "phrase missed: negator pleasant ~> -0.3\nphrase spared: negator unpleasant ~> 0.2",
        {"阳光": [], "没有阳光": [("没有阳光", -0.3)], "没有阴天": [("没有阴天", 0.2)]},
    ),
    "a list never changes the words": (
        'list firm = 满意公司\nphrase named: firm "招聘" ~> 0',
        {"满意公司": [("满意", 0.6)], "满意公司招聘": []},
    ),
    "a class keeps its members whole": ("class firm = 满意公司", {"满意公司": [], "满意": [("满意", 0.6)]}),
    "an opaque word": ("opaque 没有办法", {"没有办法干净": [("干净", 0.8)]}),
    "a glued token": ("word 脏 -> -0.4\nlist degree += 很:1.5", {"床很脏": []}),
    "a split": (
        "word 脏 -> -0.4\nlist degree += 很:1.5\nsplit graded_word: degree opinion",
        {"床很脏": [("很脏", -0.6)]},
    ),
    "a split with a long word": (
        "word 美观 -> 0.4\nword 大方 ~> 0\nsplit pair: opinion long",
        {"外形美观大方": [("美观", 0.4)]},
    ),
    "a word after a context": (
        "word 巨大 -> 0.5 after 屏幕 空间",
        {
            "屏幕巨大": [("巨大", 0.5)],
            "空间不巨大": [("不巨大", -0.5)],
            "屏幕有点巨大": [("有点巨大", 0.25)],
            "噪音巨大": [],
        },
    ),
    "a word before a context": ("word 免费 -> 0.5 before 早餐", {"免费早餐": [("免费", 0.5)], "免费": []}),
    "a word outside a context": (
        "word 卡 -> -0.5 not after sim not before 插槽",
        {"非常卡": [("非常卡", -0.75)], "SIM卡": [], "sim 卡": [], "卡插槽": []},
    ),
    "a word with both kinds of context": (
        "word 干净 -> -0.5 after 钱包 not before 明亮",
        {"钱包干净": [("干净", -0.5)], "钱包干净明亮": [("干净", 0.8)], "房间干净明亮": [("干净", 0.8)]},
    ),
    "replace": (
        "replace phrase graded: degree opinion ~> 0.5 * opinion",
        {"非常干净": [("非常干净", 0.4)], "不干净": [("不干净", -0.8)]},
    ),
    "remove": (
        "remove graded negated_blame negator_reaching",
        {"非常干净": [("干净", 0.8)], "不肮脏": [("肮脏", -0.4)]},
    ),
    "set": (
        "set negated_praise = -0.25\nset strongest_factor = 1.25",
        {"不干净": [("不干净", -0.2)], "非常干净": [("非常干净", 1.0)]},
    ),
    "spaces": (
        "",
        {
            "没有电梯 房间干净": [("干净", 0.8)],
            "没有 打扫 干净": [("没有 打扫 干净", -0.8)],
            "房间真的不 干净": [("不 干净", -0.8)],
            "没有\n干净": [("干净", 0.8)],
        },
    ),
    "emoticons": (
        'word "[怒]" ":(" 😡 -> -0.5',
        {"没有发货[怒]": [("[怒]", -0.5)], "不:(": [(":(", -0.5)], "没有😡干净": [("😡", -0.5), ("干净", 0.8)]},
    ),
    "Latin words": (
        'word "game changer" -> 0.9\nword notable -> 0.5\nword "太 cool" -> 0.7',
        {
            "It is a Game  Changer!": [("Game  Changer", 0.9)],
            "不game changer": [("不game changer", -0.9)],
            "game, changer": [],
            "no table": [],
            "它太cool了": [("太cool", 0.7)],
        },
    ),
    "traditional script": (FAKE.replace("假装", "假裝").format("opinion"), {"假裝乾淨": [("假裝乾淨", -0.8)]}),
    "a shape over several words": (
        'shape solved: "解决了" $x+ -> -$x',
        {
            "他们解决了肮脏的地板": [("解决了肮脏", 0.4)],
            "解决了非常肮脏": [("解决了非常肮脏", 0.6)],
            "没有解决了肮脏": [("没有解决了肮脏", -0.4)],
            "解决了，肮脏": [("肮脏", -0.4)],
        },
    ),
    "a shape for one word": ('shape solved: "解决了" $x+ -> -$x when word', {"他们解决了肮脏的地板": [("肮脏", -0.4)]}),
    "a rule never skips a negator": (
        'rule loud: "声音" "巨大" -> -0.6',
        {"风扇声音确实巨大": [("声音确实巨大", -0.6)], "风扇声音不巨大": []},
    ),
}


@pytest.mark.parametrize("name", FEATURES)
def test_a_feature_gives_these_values_before_and_after_saving(build, name):
    rules, expected = FEATURES[name]
    for lexicon in (build(rules, output="my.json"), lexc.load("my.json")):
        assert {text: opinions(lexicon, text) for text in expected} == expected


@pytest.mark.parametrize(
    ("result", "values"),
    [
        ("0.5 * opinion in clause", [0.6, 0.8, -0.2, 0.3, 0.8, -0.4]),
        ("0.5 * opinion in rest", [0.6, 0.8, -0.4, 0.3, 0.8, -0.4]),
        ("0.5 * opinion in before", [0.6, 0.4, -0.2, 0.6, 0.8, -0.4]),
        ("0.5 * opinion in after", [0.6, 0.8, -0.4, 0.3, 0.4, -0.4]),
        ("-1 * praise in clause", [0.6, 0.8, -0.4, -0.6, 0.8, -0.4]),
        ("2 * blame in before", [0.6, 0.8, -0.8, 0.6, 0.8, -0.4]),
        ("hearsay * opinion in rest", [0.6, 0.8, -0.4, 0.15, 0.8, -0.4]),
        ("0 * opinion in after", [0.6, 0.8, -0.4, -0.4]),
    ],
)
def test_each_scope(build, result, values):
    lexicon = build(f"list hearsay = 据说:0.25\nclause heard: hearsay ~> {result}")
    assert [value for _, value in opinions(lexicon, "满意。干净，肮脏据说满意，干净！肮脏")] == values


def test_a_clause_rule_multiplies_an_opinion_once(build):
    lexicon = build('clause heard: "据说" ~> 0.5 * opinion in after')
    assert opinions(lexicon, "据说，据说，据说干净") == [("干净", 0.4)]


def test_the_score_is_the_damped_balance_of_the_values(build):
    assert build().score("干净，肮脏").score == pytest.approx(0.4 / (1.2 + 1), abs=1e-4)
    assert build("set damping = 0.2").score("干净").score == 0.8


TREND = """list quantity = 利润 销量
phrase fell: target:quantity ..2 "下降" ~> -0.5
clause reported: target:quantity number ~> as quantity in next
"""


def test_a_target_is_spelled_as_in_the_text_and_outlives_later_rules(build):
    (match,) = build(TREND).score("有点銷量下降").matches
    assert (match.target, match.value) == ("銷量", -0.25)


def test_a_target_is_handed_on_to_the_next_clause_and_no_further(build):
    lexicon = build(TREND)
    (match,) = lexicon.score("利润300万元，同比下降").matches
    assert (match.target, match.phrase, match.value) == ("利润", "同比下降", -0.5)
    assert [use.name for use in match.rules] == ["reported", "fell"]
    assert opinions(lexicon, "利润300万元。同比下降") == opinions(lexicon, "利润300万元，今年，同比下降") == []


def test_a_user_dictionary_changes_the_words_that_rules_see(build, write):
    assert opinions(build(), "满意甜品开门") == [("满意", 0.6)]
    rules = 'phrase opened: start any "开门" ~> 0.3'
    build(rules, user_dict=write("names.txt", "满意甜品 1000 nz\n"), output="my.json")
    assert opinions(lexc.load("my.json"), "满意甜品开门") == [("满意甜品开门", 0.3)]


@pytest.mark.parametrize("command", [("explain", "my.json"), ("score", "my.json", "--text")])
def test_the_commands_show_each_rule_with_its_file_and_line(build, run, command):
    rules = ['phrase fake: "假装" opinion ~> -opinion', 'clause heard: "据说" ~> 0.5 * opinion in rest']
    build("\n".join(rules), output="my.json")
    shown = [line.strip() for line in run(*command, "据说假装干净").stdout.splitlines()]
    assert any("-0.40" in line for line in shown)
    assert [line for line in shown if line.startswith("my.rules")] == [
        "my.rules:1  word 干净 +0.80",
        f"my.rules:{FIRST_LINE}  {rules[0]}",
        f"my.rules:{FIRST_LINE + 1}  {rules[1]}",
    ]
