import re
import shlex
from pathlib import Path

import openpyxl

DOCS = Path(__file__).resolve().parent.parent / "docs"
STEP = re.compile(r"^```(sh|text)\n(.*?)^```|^\| (\S+) \| `(\S+)` \|", re.MULTILINE | re.DOTALL)


def steps(name):
    return STEP.findall((DOCS / name).read_text("utf-8"))


def decide(word, decision):
    book = openpyxl.load_workbook("grow.xlsx")
    rows = {row[1].value: row for row in book.worksheets[0].iter_rows()}
    rows[word][2].value = decision
    book.save("grow.xlsx")


def lines(text):
    """Without the numbers of rule lines, which follow the order of the proposals."""
    return {tuple(re.sub(r"\.rules:\d+", "", line).split()) for line in text.splitlines()}


def test_both_languages_take_the_same_steps():
    assert steps("concepts.zh.md") == steps("concepts.md")


def test_the_tutorial_shows_what_its_commands_give(run, monkeypatch):
    printed = ""
    for kind, block, word, decision in steps("concepts.md"):
        if word:
            decide(word, decision)
        elif kind == "text":
            rules = "\n".join(path.read_text("utf-8") for path in Path().glob("*.rules"))
            assert lines(block) <= lines(printed) | lines(rules), printed
        for program, *arguments in map(shlex.split, block.splitlines() if kind == "sh" else ()):
            if program == "cd":
                monkeypatch.chdir(*arguments)
            else:
                printed = run(*arguments).stdout

    header, *rows = openpyxl.load_workbook("panel.xlsx").worksheets[0].values
    assert len(rows) == 12 and sum(row[header.index("digital_数据中台")] for row in rows) == 6
    assert "业务中台" in Path("digital.yaml").read_text("utf-8")
