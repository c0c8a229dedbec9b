"""Any input gives a result or a diagnostic, never a traceback. FUZZ_EXAMPLES=5000 searches further."""

import io
import json
import os
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexc
from lexc.runtime.building.vectors.files import read_vectors
from lexc.runtime.files.compiled import encode
from lexc.runtime.files.reading.documents import read_documents
from lexc.runtime.files.reading.labels import label_polarities
from lexc.runtime.files.reading.thesaurus import read_thesaurus
from lexc.runtime.files.reading.wordlists import read_user_dictionary, read_words
from lexc.runtime.model.settings import Layout

fuzz = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", "100")))
RULES = """list positive = 好 棒:0.8
list negative = 差
list negator = 不
list degree = 很:1.5
opaque 美国
word 干净 "a b" -> 0.8
word 失望 ~> -0.5
rule negated: negator ( positive | negative ) + -> - positive
    like 不好
    except 不差
shape dup: $x $x "的" ? -> 0.5 * $x
expect positive: 干净
"""
RULE_PIECES = [
    *RULES.split(),
    *("\n", "\n  ", "import", "from", "thesaurus", "score", "to", "unlike", "when", "+=", "-=", "#", '"', '""', '"."'),
    *(
        '"a.rules"',
        '"none"',
        "zh.none",
        "$y",
        "^",
        "$",
        "9" * 400,
        "好:" + "9" * 400,
        "0",
        "，",
        "\0",
        "\ufeff",
        "\x0c",
    ),
]
FILE_PIECES = [
    *(piece.encode() for piece in ("text", "label", "word", "干净", "1", "1.0", "2 2", "sep=", "Aa01A01=", '{"text":')),
    *(bytes([byte]) for byte in b'\n\n\r\t,;" {}[]|\0\xff'),
    b"\xff\xfe",
    "干净".encode("gbk"),
]
JSON_VALUES = st.sampled_from(
    [
        None,
        True,
        0,
        -1,
        1,
        2.5,
        100,
        1e308,
        "",
        "好",
        "$x",
        "*",
        "shape",
        "variable",
        "cswp",
        [],
        [""],
        [[]],
        {},
        {"": 0},
    ]
)


def edits(pieces):
    return st.lists(st.tuples(st.integers(0, 10_000), st.integers(0, 2), pieces), min_size=1, max_size=3)


def edited(items, changes):
    items = list(items)
    for place, removed, inserted in changes:
        items[place % len(items) : place % len(items) + removed] = inserted
    return items


def use(lexicon):
    for word in ("干净", "不好", "好好", "棒棒的", "美国", "桌子", ""):
        assert -1 <= lexicon.judge(word).score <= 1
        assert isinstance(lexicon.explain(word), str)
    assert -1 <= lexicon.score("不很干净，好好失望").score <= 1


@fuzz
@given(edits(st.lists(st.sampled_from(RULE_PIECES) | st.text(max_size=3), max_size=3)))
def test_rule_files(write, changes):
    path = write("a.rules", " ".join(edited(RULES.replace("\n", " \n ").split(" "), changes)))
    with suppress(lexc.InputError):
        diagnostics = lexc.check(path, "utf-8")
        assert all("a.rules:" in str(diagnostic) for diagnostic in diagnostics)
        if all(diagnostic.severity != "error" for diagnostic in diagnostics):
            lexc.build(rules=path, output="a.json")
            use(lexc.load("a.json"))


@pytest.fixture
def lexicon_file(write):
    return encode(lexc.build(["很干净", "不好"], rules=write("a.rules", RULES)).compiled)


@fuzz
@given(edits(st.binary(max_size=2)))
def test_lexicons_with_damaged_bytes(write, lexicon_file, changes):
    with suppress(lexc.LexiconFileError):
        use(lexc.load(write("a.json", bytes(edited(lexicon_file, changes)))))


@fuzz
@given(st.integers(0, 10_000), JSON_VALUES)
def test_lexicons_with_a_wrong_value(write, lexicon_file, place, value):
    def slots(node):
        for key in list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
            yield node, key
            yield from slots(node[key])

    tree = json.loads(lexicon_file)
    found = list(slots(tree))
    node, key = found[place % len(found)]
    node[key] = value
    with suppress(lexc.LexiconFileError):
        use(lexc.load(write("a.json", json.dumps(tree))))


@fuzz
@given(st.sampled_from(["a.txt", "a.csv", "a.tsv", "a.json", "a.xls", "a.bz2"]), st.lists(st.sampled_from(FILE_PIECES)))
def test_input_files(write, name, pieces):
    path = write(name, b"".join(pieces))
    for read in (
        lambda: read_documents([path], Layout()),
        lambda: read_documents([path], Layout(encoding="utf-16")),
        lambda: label_polarities(document.label for document in read_documents([path], Layout("text", "label"))),
        lambda: read_words(path),
        lambda: read_thesaurus(path),
        lambda: read_user_dictionary(path),
        lambda: read_vectors(path, {"干净"}).words,
    ):
        with suppress(lexc.InputError):
            assert None not in list(read())


@fuzz
@given(st.sampled_from(["xl/workbook.xml", "xl/worksheets/sheet1.xml"]), edits(st.text('<>"/A19', max_size=2)))
def test_workbooks(write, member, changes):
    book = openpyxl.Workbook()
    for row in (["text", "label"], ["干净", 1]):
        book.active.append(row)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as whole, zipfile.ZipFile(path := write("a.xlsx", ""), "w") as damaged:
        for name in whole.namelist():
            text = whole.read(name).decode()
            damaged.writestr(name, "".join(edited(text, changes)) if name == member else text)
    with suppress(lexc.InputError):
        assert all(isinstance(document.text, str) for document in read_documents([path], Layout()))
