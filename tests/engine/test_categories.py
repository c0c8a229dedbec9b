import pickle
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexc

CATEGORIES = """
category digital = 数字化 数字化转型 大数据 数据中台 区块链 AI 5G "machine learning" 工业4.0
category digital.ai = 人工智能 AI:2
category novelty = 创新 确定
category dress = 和服 云
category joy = 开心 快乐 喜悦:0.5
    except when negated
category sadness = 难过
category sadness += 开心 如意 when negated
category worry = 担心* 焦虑* happ* *恐惧症 数字*转型 "b?g data"
    except 焦虑症
category worry -= 担心受怕 happen
category risk = 风险 except when negated except 风险投资
category risk += 风险投资失败
category distress includes sadness worry
category cloud = 云 when before 平台 服务 when not after 白
category chain = 链 when near 区块
category building: ("建设" | "打造") ..3 "平台"
category tokens = 代币
"""


def built(folder, rules):
    (folder / "my.rules").write_text(rules, "utf-8")
    return lexc.build(rules=folder / "my.rules")


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    return built(tmp_path_factory.mktemp("alone"), CATEGORIES)


@pytest.fixture(scope="module")
def with_zh(tmp_path_factory):
    return built(tmp_path_factory.mktemp("zh"), "import zh\n" + CATEGORIES)


def uses(lexicon, text, category):
    result = lexicon.score(text)
    found = [match for match in result.category_matches if match.category == category]
    assert result.categories[category] == len(found)
    assert all(text[match.start : match.end] == match.text for match in found)
    return [match.text for match in found]


@pytest.mark.parametrize(
    "category, text, expected",
    [
        ("digital", "用大数据和数据中台推进数字化转型", ["大数据", "数据中台", "数字化转型"]),
        ("digital", "在数据中台上运行", ["数据中台"]),
        ("digital", "區塊鏈與大數據", ["區塊鏈", "大數據"]),
        ("digital", "我们 用 大 数据 做 分析", ["大 数据"]),
        ("digital", "加大数据投入，拥有强大数据能力和更大数据量", []),
        (
            "digital",
            "ＡＩ技术、ai-driven、Machine   Learning 与工业4.0",
            ["ＡＩ", "ai", "Machine   Learning", "工业4.0"],
        ),
        ("digital", "he said AIR, machinelearning, 1.5G, 25G, 工业4.05", []),
        ("digital", "人工智能即AI", ["人工智能", "AI"]),
        ("digital.ai", "人工智能与大数据", ["人工智能"]),
        ("novelty", "技术创新和创新性", ["创新", "创新"]),
        ("novelty", "存在不确定性", []),
        ("dress", "产品和服务在云南", []),
        ("joy", "吃开心果，打开心扉", []),
        ("joy", "很开心，不快乐", ["开心"]),
        ("joy", "一点也不觉得开心", []),
        ("joy", "开心不起来", []),
        ("joy", "没有人不开心", ["开心"]),
        ("joy", "不，我很开心", ["开心"]),
        ("sadness", "不开心，也不难过，很开心", ["开心", "难过"]),
        ("sadness", "事事不如意，万事如意", ["不如意"]),
        ("worry", "不得不担心", ["担心"]),
        ("worry", "焦虑不安的焦虑症患者", ["焦虑不安"]),
        ("worry", "Happiness, unhappy, happen", ["Happiness"]),
        ("worry", "他有恐惧症。数字化转型，数字，转型 bag data", ["恐惧症", "数字化转型", "bag data"]),
        ("risk", "公司不存在可能影响经营的重大风险，不涉及汇率风险、利率风险", []),
        ("risk", "不得不承担风险，未发现风险", ["风险"]),
        ("risk", "风险投资的风险，风险投资失败", ["风险", "风险投资失败"]),
        ("distress", "难过又担心", ["难过", "担心"]),
        ("cloud", "云平台，云，看云服务", ["云", "云"]),
        ("chain", "区块在链上。链很长", ["链"]),
        ("building", "打造统一的平台，建设。平台", ["打造统一的平台"]),
        ("digital", " ", []),
    ],
)
def test_what_is_counted(alone, with_zh, category, text, expected):
    assert uses(alone, text, category) == uses(with_zh, text, category) == expected


def test_a_match_says_what_put_it_there(alone):
    assert alone.score("满怀喜悦").category_matches == (
        lexc.CategoryMatch("joy", "喜悦", 2, 4, "喜悦", 0.5, "my.rules:6"),
    )
    assert [(m.term, m.place) for m in alone.score("HAPPY").category_matches] == [("happ*", "my.rules:10")] * 2
    result = alone.score("大数据")
    assert pickle.loads(pickle.dumps(result)).category_matches == result.category_matches


def test_a_lexicon_of_categories_alone_has_no_sentiment(alone, write, reviews):
    assert len(alone) == 0 and alone.score("很不开心").row()[:3] == (0, 0, 0)
    assert alone.categories["digital.ai"] == {"人工智能": 1, "ai": 2}
    lexicon = lexc.build(reviews, rules=write("my.rules", "category clean = 干净 except when negated"))
    assert len(lexicon) == 0
    assert lexicon.score_many(["干净", "不太干净", None])["clean"] == [1, 0, 0]


def test_the_users_own_negators_count(write):
    rules = "import zh\nlist negator += 咩有\ncategory joy = 开心 except when negated\n  unlike 咩有开心\n  like 开心"
    assert lexc.check(write("my.rules", rules)) == ()


def test_columns(alone, write, run):
    alone.save("my.json")
    write("in.csv", "firm,text,JOY\na,大数据很开心,x\na,代币,y\n")
    header, *rows = [line.split("\t") for line in run("score", "my.json", "in.csv", "--workers", 1).stdout.splitlines()]
    table = dict(zip(header, zip(*rows, strict=True), strict=True))
    assert (table["joy"], table["input_JOY"], table["category_tokens"]) == (("1", "0"), ("x", "y"), ("0", "1"))
    header, row = run("score", "my.json", "in.csv", "--workers", 1, "--group-by", "firm").stdout.splitlines()
    assert dict(zip(header.split("\t"), row.split("\t"), strict=True))["digital"] == "1"


PIECES = [*"不很大云差的， *", "没有", "开心", "风险", "数据", "中台", "平台", "打造", "担心", "AI"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map("".join)


@given(TEXTS)
def test_categories_change_no_score(general, with_zh, text):
    assert with_zh.score(text).row()[:6] == general.score(text).row()


@pytest.fixture(scope="module")
def each_alone(tmp_path_factory):
    statements = re.split(r"\n(?=category)", CATEGORIES)
    own = {name: [s for s in statements if re.match(rf"category {name}\b", s)] for name in ("digital", "risk", "cloud")}
    return {name: built(tmp_path_factory.mktemp(name), "\n".join(lines)) for name, lines in own.items()}


@settings(max_examples=200)
@given(TEXTS)
def test_no_category_changes_another(alone, each_alone, text):
    for name, lexicon in each_alone.items():
        assert uses(lexicon, text, name) == uses(alone, text, name)


@pytest.mark.parametrize(
    "rules, code, message",
    [
        ("category joy += 开心", "unknown-name", "no category is called `joy`"),
        ("category a = 甲\ncategory a = 乙", "replaced-list", "replaces the 1 members"),
        ("category a includes b", "unknown-name", "no category is called `b`"),
        ("category a includes a", "category-cycle", "includes itself"),
        ("category a..b = 甲", "syntax", "no name for a category"),
        ("category a = 担心 *", "syntax", "a wildcard needs some text"),
        ("category a = 甲:500", "out-of-range", "too large"),
        ("category a = 甲 when not negated", "syntax", "no such condition"),
        ("category a = 甲，乙\ncategory a += 丙", "full-width-punctuation", "full-width"),
        ("category a: nothing", "unknown-name", "no list is called"),
        ("category a = 大数据 like 加大数据", "failing-example", "counts nothing in"),
        ("category a = 开心 unlike 不开心", "failing-example", "counts 开心 in 不开心"),
    ],
)
def test_mistakes(write, rules, code, message):
    (problem,) = lexc.check(write("my.rules", rules))
    assert problem.code == code and message in problem.message


def test_a_removed_category_leaves_its_choice(write):
    write("base.rules", "category a = 甲\ncategory b = 乙\nchoice which = a b")
    lexicon = lexc.build(rules=write("my.rules", 'import "base.rules"\nremove a'))
    assert lexicon.score("甲，甲，乙").choices == {"which": "b"}


def test_a_damaged_lexicon_is_refused(alone, write):
    alone.save("my.json")
    write("my.json", Path("my.json").read_bytes().replace(b'"includes":["digital.ai"]', b'"includes":["gone"]'))
    with pytest.raises(lexc.LexiconFileError, match="no category called gone"):
        lexc.load("my.json")


def test_a_file_changes_what_it_imports(write):
    write("base.rules", "category a.x = 甲 乙\ncategory b = 丙 except when negated\ncategory c = 丁\ncategory d = 戊")
    rules = 'import "base.rules"\ncategory a -= 乙\nreplace category b = 己\nremove c'
    lexicon = lexc.build(rules=write("my.rules", rules))
    assert lexicon.categories == {"a": {"甲": 1}, "a.x": {"甲": 1}, "b": {"己": 1}, "d": {"戊": 1}}
    assert lexicon.score("不，己").categories["b"] == 1 and lexicon.program.negation is None
