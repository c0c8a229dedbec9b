import json
from pathlib import Path

import liwc
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from workbooks import workbook

import lexc
from lexc.compiler.compilation import compile_rules
from lexc.runtime.files.compiled import Compiled, Provenance
from lexc.runtime.files.reading.categories import read_categories
from lexc.runtime.model.categories import Category, Members

TWO = {"喜": {"开心": 1, "高兴*": 1, "激动": 1}, "惧": {"害怕": 1, "激动": 1}}
LONG = [("喜", "开心"), ("喜", "高兴*"), ("喜", "激动"), ("惧", "害怕"), ("惧", "激动")]


def compiled(rules):
    Path("my.rules").write_text(rules, "utf-8")
    program = compile_rules(Path("my.rules")).checked().program
    return lexc.Lexicon(Compiled(preset="default", provenance=Provenance(), entries=(), program=program))


def imported(name):
    return compiled(f'category from "{name}"').categories


def table(*rows):
    return "".join(",".join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    "name, content",
    [
        ("a.dic", "%\n1\t喜\n2\t惧 (Fear)\n%\n开心\t1\n高兴*\t01\n激动\t1\t2\n害怕\t(1)1/2\n"),
        ("a.dic", "1 喜\r\n2 惧\r\n%\r\n開心 1\r\n高興* 1\r\n激動 1 2\r\n害怕 2\r\n".encode("utf-16")),
        ("a.yaml", "喜: [开心, 高兴*, 激动]\n惧:\n- 害怕\n- 激动\n"),
        ("a.yaml", "Name: x\nCategory: [喜, 惧]\nDictionary:\n  喜: [开心, 高兴*, 激动]\n  惧: [害怕, 激动]\n"),
        ("a.json", json.dumps({name: list(terms) for name, terms in TWO.items()})),
        ("a.json", json.dumps(TWO)),
        ("a.jsonl", "".join(json.dumps({"category": name, "word": word}) + "\n" for name, word in LONG)),
        ("a.csv", table(("category", "word"), *LONG)),
        ("a.csv", table(*LONG)),
        ("a.csv", table(("甲", "乙"), *(row[::-1] for row in LONG))),
        ("a.csv", "情绪词典,,\n序号,关键词,类别\n1,开心,喜\n2,高兴*,\n3,激动,喜、惧\n4,害怕,惧\n".encode("gbk")),
        ("a.csv", "维度,关键词\n喜,开心、高兴*、激动\n惧,害怕，激动\n"),
        ("a.csv", "喜,开心 高兴* 激动\n惧,害怕 激动\n"),
        ("a.csv", ",喜,惧\n0,开心,害怕\n1,高兴*,激动\n2,激动,\n"),
        ("a.csv", "喜,備註,惧\n开心,这一行还要再核对,害怕\n高兴*,,激动\n激动,待定,\n"),
        ("a.csv", "word,喜,惧,Notes\n开心,X,,sure\n高兴*,X,,\n激动,X,X,both\n害怕,,X,\n"),
        ("a.csv", "DicTerm,喜,惧\n开心,X,\n高兴*,X,\n激动,X,X\n害怕,,X\n"),
        ("a.tsv", "word\t喜\t惧\n开心\t1\t0\n高兴*\t1\t0\n激动\t2009\t1\n害怕\t0\t1\n"),
        ("a.txt", "开心\t喜\t1\n开心\t惧\t0\n高兴*\t喜\t1\n激动\t喜\t1\n激动\t惧\t1\n害怕\t惧\t1\n"),
        ("a.txt", "喜：开心、高兴*、激动\n惧: 害怕 激动\n"),
    ],
)
def test_layouts(write, name, content):
    assert imported(write(name, content)) == TWO


def test_untidy_tables(write):
    write("a.csv", "category,word,weight\nRisk,危机,NA\nrisk ,隐患,2\n")
    assert imported("a.csv") == {"Risk": {"危机": 1, "隐患": 2}}
    write("b.csv", "情绪,风险\n开心,危机\n难过,隐患\n")
    assert [*imported("b.csv")] == ["情绪", "风险"]
    write("c.csv", "word,emotion,association\n开心,joy,1\n危机,joy,0\n")
    assert imported("c.csv") == {"joy": {"开心": 1}}
    write("risk.csv", "词语,词频\n危机,12\n隐患,0\n")
    assert imported("risk.csv") == {"risk": {"危机": 1, "隐患": 1}}


def test_remarks_are_neither_categories_nor_terms(write):
    assert imported(write("a.csv", "风险,备注\n危机,待定\n隐患,\n")) == {"风险": {"危机": 1, "隐患": 1}}
    assert imported(write("b.csv", "词语,备注\n危机,待定\n隐患,待定\n违约,待定\n亏损,待定\n")).keys() == {"b"}
    headless = write("c.csv", "沟通,说明\n沟通,解释\n沟通,告知\n沟通,通知\n")
    assert [*imported(headless)["沟通"]] == ["说明", "解释", "告知", "通知"]


def test_workbooks(write):
    workbook("a.xlsx", 说明=[["自编"]], 喜=[["词语"], ["开心"], ["高兴*"], ["激动"]], 惧=[["害怕"], ["激动"]])
    assert imported("a.xlsx") == TWO
    workbook("b.xlsx", 甲=[("category", "word"), *LONG], 乙=[["喜", "惧"], ["欢喜", "惊恐"]])
    assert [*imported("b.xlsx")] == ["甲", "甲.喜", "甲.惧", "乙", "乙.喜", "乙.惧"]
    assert compiled('category from "b.xlsx" sheet "甲"').categories == TWO
    assert compiled('category fear = from "a.xlsx" sheet "惧"').categories == {"fear": TWO["惧"]}


def test_a_plain_list(write):
    write("risk.txt", "# mine\n风险* 隐患\nindustry 4.0\n危机 0.5\n违约:2\n")
    terms = {"风险*": 1, "隐患": 1, "industry 4.0": 1, "危机": 0.5, "违约": 2}
    assert imported("risk.txt") == {"risk": terms}
    assert compiled('category a = from "risk.txt"').categories == {"a": terms}


@pytest.mark.parametrize(
    "name, content, outer, inner",
    [
        ("a.dic", "%\n1\tfeeling\n\t2\tfear\n%\n害怕\t2\n感动\t1\n", "feeling", "fear"),
        ("a.yaml", "feeling:\n- 感动\n- fear: [害怕]\n", "feeling", "feeling.fear"),
        ("a.csv", "一级指标,二级指标,关键词\nfeeling,,感动\n,fear,害怕\n", "feeling", "feeling.fear"),
    ],
)
def test_nesting(write, name, content, outer, inner):
    assert imported(write(name, content)) == {outer: {"感动": 1, "害怕": 1}, inner: {"害怕": 1}}


def test_dutir(write):
    header = "词语,词性种类,情感分类,强度,极性,辅助情感分类,强度,极性\n"
    write("a.csv", header + "窝火,adj,NA,5,2,NE,3,2\n乐呵,adj,PA,7,1,,,\n")
    lexicon = compiled('category from "a.csv" except when negated')
    assert lexicon.categories["怒"] == {"窝火": 5} and lexicon.categories["恶.烦闷"] == {"窝火": 3}
    assert [lexicon.score(text).categories["乐"] for text in ("乐呵", "不乐呵")] == [1, 0]
    lexicon.save("b.dutir.tsv")
    assert Path("b.dutir.tsv").read_text("utf-8").splitlines()[1] == "窝火\tNA\t5\t0"


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("a.dic", "%\n1\ta\n%\n开心\t2\n", "line 4: expected a word and then the numbers"),
        ("a.dic", "%\n1\ta\n1\tb\n%\n开心\t1\n", "two categories have the number 1"),
        ("a.dic", "%\na\n%\n开心\t1\n", "a number and a category's name"),
        ("a.yaml", "开心: {valence: 7}\n", "gives words scores"),
        ("a.csv", "word,note,source\n开心,甲,乙\n", "not clear where the categories are"),
        ("a.csv", "喜,惧,其他\n开心,害怕,这一行是后来加的，还需要再核对\n", "the column 其他 holds sentences"),
        ("a.csv", "category,word\n,开心\n", "line 2: this row has no category"),
        ("a.csv", "category,word,weight\n喜,开心,很\n", "line 2: a weight is a number"),
        ("a.csv", "", "holds no terms"),
    ],
)
def test_faulty_files(write, name, content, message):
    write(name, content)
    (problem,) = lexc.check(write("my.rules", f'category from "{name}"\ncategory a += 甲'))
    assert message in problem.message


RULES = """
category tech.ai = 人工智能 AI "machine learning" 智能*
category tech.data = 大數據 大数据 AI
category mood = "=_=" no 007
category mood.low = 难过
category "5G 网络" = 基站
category none =
"""
FILES = ["a.dic", "a.yaml", "a.quanteda.yaml", "a.csv", "a.categories.tsv", "a.categories-wide.xlsx", "a.dutir.xlsx"]


@pytest.mark.parametrize("name", FILES)
def test_categories_come_back_the_same(write, name):
    lexicon = compiled(RULES.replace("category none =", "") if "dutir" in name else RULES)
    assert lexicon.save(name) == []
    again = compiled(f'category from "{name}"')
    assert list(again.categories.items()) == list(lexicon.categories.items())
    again.save(f"again.{name}")
    assert Path(f"again.{name}").read_bytes() == Path(name).read_bytes()


@settings(max_examples=40)
@given(
    st.dictionaries(
        st.text("甲乙aB_1", min_size=1, max_size=3).map("c{}".format),
        st.lists(
            st.text("好風險aZ9=-", min_size=1, max_size=4).map("词{}".format), min_size=1, max_size=5, unique=True
        ),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from(FILES),
)
def test_any_lists_come_back(tmp_path_factory, general, lists, name):
    categories = {key: Category((Members(dict.fromkeys(terms, 1.0), ""),)) for key, terms in lists.items()}
    program = replace(general.program, categories=categories)
    path = tmp_path_factory.getbasetemp() / name
    lexc.Lexicon(replace(general.compiled, entries=(), program=program)).save(path)
    found = {(row.category, row.term) for rows in read_categories(path).values() for row in rows if row.term}
    assert found == {(key, term) for key, terms in lists.items() for term in terms}


def test_other_tools_read_the_exports(write):
    lexicon = compiled(RULES)
    for name in ("a.dic", "a.quanteda.yaml", "a.jieba.txt"):
        lexicon.save(name)
    lines = iter(Path("a.dic").read_text("utf-8").splitlines()[1:])
    terms = dict(liwc.dic._parse_lexicon(lines, dict(liwc.dic._parse_categories(lines))))
    assert terms["AI"] == ["tech", "tech.ai", "tech.data"] and terms["大數據"] == ["tech", "tech.data"]
    keys = yaml.safe_load(Path("a.quanteda.yaml").read_bytes())
    assert keys["tech"]["data"] == ["大數據", "大数据", "AI"] and keys["mood"] == ["=_=", "no", "007", "难过"]
    assert "人工智能" in Path("a.jieba.txt").read_text("utf-8").split()


def test_an_export_says_what_it_cannot_hold(write, run):
    rules = "word 好 -> 0.5\ncategory positive = 开心:2 *化 except when negated\ncategory cloud = 云 when before 平台"
    run("build", "--rules", write("my.rules", rules), "-o", "my.json")
    said = run("export", "my.json", "-o", "a.dic", "-o", "a.csv").stderr
    for part in (
        "(*化)",
        "`except when negated` of positive",
        "weights of positive",
        "`when` of cloud",
        "no categories",
    ):
        assert part in said
    assert imported("a.dic") == {"sentiment_positive": {"好": 1}, "negative": {}, "positive": {"开心": 1}, "cloud": {}}
    exported = run("export", "my.json", "--kind", "category").stdout
    assert exported == "category\tword\tweight\npositive\t开心\t2\npositive\t*化\t1\ncloud\t\t\n"
    assert run("export", "my.json", "--format", "liwc", "--kind", "sentiment").stdout.endswith("negative\n%\n好\t1\n")
