"""Tables that could be read in two ways, and what `lexc score` makes of the user's own columns."""

import csv
import datetime
import errno
import io
import json
from pathlib import Path

import openpyxl
import pandas
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from workbooks import workbook

import lexc
from lexc.runtime.files.reading.documents import read_documents
from lexc.runtime.files.writing import write_table
from lexc.runtime.model.settings import Layout

TEXTS = ["床很软", "电梯太慢", "还会再来"]


def texts(path, **layout):
    return [document.text for document in read_documents([Path(path)], Layout(**layout))]


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    (folder / "a.rules").write_text("word 好 -> 0.8\nword 差 -> -0.8\n", "utf-8")
    lexc.build(rules=folder / "a.rules", output=folder / "a.json")
    return folder / "a.json"


@pytest.mark.parametrize(
    "row", ["k{n}7,2025-03-0{n},{text}", "{text},{n}星", "2025年3月{n}日,{text}", "app,{text}", "{n},{text},"]
)
def test_a_first_row_like_the_rest_is_kept(write, row):
    write("a.csv", "\n".join(row.format(n=n, text=text) for n, text in enumerate(TEXTS, 1)))
    assert texts("a.csv", text_column=str(row.split(",").index("{text}") + 1)) == TEXTS


@pytest.mark.parametrize("header", ["单号,住客的话", "code,words", ",0", "编号,住客的话"])
def test_a_first_row_unlike_the_rest_is_a_header(write, header):
    assert texts(write("a.csv", header + "".join(f"\n{n},{text}" for n, text in enumerate(TEXTS)))) == TEXTS


@pytest.mark.parametrize("content", ["amy,床很软\nbo,电梯太慢\n", "amy,床很软\n1988,电梯太慢\n", "nice\n电梯太慢\n"])
def test_a_first_row_that_could_be_either_is_asked_about(write, content):
    with pytest.raises(lexc.InputError, match=r"line 1: .*--header or --no-header"):
        texts(write("a.csv", content))
    assert texts("a.csv", header=True) == ["电梯太慢"]
    assert len(texts("a.csv", header=False)) == 2


def test_no_sheet_of_texts_is_passed_over_in_silence(write):
    book = workbook(说明=[["请勿外传"]], 春=[["评论"], ["床很软"]], 夏=[[1, "电梯太慢"], [2, "还会再来"]], 数=[[3]])
    with pytest.raises(lexc.InputError, match=r"is in 春, but not in 夏\. .*--sheet"):
        texts(book)
    assert texts(book, sheets=("春", "夏")) == TEXTS
    with pytest.raises(lexc.InputError, match=r"no sheet called 秋.*说明, 春, 夏, 数"):
        texts(book, sheets=("春", "秋"))


def test_every_way_in_takes_the_options(run, write, lexicon):
    book = workbook(**{"2024": [["很好", "1"], ["很差", "0"]], "2025": [["评论"], ["不错"]]})
    flags = ("--sheet", "2024", "--no-header", "--no-quoted")
    assert len(run("score", lexicon, book, *flags).stdout.splitlines()) == 3
    assert "2 texts" in run("eval", lexicon, book, "--label-column", "2", *flags).stdout
    rules = write("a.rules", "word 好 -> 1\n")
    assert "2 texts" in run("build", book, "--rules", rules, *flags).stderr
    assert lexc.build(book, rules=rules, sheet="2024", header=True).provenance["counts"]["texts"] == 1
    write("lexc.toml", 'corpus = "a.xlsx"\nrules = "a.rules"\nsheet = 2024\nheader = true\n')
    assert "1 text " in run("build").stderr


@pytest.mark.parametrize("margin", [0, 2])
def test_a_merged_cell_belongs_to_each_of_its_rows(run, write, lexicon, margin):
    frame = pandas.DataFrame({"店": list("甲甲乙乙"), "月": [1, 2, 1, 2], "text": ["好", "差", "差", "差"]})
    frame.set_index(["店", "月"]).to_excel("a.xlsx", startrow=margin, startcol=margin)
    rows = [line.split("\t") for line in run("score", lexicon, "a.xlsx", "--group-by", "店").stdout.splitlines()]
    assert [row[:2] for row in rows[1:]] == [["甲", "2"], ["乙", "2"]]


def test_a_header_of_two_rows(write):
    book = openpyxl.load_workbook(workbook(a=[["评论", "打分"], [None, "服务", "卫生"], ["床很软", 4, 5]]))
    book.active.merge_cells("A1:A2")
    book.active.merge_cells("B1:C1")
    book.save("a.xlsx")
    assert texts("a.xlsx", label_column="卫生") == ["床很软"]


@pytest.mark.parametrize("columns", [["n", "text"], ["text", "n"], ["n", "text", "m"]])
def test_a_tab_file_from_pandas(write, columns):
    cells = ["床很软", '优点：近\n缺点：\t说"没房"', '"五星', "上\n\n\t下"]
    pandas.DataFrame({"n": range(4), "text": cells, "m": 5})[columns].to_csv("a.tsv", sep="\t", index=False)
    assert texts("a.tsv") == cells


def test_quotation_marks_that_could_be_either_are_asked_about(write):
    write("a.tsv", 'text\n"床很软\n电视才32"\n还会再来\n')
    with pytest.raises(lexc.InputError, match=r"line 2: .*--quoted .* --no-quoted"):
        texts("a.tsv")
    assert texts("a.tsv", quoted=True) == ["床很软\n电视才32", "还会再来"]
    assert texts("a.tsv", quoted=False) == ['"床很软', '电视才32"', "还会再来"]


@pytest.mark.parametrize("path", ["in/a.txt", "in"])
@pytest.mark.parametrize("heading", ["评论", "住客的话"])
def test_unicode_text_is_a_table(write, path, heading):
    write("in/a.txt", f'单号\t{heading}\t楼层\r\n1\t"床很软\n电梯太慢"\t5\r\n2\t还会再来\t1\r\n'.encode("utf-16"))
    assert texts(path) == ["床很软\n电梯太慢", "还会再来"]


def test_a_document_with_a_tab_in_it_is_no_table(write):
    write("in/a.txt", content := "名称\t果园年报\n今年收成不错。\n明年还要扩种。\n")
    assert texts("in") == [content]


@pytest.mark.parametrize(("name", "mark"), [("a.csv", ";"), ("a.tsv", ","), ("a.tsv", ";")])
def test_under_a_lone_heading_a_separator_is_text(write, name, mark):
    rows = [f"{text}{mark}真的" for text in TEXTS]
    assert texts(write(name, "\n".join(["评论", *rows]))) == rows


@pytest.mark.parametrize("indent", [0, 2])
@pytest.mark.parametrize("index", [None, ["a", "b", "c"]])
@pytest.mark.parametrize("orient", ["columns", "index", "records", "split", "table", "values"])
def test_json_from_pandas(write, orient, index, indent):
    pandas.DataFrame({"n": [7, 8, 9], "text": TEXTS}, index).to_json("a.json", orient=orient, indent=indent)
    assert texts("a.json") == TEXTS


@pytest.mark.parametrize(
    "value",
    [
        {"data": [{"text": text} for text in TEXTS]},
        {"code": 0, "message": "成功", "result": {"pages": [1], "list": [{"话": text} for text in TEXTS]}},
        {"comments": TEXTS},
        {"n": [1, 2, 3], "text": TEXTS},
        dict(enumerate(TEXTS)),
    ],
)
def test_json_that_wraps_its_rows(write, value):
    assert texts(write("a.json", json.dumps(value))) == TEXTS


def test_json_with_one_record_or_several_lists(write):
    assert texts(write("a.json", '{"text": "床很软", "tags": ["大床"]}')) == ["床很软"]
    with pytest.raises(lexc.InputError, match=r"several lists \(train, test\)"):
        texts(write("a.json", json.dumps({"train": TEXTS, "test": TEXTS})))


def test_a_workbooks_columns_come_out_as_they_went_in(run, write, lexicon):
    cells = [
        (63, "000000"),
        ("000064", "General"),
        (0.375, "0.0%"),
        (-12.5, "#,##0.00"),
        (True, "General"),
        (2.5, "General"),
        (datetime.datetime(2025, 3, 4), 'yyyy"年"m"月"d"日"'),
        (datetime.datetime(2025, 3, 4, 5, 6, 7), "yyyy-mm-dd h:mm:ss"),
        (datetime.time(8, 30), "h:mm"),
        (datetime.timedelta(hours=30), "[h]:mm"),
        ("#N/A", "General"),
        (None, "General"),
    ]
    book = openpyxl.Workbook()
    for column, (value, number_format) in enumerate([*cells, ("很好", "General")], 2):
        book.active.cell(2, column, f"c{'x' * column}" if value != "很好" else "text")
        book.active.cell(3, column, value).number_format = number_format
    book.save("a.xlsx")
    run("score", lexicon, "a.xlsx", "-o", "b.xlsx")
    written = openpyxl.load_workbook("b.xlsx").active[2][: len(cells)]
    assert [(cell.value, cell.number_format) for cell in written] == cells
    assert run("score", lexicon, "a.xlsx").stdout.splitlines()[1].startswith("000063\t000064\t0.375\t-12.5\t")
    run("score", lexicon, "a.xlsx", "-o", "b.jsonl")
    assert list(json.loads(Path("b.jsonl").read_bytes()).values())[:7] == [
        "000063",
        "000064",
        0.375,
        -12.5,
        True,
        2.5,
        "2025-03-04",
    ]


def test_json_values_come_out_as_they_went_in(run, write, lexicon):
    record = {"n": 3, "post": 4912345678901234567, "code": "3", "text": "好", "a": [1.5, {"b": None}], "c": None}
    run("score", lexicon, write("a.jsonl", json.dumps(record)), "-o", "b.jsonl")
    assert json.loads(Path("b.jsonl").read_bytes()).items() >= record.items()
    run("score", lexicon, "a.jsonl", "-o", "b.xlsx")
    assert [cell.value for cell in openpyxl.load_workbook("b.xlsx").active[2][:3]] == [3, "4912345678901234567", "3"]


def test_json_keeps_columns_that_share_a_heading(run, write, lexicon):
    run("score", lexicon, write("a.csv", "注,text,注,注.1\n上,好,中,下\n"), "-o", "b.jsonl")
    assert json.loads(Path("b.jsonl").read_bytes()).items() >= {"注": "上", "注.2": "中", "注.1": "下"}.items()


def test_a_scored_tab_file_has_no_formulas_and_a_lexicon_is_verbatim(run, write, lexicon):
    run("score", lexicon, write("a.csv", "n,text\n-3,=1+1好\n+4, @店家 差\n"), "-o", "b.tsv")
    rows = [line.split("\t")[:2] for line in Path("b.tsv").read_text("utf-8").splitlines()[1:]]
    assert rows == [["-3", "'=1+1好"], ["+4", "'@店家 差"]]
    lexc.build(words=["=_=", '"好'], rules=write("a.rules", "word 好 -> 1\n"), output="c.tsv")
    assert {line.split("\t")[0] for line in Path("c.tsv").read_text("utf-8").splitlines()} >= {"=_=", '"好'}


def test_a_text_too_long_for_excel_is_not_cut():
    write_table(content := io.BytesIO(), ".xlsx", ["text"], [[whole := "差" * 32_765 + "😀"]])
    assert openpyxl.load_workbook(content).active["A2"].value == whole
    with pytest.raises(lexc.InputError, match=r"row 2 .* Write \.csv"):
        write_table(io.BytesIO(), ".xlsx", ["text"], [[whole + "差"]])


def test_a_full_disk_while_a_workbook_is_packed(run, write, lexicon, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(xlsxwriter.packager.Packager, "_create_package", fail)
    assert "cannot write b.xlsx: No space" in run("export", lexicon, "-o", "b.xlsx", status=1).stderr
    assert not list(Path().iterdir())


@given(st.lists(st.lists(st.text(' ,"\r\n\t好') | st.none() | st.floats() | st.integers(), min_size=1, max_size=3)))
def test_a_csv_file_is_as_the_csv_module_writes_it(rows):
    written, expected = io.BytesIO(), io.StringIO()
    write_table(written, ".csv", ["a"], rows)
    csv.writer(expected).writerows([["a"], *rows])
    assert written.getvalue() == expected.getvalue().encode("utf-8-sig")
