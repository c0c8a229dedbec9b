from pathlib import Path

import pytest

import lexc
from lexc.runtime.files.reading.text import read_lines

TEXT = "房間很乾淨，服務也好。\n隔音太差，一夜沒睡。\n早餐豐富，下次還會再來。\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gbk", "gb18030", "big5"]


def read(path, encoding=None):
    return "".join(read_lines(path, encoding))


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("padding", ["", "a", "ab"])
def test_detected_wherever_the_sample_ends(write, encoding, padding):
    for text in (padding + TEXT, padding + TEXT * 4000):
        assert read(write("a.txt", text.encode(encoding))) == text


def test_four_byte_characters_of_gb18030(write):
    text = "房间很干净，服务也好😀\n隔音太差，一夜没睡𠮷\n"
    assert read(write("a.txt", text.encode("gb18030"))) == text


def test_files_joined_end_to_end_lose_their_marks(write):
    assert read(write("a.txt", TEXT.encode("utf-8-sig") * 2)) == TEXT * 2


def test_a_named_encoding_overrules_detection(write):
    path = write("a.txt", "很好".encode("gbk"))
    assert read(path, "big5") == "很好".encode("gbk").decode("big5") != read(path)


@pytest.mark.parametrize(("name", "written", "text"), [("GB2312", "gbk", "朱镕基"), ("big5", "cp950", "房間裏～€")])
def test_a_named_encoding_covers_what_windows_writes_under_that_name(write, name, written, text):
    assert read(write("a.txt", text.encode(written)), name) == text


@pytest.mark.parametrize(
    ("content", "encoding", "line"),
    [
        (TEXT.encode() + "很好".encode()[1:] + TEXT.encode(), None, 4),
        (TEXT.encode() + TEXT.encode("gbk"), None, 4),
        (TEXT.encode()[:-2], None, 3),
        (TEXT.encode("utf-16")[:-1], None, 3),
        (TEXT.encode("gbk") * 4000 + b"\xff\n", None, 12001),
        (TEXT.encode("gbk") + b"\xff\n", "gbk", 4),
    ],
    ids=range(6),
)
def test_bad_bytes_are_reported_by_file_and_line(write, content, encoding, line):
    with pytest.raises(lexc.InputError, match=f"a.txt, line {line}: "):
        read(write("a.txt", content), encoding)


@pytest.mark.parametrize("name", ["klingon", "base64", "rot13", "a\0"])
def test_an_unknown_encoding(write, name):
    with pytest.raises(lexc.InputError, match="not a known encoding"):
        read(write("a.txt", TEXT), name)


def test_a_picture_is_not_text(write):
    with pytest.raises(lexc.InputError, match="not a text file"):
        read(write("a.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256))))


@pytest.mark.parametrize(
    ("option", "content"),
    [
        ("--rules", "import zh\nword 拉胯 翻车 -> -0.8\n"),
        ("--synonyms", "拉胯 糟糕 差劲\n"),
        ("--words", "拉胯\n糟糕\n"),
        ("--user-dict", "拉胯 100\n好 5\n"),
    ],
    ids=lambda value: value if value.startswith("--") else "",
)
def test_naming_the_corpus_encoding_does_not_garble_the_other_files(run, write, option, content):
    write("a.txt", (TEXT + "太拉胯了\n真拉胯\n很拉胯\n").encode("gbk"))
    write("other.txt", content)
    run("build", "a.txt", option, "other.txt", "--corpus-only", "-o", "detected.tsv")
    run("build", "a.txt", option, "other.txt", "--corpus-only", "-o", "named.tsv", "--encoding", "gbk")
    assert Path("named.tsv").read_bytes() == Path("detected.tsv").read_bytes()


@pytest.mark.parametrize("lines", [500, 20_000])
@pytest.mark.parametrize("encoding", ["gbk", "cp950", "utf-8"])
def test_a_little_chinese_after_much_english(write, lines, encoding):
    text = "A quiet street, and a soft bed.\n" * lines + "早餐不好吃，就是位置方便\n"
    assert read(write("a.txt", text.encode(encoding))) == text


def test_big5_is_read_as_windows_writes_it(write):
    text = TEXT * 50 + "一晚要90€～太貴了\n" + TEXT
    assert read(write("a.txt", text.encode("cp950"))) == text


@pytest.mark.parametrize("option", ["--rules", "--words"])
def test_a_few_characters_that_fit_two_encodings_are_asked_about(run, write, option):
    write("a.txt", ("word 卤蛋 -> 0.5\n" if option == "--rules" else "卤蛋\n").encode("gbk"))
    assert "--encoding" in run("build", option, "a.txt", status=1).stderr
    run("build", option, "a.txt", "--encoding", "gbk")
    assert "卤蛋" in lexc.load("lexicon.json")
