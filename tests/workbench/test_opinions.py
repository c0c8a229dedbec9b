import csv
import io
from pathlib import Path

import openpyxl
import pandas
import pytest

import lexc
from lexc.runtime.lexicon import rows, summary

TABLE = """店,score,评论
东,5,前台很热情，早餐不错。
西,1,前台不热情。早餐很差，早餐差！
西,3,
东,4,=前台热情，小说很精彩。很满意
"""
SUMMARY = [
    ["服务", 3, 2, 1, 0.3333, "前台热情 (2)", "前台不热情 (1)", "前台很热情", "前台不热情"],
    ["餐饮", 2, 1, 2, 0.6667, "早餐不错 (1)", "早餐差 (2)", "早餐不错", "早餐很差"],
]


@pytest.fixture
def files(write, hotel):
    hotel.save("hotel.json")
    return "hotel.json", write("reviews.csv", TABLE)


def tsv(text):
    return list(csv.DictReader(io.StringIO(text), delimiter="\t"))


def test_a_row_for_each_opinion_with_the_users_columns(run, files):
    result = run("opinions", *files)
    found = tsv(result.stdout)
    assert [(row["row"], row["店"], row["input_score"], row["aspect"], row["target"]) for row in found[:3]] == [
        ("1", "东", "5", "服务", "前台"),
        ("1", "东", "5", "餐饮", "早餐"),
        ("2", "西", "1", "服务", "前台"),
    ]
    for row in found[:5]:
        assert row["评论"][int(row["start"]) : int(row["end"])] == row["opinion"]
        assert row["评论"][int(row["target_start"]) : int(row["target_end"])] == row["target"]
    assert found[-1]["row"] == "4" and found[-1]["评论"].startswith("'=") and found[-1]["target_start"] == ""
    assert "Found 8 opinions in 4 rows." in result.stderr
    assert run("opinions", *files, "--columns", "opinion,店").stdout.startswith("opinion\t店\n很热情\t东\n")


def test_the_summary_in_the_terminal_and_in_a_workbook(run, files):
    shown = run("opinions", *files, "-o", "out.xlsx", "--group-by", "店", "--top", 1).stdout
    lines = [" ".join(line.split()) for line in shown.splitlines()]
    assert lines[1:4] == ["服务 3 2 1 33%", "+ 前台热情 (2) “前台很热情”", "- 前台不热情 (1) “前台不热情”"]
    assert "Also: 餐饮 (3)" in lines and lines[lines.index("店: 西") + 2] == "餐饮 1 0 2 100%"
    book = openpyxl.load_workbook("out.xlsx")
    assert book.sheetnames == ["opinions", "summary", "groups"]
    totals = [list(row) for row in book["summary"].values][1:]
    assert totals[:2] == SUMMARY and [row[0] for row in totals[2:]] == ["(other)", "(no target)"]
    assert ("西", "服务", 1, 0, 1, 1) in [row[:6] for row in book["groups"].values]
    assert book["opinions"].max_row == 9 and book["opinions"]["C9"].data_type == "s"


def test_the_summary_alone(run, files):
    found = tsv(run("opinions", *files, "--summary", "-", "--group-by", "店").stdout)
    assert [found[0][name] for name in ("店", "aspect", "praise", "blame")] == ["东", "服务", "2", "0"]
    assert "different files" in run("opinions", *files, "-o", "a.csv", "--summary", "a.csv", status=2).stderr
    assert "also an input" in run("opinions", *files, "--summary", "reviews.csv", status=1).stderr


def test_one_text_no_opinions_and_long_documents(run, write, files):
    assert "很热情  about 前台  aspect 服务" in run("opinions", files[0], "--text", "前台很热情").stdout
    assert tsv(run("opinions", files[0], "-", input="今天星期三\n").stdout) == []
    write("docs/甲_2020.txt", "今天星期三。" * 7000 + "早餐很差")
    run("opinions", files[0], "docs", "--file-names", "{shop}_{year}", "-o", "out.xlsx")
    (row,) = pandas.read_excel("out.xlsx", engine="calamine").to_dict("records")
    assert (row["shop"], row["target_start"], row["text"][-1]) == ("甲", 42000, "…")


def test_workers_change_nothing(run, write, files, reviews, monkeypatch):
    monkeypatch.setattr(rows, "_SHARD_CHARACTERS", 1000)
    write("many.txt", "\n".join(reviews))
    one, two = (run("opinions", files[0], "many.txt", "--workers", count) for count in (1, 2))
    assert one.output == two.output and len(tsv(one.stdout)) > len(reviews)


def test_python_gives_the_same(run, files, hotel):
    run("opinions", *files, "-o", "out.xlsx", "--group-by", "店")
    frame = pandas.DataFrame(hotel.opinions_many(pandas.read_csv("reviews.csv"), "评论"))
    written = pandas.read_excel("out.xlsx", sheet_name=None, engine="calamine")
    pandas.testing.assert_frame_equal(frame.fillna(""), written["opinions"].fillna(""))
    for source in (frame, written["opinions"].sort_values("opinion")):
        assert pandas.DataFrame(lexc.summarize(source)).to_numpy().tolist()[:2] == SUMMARY
    assert lexc.summarize(frame, "店") == written["groups"].fillna("").to_dict("list")
    assert set(lexc.summarize(frame.assign(店=float("nan")), ["店"])["店"]) == {None}
    assert lexc.summarize(hotel.opinions_many([None, ""]))["aspect"] == []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda lexicon: lexicon.opinions_many("很好"), "for one, call opinions"),
        (lambda lexicon: lexicon.opinions_many(pandas.DataFrame({"a": [1], "b": [2]})), "set text_column"),
        (lambda lexicon: lexc.summarize(["很好"]), "what opinions_many gives"),
        (lambda lexicon: lexc.summarize(lexicon.opinions_many(["很好"]), "店"), "no column called 店"),
    ],
)
def test_mistakes_in_python(hotel, call, message):
    with pytest.raises(lexc.InputError, match=message):
        call(hotel)


def test_common_wordings_outlast_a_flood_of_rare_ones(hotel, monkeypatch):
    monkeypatch.setattr(summary, "_WORDINGS_KEPT", 4)
    texts = [text for dish in "鱼虾肉蛋汤粥" for text in ("早餐很差", "早餐很差", f"{dish}难吃")]
    totals = lexc.summarize(hotel.opinions_many(texts))
    assert totals["blame"] == [18] and totals["blame_wordings"][0].startswith("早餐很差 (12), ")


@pytest.mark.parametrize(
    ("texts", "wording"),
    [
        (["早餐也很差"], "早餐也很差 (1)"),
        (["早餐也很差", "早餐很差", "很差的早餐"], "早餐很差 (3)"),
        (["很差的早餐"], "很差的早餐 (1)"),
        (["枕头底下竟然还有一只蟑螂"], "枕头…"),
    ],
)
def test_a_wording_is_one_that_somebody_wrote(hotel, texts, wording):
    (shown,) = lexc.summarize(hotel.opinions_many(texts))["blame_wordings"]
    assert shown.startswith(wording)


def test_the_entries_as_a_frame(hotel):
    frame = hotel.to_frame().set_index("word")
    assert len(frame) == len(hotel) and frame.score["干净"] == hotel["干净"].score


def test_eval_measures_targets_and_their_sides(run, write, files):
    gold = """text,对象,side
酒店前台很热情，早餐很差，床很舒服,酒店前台,正面
,早餐,正面
房间很好。有电梯和泳池,电梯、泳池,负面
,房间,中性
位置很差,位置,负面
"""
    flags = ("--target-column", "对象", "--label-column", "side")
    shown = run("eval", files[0], write("gold.csv", gold), *flags).stdout
    lines = [" ".join(line.split()) for line in shown.splitlines()]
    assert lines[0] == "5 targets in 3 texts"
    assert lines[4:6] == ["both 0.500 0.400 0.444 5", "any side 0.750 0.600 0.667 5"]
    assert {"On the wrong side (1):", "Not found (2):", "Not in your labels (1):"} <= set(lines)


def test_aspects_are_written_as_rules_and_edits_are_kept(run, write, files):
    for _ in range(2):
        run("export", files[0], "-o", "aspects.rules")
    assert lexc.check("aspects.rules") == ()
    edited = Path("aspects.rules").read_text("utf-8").replace("aspect 餐饮 =", "aspect 吃喝 =")
    write("aspects.rules", edited)
    for command in (["export", files[0]], ["build", "reviews.csv"]):
        assert "has been edited" in run(*command, "-o", "aspects.rules", status=1).stderr
    assert Path("aspects.rules").read_text("utf-8") == edited
    lexicon = lexc.build(rules="aspects.rules", words=["好"])
    assert [one.aspect for one in lexicon.opinions("早餐很差，房间很贵。酒店很旧。屏幕很好")] == [
        "吃喝",
        "价格",
        "设施",
        "",
    ]


def test_the_report_charts_the_aspects(write):
    texts = [f"{number}号前台很热情。早餐很差" for number in range(3)] + ["早餐<b>也很好"]
    lexc.build(texts, output="report.html")
    chart = Path("report.html").read_text("utf-8").partition('<section id="aspects">')[2].partition("</section>")[0]
    assert "早餐很差 <small>3<" in chart and 'style="width: 80.0%"></span> 3' in chart and "<b>" not in chart
