import csv
import re
from pathlib import Path

import pytest

import lexc

RULES = """category digital = 大数据 智能*:0.5 云计算
category digital.ai = 人工智能
category risk = 风险 except when negated except 风险投资
category cloud = 云 when before 平台
"""
TEXTS = ["公司用大数据管理风险", "大数据与人工智能", "不存在风险", "<b>智能化</b>的云平台"]


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    path = tmp_path_factory.mktemp("categories") / "my.rules"
    path.write_text(RULES, "utf-8")
    return lexc.build(rules=path)


@pytest.fixture
def saved(lexicon, write):
    lexicon.save("my.json")


def test_explain_says_why_a_term_counts_or_does_not(lexicon):
    assert lexicon.explain("智能化，加大数据，没有风险，风险投资，云").splitlines()[1:] == [
        "  category digital  智能化  by 智能*  weight 0.5  my.rules:1",
        "  category digital  大数据  my.rules:1  not counted: it is inside 加大 / 数据",
        "  category risk  风险  my.rules:3  not counted: it is negated",
        "  category risk  风险  my.rules:3  not counted: it is an exception",
        "  category cloud  云  my.rules:4  not counted: its context, or an exception, rules it out",
    ]
    assert lexicon.explain("桌子") == "桌子\n  In no category."


def test_sentiment_and_categories_are_shown_together(write, run):
    run("build", "--rules", write("my.rules", "word 危机 -> -0.5\ncategory risk = 危机"), "-o", "my.json")
    for arguments in (("explain", "my.json", "危机"), ("score", "my.json", "--text", "有危机")):
        shown = run(*arguments).stdout
        assert "-0.50" in shown and "category risk  危机  my.rules:2" in shown


def test_diff(saved, write, run):
    edited = "\n" + RULES.replace("云计算", "物联网").replace("0.5", "2").replace(" except 风险投资", "")
    run("build", "--rules", write("my.rules", edited), "-o", "new.json")
    assert run("diff", "my.json", "new.json").stdout.splitlines() == [
        "Changed in the categories:",
        "  digital",
        "    + 物联网",
        "    - 云计算",
        "    ~ 智能* 0.5 -> 2",
        "  risk",
        "    - except 风险投资",
    ]
    run("diff", "my.json", "new.json", "-o", "changes.tsv")
    rows = {
        row["word"]: row for row in csv.DictReader(Path("changes.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    }
    assert (rows["物联网"]["change"], rows["物联网"]["cause"]) == ("appeared", "category digital  my.rules:2")


def figures(output, name):
    return next(line.split()[1:] for line in output.splitlines() if line.startswith(f"{name} "))


def test_eval_on_words(saved, write, run):
    write("gold.csv", "word,category\n大数据,digital\n区块链,digital\n人工智能,digital.ai\n智能,other\n")
    result = run("eval", "my.json", "gold.csv")
    assert figures(result.stdout, "digital") == ["0.667", "0.667", "0.667", "3"]
    assert "digital  区块链" in result.stdout and "name no category: other" in result.stderr


@pytest.mark.parametrize("column", ["label", "risk"])
def test_eval_on_texts(saved, write, run, column):
    write("gold.csv", "text,risk,label\n有风险,1,risk、digital\n没有风险,0,\n危机来了,1,Risk\n")
    output = run("eval", "my.json", "gold.csv", "--label-column", column).stdout
    assert figures(output, "risk") == ["1.000", "0.500", "0.667", "2"] and "risk  危机来了" in output


def test_eval_measures_a_choice(write, run):
    rules = "category price = 价格 折扣\ncategory delivery = 快递\nchoice topic = price delivery"
    run("build", "--rules", write("my.rules", rules), "-o", "my.json")
    write("gold.csv", "text,label\n价格和折扣比快递重要,price\n快递到了,delivery\n")
    output = run("eval", "my.json", "gold.csv", "--label-column", "label").stdout
    assert "by the column `topic`" in output and figures(output, "delivery") == ["1.000", "1.000", "1.000", "1"]


def test_eval_still_measures_sentiment(saved, write, run):
    write("gold.csv", "word,label\n好,positive\n差,negative\n坏,negative\n")
    assert "no label is one of the lexicon's categories" in run("eval", "my.json", "gold.csv", status=1).stderr
    run("build", "--rules", write("b.rules", "word 好 -> 0.5\ncategory negative = 差"), "-o", "b.json")
    assert figures(run("eval", "b.json", "gold.csv").stdout, "positive") == ["1.000", "1.000", "1.000", "1"]


def test_the_report_and_the_summary_of_a_build(write, run):
    write("texts.txt", "\n".join(TEXTS))
    said = run("build", "texts.txt", "--rules", write("my.rules", RULES), "-o", "my.html", "--workers", 1).stderr
    assert "4 categories of 6 terms" in said and "entries" not in said and "seeds" not in said
    page = " ".join(Path("my.html").read_text("utf-8").split())
    english = re.sub(r'<span class="zh">.*?</span>|<.*?>', "", page)
    assert "digital 4 uses of 3 terms" in english and "risk 1 use of 1 term" in english
    assert "Never counted: 云计算" in english and "<b>智能化" not in page
