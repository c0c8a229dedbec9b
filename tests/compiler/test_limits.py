"""Past a limit comes a refusal. Each case runs in a process whose memory and processor time are capped."""

import gzip
import os
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from lexc.compiler.sources import DEEPEST_IMPORT, LARGEST_FILE
from lexc.runtime.files.compiled import LARGEST_LEXICON
from lexc.runtime.files.reading.archives import LARGEST_UNPACKED
from lexc.runtime.files.reading.text import LONGEST_LINE
from lexc.runtime.model.program import LONGEST_PATTERN, LONGEST_WORD

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs resource limits")
CAPPED = """
from resource import *
setrlimit(RLIMIT_DATA, (1 << 30, 1 << 30))
setrlimit(RLIMIT_CPU, (15, 15))
from lexc.cli import main
main()
"""


def capped(*arguments, status=1, refusal=None):
    command = [sys.executable, "-c", CAPPED, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, env={**os.environ, "OPENBLAS_NUM_THREADS": "1"}, timeout=200)
    shown = (result.stdout + result.stderr).decode()
    refused = refusal is not None and refusal in shown
    assert (result.returncode == status or refused) and "Traceback" not in shown and len(shown) < 5000, shown[-2000:]
    return shown


@pytest.fixture
def build(write):
    return lambda *arguments, **options: capped(
        "build", "--rules", write("a.rules", "word 好 -> 1"), *arguments, **options
    )


def test_the_size_of_a_rule_file(write):
    assert "Split it" in capped("check", write("a.rules", ("#" * 99 + "\n") * (LARGEST_FILE // 100 + 1)))


def test_the_depth_of_imports(write):
    for depth in range(DEEPEST_IMPORT + 2):
        write(f"{depth}.rules", f'import "{depth + 1}.rules"\n' * 2 if depth <= DEEPEST_IMPORT else "")
    assert "import-depth" in capped("check", "0.rules")
    capped("check", "1.rules", status=0)


def test_the_length_of_a_word(write):
    capped("check", write("a.rules", f"word {'好' * LONGEST_WORD} -> 1"), status=0)
    assert "word-length" in capped("check", write("a.rules", f"word {'好' * 100_000} -> 1"))


def test_a_very_long_listed_word(write):
    capped("build", "--words", write("a.txt", "不好" * 50_000), status=0)


def test_the_length_of_a_line(write, build):
    write("a.txt.gz", gzip.compress(b"a" * 1_000_000) * (10 * LONGEST_LINE // 1_000_000))
    assert "line 1: longer than" in build("a.txt.gz")


def test_the_unpacked_size_of_a_workbook(write, build):
    with zipfile.ZipFile("a.xlsx", "w") as archive:
        archive.writestr("xl/sharedStrings.xml", "")
        archive.infolist()[0].file_size = LARGEST_UNPACKED + 1
    assert "unpacks to over" in build("a.xlsx")


def test_a_stray_cell_in_the_far_corner_of_a_sheet(write, build):
    book = openpyxl.Workbook()
    book.active["A1"] = "很好"
    book.active["XFD1048576"].number_format = "0.0"
    book.save("a.xlsx")
    build("a.xlsx", status=0)
    book.active["XFD1048576"] = "x"
    book.save("a.xlsx")
    assert "out to XFD1048576" in build("a.xlsx")


def test_the_size_of_a_lexicon(write):
    os.truncate(write("a.json", ""), LARGEST_LEXICON + 1)
    assert "not a lexc lexicon" in capped("score", "a.json", "--text", "好")


def test_deeply_nested_json(write, build):
    assert "line 1" in build(write("a.jsonl", '{"text": ' + "[" * 100_000))


@pytest.mark.parametrize(
    "rule",
    [
        "rule slow: " + "(a | b)* " * (LONGEST_PATTERN - 1) + "c -> 1",
        "shape slow: " + "a* " * (LONGEST_PATTERN - 1) + "c -> 1",
        "shape slow: $x+ $y+ $z+ -> $x$y",
        "shape slow: a* $x+ a* $y+ a* $z+ a* c -> $y",
        "shape slow: a* $x+ a* $y+ a* $z+ a* -> $y",
    ],
    ids=range(5),
)
def test_no_rule_makes_matching_explode(write, rule):
    word = "".join(map(chr, range(0x4E30, 0x4E30 + LONGEST_WORD)))
    members = " ".join([*word, *(word[i : i + 2] for i in range(LONGEST_WORD - 1))])
    write("a.rules", f"list a = {members}\nlist b = {members}\nlist c = 了\n{rule}\n")
    write("words.txt", f"{word}\n{word[:-1]}了\n{word[0] * LONGEST_WORD}\n")
    capped("build", "--rules", "a.rules", "--words", "words.txt", status=0, refusal="pattern-too-long")
