"""`lexc score` from a folder of reports to a firm-year table."""

import math
import tracemalloc

import openpyxl
import pyreadstat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexc
from lexc.runtime.lexicon.panel import MEASURES, Panel
from lexc.runtime.lexicon.tallies import grouped
from lexc.runtime.shards.workers import Workers

RULES = """
word 良好 -> +0.5
word 亏损 -> -0.5
category risk = 风险 危机 违约
category 数字化 = 大数据
choice topic = risk 数字化
"""
REPORTS = {
    "000001_2019年报.txt": "风险，风险！！危机。业绩良好。",
    "000001_2020年报.txt": "风险。业绩良好，市场良好，產品虧損。",
    "600002_2019年报.txt": "",
}
NAMES = ("--file-names", "{firm}_{year}*")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("panels")
    (folder / "my.rules").write_text(RULES, "utf-8")
    lexc.build(rules=folder / "my.rules").save(folder / "my.json")
    return folder / "my.json"


@pytest.fixture(scope="module")
def lexicon(saved):
    return lexc.load(saved)


@pytest.fixture
def score(run, write, saved):
    """The columns that the command prints, or else its message."""
    for name, text in REPORTS.items():
        write(f"reports/{name}", text)

    def scored(*arguments, status=0, input=None):
        result = run("score", saved, *arguments, "--workers", 1, status=status, input=input)
        rows = [line.split("\t") for line in result.stdout.splitlines()]
        return {name: cells for name, *cells in zip(*rows, strict=True)} or result.stderr

    return scored


def test_each_measure(lexicon):
    columns = lexicon.score_many(REPORTS.values(), add=MEASURES)
    assert columns["tokens"] == [5, 7, 0]
    assert columns["net_tone"] == [0.2, pytest.approx(1 / 7), None]
    assert lexicon.score("业绩良好").net_tone == 0.5
    assert (columns["risk"], columns["sentences"]) == ([3, 1, 0], [3, 2, 0])
    assert columns["risk_share"] == [0.6, pytest.approx(1 / 7), None]
    assert columns["risk_sentences"] == [pytest.approx(2 / 3), 0.5, None]
    assert columns["risk_tfidf"] == [pytest.approx(math.log(2) / 5), 0, None]
    assert list(columns.items())[-2:] == [("risk_危机", [1, 0, 0]), ("risk_风险", [2, 1, 0])]


def test_groups_are_the_documents(score):
    table = score("reports", *NAMES, "--group-by", "firm", "--add", "sentences,tf-idf", "--add", "words")
    assert table["firm"] == ["000001", "600002"]
    assert (table["texts"], table["topic"], table["risk_风险"]) == (["2", "0"], ["risk", ""], ["3", "0"])
    assert (table["risk_sentences"], table["risk_tfidf"]) == (["0.6", ""], ["0.0", ""])


@settings(max_examples=40)
@given(st.lists(st.lists(st.sampled_from(["风险", "危机", "大数据", "良好", "。", "😀"])).map("，".join), min_size=1))
def test_a_group_counts_what_its_texts_do_together(lexicon, texts):
    panel = Panel(lexicon, ["share", "words"])
    names, rows = panel.table(grouped(panel.tallies(([text] for text in texts), 0, Workers()), [], 0))
    together = lexicon.score_many(["\n".join(texts)], add="share,words")
    for name, cell in zip(names, next(rows), strict=True):
        assert name in ("score", "polarity", "topic") or [cell] == together[name]


def test_tfidf_keeps_no_rows_in_memory(lexicon):
    panel = Panel(lexicon, ["tfidf"])
    ((_, tally),) = panel.tallies([["风险"]], 0, Workers())
    tracemalloc.start()
    count = sum(1 for _ in panel.table(([f"{number}" + "注" * 20_000], tally) for number in range(500))[1])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 500
    assert peak < 1_000_000  # The rows take 20 MB.


def test_columns_are_chosen_and_dropped(score):
    table = score(
        "reports", *NAMES, "--add", "share,words", "--columns", "year，firm,risk_违约", "--columns", "*_share"
    )
    assert list(table) == ["year", "firm", "risk_违约", "risk_share", "数字化_share"]
    assert table["risk_违约"] == ["0", "0", "0"]
    assert list(score("reports", "--drop", "text,t*,*e,polarity")) == ["risk", "数字化"]
    assert list(score("reports", "--columns", "數字化")) == ["数字化"]


def test_long_reports_go_to_excel_without_their_text(score, write):
    def header():
        return next(openpyxl.load_workbook("out.xlsx").active.values)[:2]

    score("reports", "-o", "out.xlsx")
    assert header() == ("file", "text")
    write("reports/000003_2019.txt", "风险。" * 11_000)
    assert "text is left out" in score("reports", "-o", "out.xlsx")
    assert header() == ("file", "score")
    assert len(score("reports")["text"][2]) == 33_000
    assert "Excel's limit" in score("reports", "--columns", "file,text", "-o", "out.xlsx", status=1)


def test_codes_keep_their_zeros_and_years_are_numbers(score):
    flags = (*NAMES, "--columns", "firm,year,risk")
    score("reports", *flags, "-o", "out.xlsx")
    score("reports", *flags, "-o", "out.dta")
    stata, _ = pyreadstat.read_dta("out.dta")
    expected = [("000001", 2019, 3), ("000001", 2020, 1), ("600002", 2019, 0)]
    assert list(openpyxl.load_workbook("out.xlsx").active.values)[1:] == expected
    assert list(stata.itertuples(index=False)) == expected


def test_tables_and_folders_have_names_too(score, write):
    write("2019/000001.csv", "author,text\n甲,风险\n乙,危机\n")
    write("2020/000001.csv", "author,text\n丙,良好\n")
    table = score("2019", "2020/000001.csv", "--file-names", "{年份}/{公司}", "--text-column", "text")
    assert (table["年份"], table["公司"], table["risk"]) == (["2019", "2019", "2020"], ["000001"] * 3, ["1", "1", "0"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("reports", "--add", "shares"), "no measure is called shares"),
        (("reports", "--columns", "risk_share"), "no column is called risk_share"),
        (("reports", "--add", "words", "--columns", "risk_桌子"), "no column is called risk_桌子"),
        (("reports", "--drop", "*"), "leaves no column"),
        (("reports", "--file-names", "{firm}_{year}"), "000001_2019年报.txt does not fit"),
        (("reports", "--file-names", "{file}"), "has a column called file already"),
        (("-", *NAMES), "standard input has no file name"),
    ],
)
def test_mistakes_are_named(score, arguments, message):
    assert message in score(*arguments, status=1, input="风险")


def test_measures_need_a_category(general):
    with pytest.raises(lexc.InputError, match="no category to measure"):
        general.score_many(["好"], add=["share"])
