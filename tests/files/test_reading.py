import bz2
import gzip
import io
import json
import re
import struct
from pathlib import Path

import openpyxl
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import lexc
from lexc.runtime.building.corpus.merging import count_corpus
from lexc.runtime.files.reading.documents import Document, read_documents, text_tables
from lexc.runtime.files.reading.wordlists import read_user_dictionary, read_words
from lexc.runtime.files.writing import write_table
from lexc.runtime.model.progress import silent
from lexc.runtime.model.settings import Layout
from lexc.runtime.shards.workers import Workers

ROWS = [("房间很干净，服务也好", "1"), ("隔音太差", "0"), ("早餐丰富", "1")]
TEXTS = [text for text, _ in ROWS]
RECORDS = [{"text": text, "label": int(label)} for text, label in ROWS]
PLAIN = "\n".join(TEXTS) + "\n"


def table(header="text,label\n", row="{},{}\n"):
    return header + "".join(row.format(*cells) for cells in ROWS)


def xlsx(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def xls(rows):
    """An Excel 97 workbook: records in one stream of a compound file."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def begin(kind):
        return record(0x809, struct.pack("<HHHHII", 0x600, kind, 0, 1997, 0, 0))

    def cell(y, x, value):
        if isinstance(value, str):
            return record(0x204, struct.pack("<HHHHB", y, x, 0, len(value), 1) + value.encode("utf-16-le"))
        return record(0x203, struct.pack("<HHHd", y, x, 0, value))

    def entry(name, kind, child, start, size):
        name = (name + "\0").encode("utf-16-le")
        return struct.pack("<64sHBBiii36xiQ", name, len(name), kind, 1, -1, -1, child, start, size)

    stream = begin(5) + record(0x85, struct.pack("<IHBB", 37, 0, 1, 0) + b"S") + record(0xA) + begin(0x10)
    stream += b"".join(cell(y, x, value) for y, row in enumerate(rows) for x, value in enumerate(row)) + record(0xA)
    header = struct.pack(
        "<8s16x5H6x9i", bytes.fromhex("d0cf11e0a1b11ae1"), 62, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, -2, 0, -2, 0
    )
    chains = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    sectors = (header + bytes(4)).ljust(512, b"\xff") + chains.ljust(512, b"\xff") + directory.ljust(512, b"\0")
    return sectors + stream.ljust(4096, b"\0")


def read(*paths, **layout):
    documents = read_documents([Path(path) for path in paths], Layout(**layout))
    return [(document.text.strip(), document.label) for document in documents if document.text.strip()]


def texts(*paths, **layout):
    return [text for text, _ in read(*paths, **layout)]


CELLS = [["text", "label"], *([text, float(label)] for text, label in ROWS)]
TABLES = {
    "clean.csv": table(),
    "clean.tsv": table().replace(",", "\t"),
    "酒店 评论/第 1 批.CSV": table(),
    "crlf.csv": table().replace("\n", "\r\n"),
    "doubled-cr.csv": table().replace("\n", "\r\r\n"),
    "blank-rows.csv": "\n" + table(row="{},{}\n\n,\n"),
    "spaces.csv": table(" Text , Label \n", " {} , {} \n"),
    "spaces-round-quotes.csv": table(' "text" , "label" \n', ' "{}" , "{}" \n'),
    "semicolons.csv": table().replace(",", ";"),
    "declared.csv": "sep=|\n" + table().replace(",", "|"),
    "title.csv": "酒店评论汇总\n\n" + table(),
    "padded-title.csv": "酒店评论汇总,\n导出日期,2024-01-02\n,\n" + table(),
    "floats.csv": table(row="{},{}.0\n"),
    "index.csv": table(",text,label\n", "7,{},{}\n"),
    "unknown-heading.csv": table("留言,label\n"),
    "unicode-text.txt": table().replace(",", "\t").encode("utf-16"),
    "unknown-heading.txt": table("留言\tlabel\n", "{}\t{}\n"),
    "packed.csv.gz": gzip.compress(table().encode("gbk")),
    "packed.CSV.BZ2": bz2.compress(table().encode()),
    "lines.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
    "json-lines.txt": "\n".join(map(json.dumps, RECORDS)),
    "array.json": json.dumps(RECORDS, indent=2),
    "book.XLSX": xlsx(CELLS),
    "title.xlsx": xlsx([["说明"], ["请看下一页"]], [["酒店评论汇总"], [], *CELLS]),
    "offset.xlsx": xlsx([[], *([None, *row] for row in CELLS)]),
    "sheets.xlsx": xlsx(CELLS[:2], [], [CELLS[0], *CELLS[2:]]),
    "old.xls": xls(CELLS),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_reads_the_same_however_it_was_saved(write, name):
    assert read(write(name, TABLES[name]), label_column="label") == ROWS


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", PLAIN),
        ("a", PLAIN.replace("\n", "\r")),
        ("a.csv", PLAIN),
        ("a.csv", table("")),
        ("a.csv", table("", "{},web\n")),
        ("a.tsv", table("", "{1}\t{0}\n")),
        ("a.xlsx", xlsx([[text] for text in TEXTS])),
        ("a.json", json.dumps(TEXTS)),
    ],
    ids=range(8),
)
def test_a_file_with_no_header_keeps_its_first_row(write, name, content):
    assert texts(write(name, content)) == TEXTS


@pytest.mark.parametrize("name", ["a.tsv", "a.txt"])
def test_a_columns_number_is_not_taken_for_a_heading(write, name):
    write(name, "5\t很干净\n2\t太吵\n4\t不错\n")
    assert read(name, text_column="2", label_column="1") == [("很干净", "5"), ("太吵", "2"), ("不错", "4")]


def test_a_word_that_reads_like_a_heading_does_not_swallow_those_above_it(write):
    words = ["干净", "肮脏", "满意", "词汇", "失望"]
    assert read_words(write("a.xlsx", xlsx([[word] for word in words]))) == words


def test_a_list_with_a_second_column_and_no_header_keeps_its_first_word(write):
    assert read_words(write("a.csv", "干净,positive\n肮脏,negative\n")) == ["干净", "肮脏"]


@pytest.mark.parametrize("title", ["中文正面评价词语\t2", "中文正面评价词语 3730"])
def test_a_counted_title_is_no_word(write, title):
    assert read_words(write("a.txt", f"{title}\n\n干净\n给 ... 添堵\n".encode("gbk"))) == ["干净", "给 ... 添堵"]
    assert read_words(write("b.txt", "iphone 15\n干净\n")) == ["iphone 15", "干净"]


def test_quoted_cells(write):
    write("a.csv", 'text,n\n"太吵,\r\n说""没房""" ,1\n干净,2\n')
    write("a.tsv", 'text\tn\n"太吵,\n说""没房"""\t1\n干净\t2\n')
    for name in ("a.csv", "a.tsv"):
        (found,) = text_tables([Path(name)], Layout())
        assert list(found.rows) == [(2, ['太吵,\n说"没房"', "1"]), (4, ["干净", "2"])]


def test_stray_quotes_in_a_tab_file_join_no_rows(write):
    assert texts(write("a.tsv", 'n\ttext\n1\t"五星级\n2\t干净\n3\t太吵"\n')) == ['"五星级', "干净", '太吵"']


@pytest.mark.parametrize("extension", [".csv", ".tsv", ".jsonl", ".xlsx"])
@given(st.lists(st.text('好差 ,;"\n\t', max_size=6).map(lambda text: text.strip(" ")), min_size=1, max_size=5))
def test_what_lexc_writes_it_reads_back(write, extension, cells):
    # In a tab file, a quoted line break followed by text and a tab cannot be told from a stray quote and a new row.
    assume(extension != ".tsv" or not any(re.search("\n[^\t\n]+\t", cell) for cell in cells))
    rows = [[str(number), cell] for number, cell in enumerate(cells)]
    write_table(content := io.BytesIO(), extension, ["id", "text"], rows)
    (found,) = text_tables([write("a" + extension, content.getvalue())], Layout())
    assert [[number, cell.strip()] for _, (number, cell) in found.rows] == [[n, cell.strip()] for n, cell in rows]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "干净\n\n太吵\n"),
        ("a.csv", "text\n干净\n\n太吵\n"),
        ("a.csv", "text,n\n干净,1\n\n太吵,2\n"),
        ("a.tsv", "text\tn\n干净\t1\n\t\n太吵\t2\n"),
        ("a.jsonl", '{"text": "干净"}\n{"text": null}\n{"text": "太吵"}\n'),
        ("a.xlsx", xlsx([["text"], ["干净"], [], ["太吵"]])),
    ],
    ids=range(6),
)
def test_blank_rows_are_handed_on(write, name, content):
    (found,) = text_tables([write(name, content)], Layout())
    assert [cells[found.main_column("text")] for _, cells in found.rows] == ["干净", "", "太吵"]


def test_json_values_keep_their_spelling(write):
    write("a.jsonl", '{"text": "好\\ud83d", "id": 12345678901234567890, "price": 1.50, "tags": ["床", 2], "x": NaN}')
    (found,) = text_tables([Path("a.jsonl")], Layout())
    assert found.sample == [["好\ufffd", "12345678901234567890", "1.50", '["床", 2]', ""]]


def test_a_folder_holds_a_document_a_file_and_mixes_with_other_inputs(write):
    write("年报/2024/b.TXT", "利润下降".encode("utf-16"))
    write("年报/a.txt", "业绩良好\n前景光明\n")
    for passed_over in (".DS_Store", "~$a.xlsx", "logo.png"):
        write(f"年报/{passed_over}", b"\0\1")
    assert texts("年报", write("c.csv", table())) == ["利润下降", "业绩良好\n前景光明", *TEXTS]


def test_the_only_chinese_column_is_the_text_unless_another_is_called_so(write):
    assert texts(write("a.csv", "comments,留言\n12,很干净\n")) == ["很干净"]
    assert texts(write("a.csv", "酒店,评论\n东方宾馆,很干净\n")) == ["很干净"]
    with pytest.raises(lexc.InputError, match="Its columns are: text, label"):
        texts(write("a.csv", "text,label\n" + "fine,好评\n" * 60 + "很干净,好评\n"))


@pytest.mark.parametrize(
    ("name", "content", "layout", "message"),
    [
        ("a.csv", "酒店,留言\n东方,干净\n", {}, "--text-column. Its columns are: 酒店, 留言"),
        ("a.csv", table(), {"text_column": "body"}, "no column called body.*text, label"),
        ("a.csv", "text,text\n好,差\n", {"text_column": "text"}, "more than one column"),
        ("a.txt", PLAIN, {"label_column": "label"}, "plain text"),
        ("a.csv", table() + '"太吵,0\n干净,1\n"还行",1\n', {}, "line 5: a quotation mark"),
        ("a.csv", table() + "太吵,太脏,0\n", {}, "line 5: 3 cells"),
        ("a.jsonl", '{"text": "好"}\n{"text": \n', {}, "line 2"),
        ("a.json", '[{"text": "好"},', {}, "neither JSON Lines nor"),
        ("a.xlsx", xlsx(CELLS)[:-300], {}, "damaged"),
        ("a.txt.gz", gzip.compress(PLAIN.encode())[:-9], {}, "cut short"),
        ("a.doc", "很好", {}, "Save its text"),
    ],
    ids=range(11),
)
def test_what_cannot_be_read_is_explained(write, name, content, layout, message):
    with pytest.raises(lexc.InputError, match=message):
        read(write(name, content), **layout)


def test_standard_input_builds_what_a_file_does(run, write, reviews):
    content = "id,text\n" + "".join(f'1,"{text}"\n' for text in reviews)
    run("build", write("a.csv", content), "-o", "file.tsv")
    run("build", "-", "-o", "piped.tsv", input=content.encode("gb18030"))
    assert Path("piped.tsv").read_bytes() == Path("file.tsv").read_bytes()


def test_duplicates_count_once_across_files_and_scripts(run, write):
    result = run("build", write("a.txt", PLAIN + "隔音太差\n"), write("b.txt", " 早餐豐富 \n"), "-o", "a.json")
    assert "3 texts" in result.stderr and "2 duplicates" in result.stderr
    assert lexc.load("a.json")["丰富"].frequency == 1


def test_segmented_text_keeps_its_words(write):
    documents = read_documents([write("a.txt", "房间 很干 净 啊\n服务 也 不错\n")], Layout())
    assert "很干" in count_corpus(documents, (), Workers(), silent).words
    assert not next(read_documents([write("a.txt", "房间很干净 服务也不错 下次还来\n")], Layout())).segmented


def test_a_user_dictionary_changes_one_build_only(write):
    dictionary = tuple(read_user_dictionary(write("d.txt", "\ufeff間很乾 90000000 n\r\n\r\n拉胯\r\n大床房 n\r\n")))
    assert dictionary == (("间很干", 90000000, "n"), ("拉胯", None, None), ("大床房", None, "n"))
    assert "间很干" in count_corpus([Document("这间很干")], dictionary, Workers(), silent).words
    assert "间很干" not in count_corpus([Document("这间很干")], (), Workers(), silent).words
