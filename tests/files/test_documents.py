"""PDF files, Word files, and text whose lines were wrapped."""

import io
import textwrap
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

import lexc
from lexc.runtime.files.reading.documents import read_documents
from lexc.runtime.files.reading.wrapping import unwrapped
from lexc.runtime.model.settings import Layout

FIRST = "今年雨水偏多，果园的收成比往年少了两成，加上运费一涨再涨，合作社对明年的行情并不乐观，已经决定暂缓扩建冷库。"
SECOND = "好在新品种的口感很受欢迎，网上的订单比去年多了一倍，几位老客户也都续签了合同，社员们的收入总算没有减少。"
FONT = (
    "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font"
    "/Subtype/CIDFontType0/BaseFont/STSong-Light/DW 1000/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>"
    "/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6/Ascent 880/Descent -120>>>>]>>"
)
PICTURE = "q 300 0 0 400 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"


def pdf(*pages, trailer="", page_keys="/MediaBox[0 0 300 400]"):
    """Each page is 300 points wide, which leaves 20 characters between margins of 50."""
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for page in pages:
        objects.append(
            f"<</Type/Page/Parent 2 0 R{page_keys}/Resources<</Font<</F {FONT}>>>>/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(page)}>>\nstream\n{page}\nendstream")
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    return f"{body}{table}trailer\n<</Root 1 0 R/Size {len(objects) + 1}{trailer}>>\nstartxref\n{len(body)}\n%%EOF"


def lines(texts, x=50, y=330):
    return "".join(
        f"BT /F 10 Tf {x} {y - 15 * row} Td <{text.encode('utf-16-be').hex()}> Tj ET\n"
        for row, text in enumerate(texts)
    )


def word(document):
    document.save(content := io.BytesIO())
    return content.getvalue()


def read(path):
    return [document.text.strip().split("\n") for document in read_documents([Path(path)], Layout())]


def test_a_pdf_has_a_line_for_each_heading_and_paragraph(write):
    page = lines(["一、经营情况", *textwrap.wrap(FIRST, 20), "销售渠道", *textwrap.wrap(SECOND, 20)])
    assert read(write("a.pdf", pdf(page))) == [["一、经营情况", FIRST, "销售渠道", SECOND]]


def test_a_page_that_is_turned(write):
    page = "0 1 -1 0 400 0 cm\n" + lines(textwrap.wrap(FIRST, 20))
    assert read(write("a.pdf", pdf(page, page_keys="/MediaBox[0 0 400 300]/Rotate 90"))) == [[FIRST]]


def test_a_sentence_runs_on_past_page_numbers_and_running_heads(write):
    *before, after = textwrap.wrap(FIRST, 20)
    pages = [
        lines([f"第{number}页"], 130, 20) + lines(["合作社年报"], 120, 375) + body
        for number, body in enumerate([lines(before, y=90), lines([after])], 1)
    ]
    assert read(write("a.pdf", pdf(*pages))) == [[FIRST]]


def test_two_columns(write):
    page = lines(textwrap.wrap(FIRST, 13), 10) + lines(textwrap.wrap(SECOND, 13), 155)
    assert read(write("a.pdf", pdf(page))) == [[FIRST, SECOND]]


def test_the_rows_of_a_table_stay_apart_and_a_cell_stays_whole(write):
    borders = "".join(f"{x} 295 0.5 47 re f\n" for x in (48, 186, 252))
    borders += "".join(f"48 {y} 204 0.5 re f\n" for y in (342, 311, 295))
    cells = lines(["苹果"]) + lines(["今年的销路不", "理想"], 190) + lines(["梨"], y=300) + lines(["很好"], 190, 300)
    assert read(write("a.pdf", pdf(borders + cells))) == [["苹果\t今年的销路不理想", "梨\t很好"]]
    rows = "".join(lines([name], y=y) + lines(["销路很好"], 210, y) for name, y in (("苹果", 330), ("梨", 315)))
    assert read(write("a.pdf", pdf(rows))) == [["苹果\t销路很好", "梨\t销路很好"]]


def test_short_reviews_in_a_pdf_stay_apart(write):
    reviews = ["房间很干净，前台的态度也不错", "隔音太差", "早餐还行，就是人多", "下次不来了"]
    assert read(write("a.pdf", pdf(lines(reviews)))) == [reviews]


def test_spaces_around_figures_are_not_breaks(write):
    assert read(write("a.pdf", pdf(lines(["利润减少 28% 左右。"]).replace("/F 10", "/F 10 Tf -3 Tc /F 10")))) == [
        ["利润减少28%左右。"]
    ]


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", pdf(PICTURE), "no text on 1 of its 1 pages.*OCR"),
        ("a.pdf", pdf(*(PICTURE + lines([number], 140, 20) for number in "12")), "OCR"),
        ("a.pdf", pdf(lines(["年度报告"]), PICTURE, PICTURE), "no text on 2 of its 3 pages"),
        ("a.pdf", pdf(lines(["很好"]))[:90], "a.pdf is damaged"),
        ("a.pdf", pdf(lines(["很好"]), trailer=LOCK), "locked.*password"),
        ("a.pdf", "", "a.pdf is damaged"),
        ("a.docx", word(docx.Document())[:-200], "a.docx is damaged, locked or not a Word file"),
        ("a.docx", word(docx.Document()), "a.docx has no text"),
    ],
    ids=range(8),
)
def test_a_document_that_cannot_be_read_is_explained(write, name, content, message):
    with pytest.raises(lexc.InputError, match=message):
        read(write(name, content))


def test_a_word_file_is_read_in_order_with_its_tables_and_tracked_changes(write):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "合作社年报"
    document.add_heading("经营情况")
    table = document.add_table(1, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "销路很好"
    paragraph = document.add_paragraph("前景")
    paragraph._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>很</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>不</w:t></w:r></w:ins>"))
    paragraph.add_run("乐观。")
    assert read(write("a.docx", word(document))) == [["经营情况", "销路很好", "前景不乐观。"]]


def test_a_folder_of_reports_is_scored_a_file_a_row(run, write, general):
    general.save("a.json")
    wrapped = ["今年的雨水比往年多，果园的几位社员都说，", "合作社今年少收了两成果子，对明年的行情不", "乐观。"]
    document = docx.Document()
    document.add_paragraph("".join(wrapped))
    write("年报/a.docx", word(document))
    write("年报/b.PDF", pdf(lines(wrapped)))
    write("年报/c.txt", "\r\n".join(wrapped))
    write("年报/~$a.docx", b"\0")
    rows = [line.split("\t") for line in run("score", "a.json", "年报").stdout.splitlines()[1:]]
    assert [row[:2] for row in rows] == [[name, "".join(wrapped)] for name in ("a.docx", "b.PDF", "c.txt")]
    assert all(float(row[2]) < 0 for row in rows)


@pytest.mark.parametrize("width", range(20, 45, 3))
def test_wrapped_text_is_joined_at_any_width(width):
    paragraphs = ["一、经营情况", f"\u3000\u3000{FIRST}{SECOND}", "", "销售渠道", SECOND + FIRST, "苹果\t120\t很好"]
    wrapped = [paragraph[at : at + width] for paragraph in paragraphs for at in range(0, len(paragraph) or 1, width)]
    assert unwrapped("\n".join(wrapped)).replace("。\n", "。") == "\n".join(paragraphs).replace("。\n", "。")


@pytest.mark.parametrize("size", [3, 5, 10, 40, 320])
def test_a_review_a_line_is_left_alone(reviews, size):
    for at in range(0, len(reviews), size):
        for chosen in (reviews[at : at + size], [text.rstrip("。！") for text in reviews[at : at + size]]):
            assert unwrapped("\n".join(chosen)) == "\n".join(chosen)
