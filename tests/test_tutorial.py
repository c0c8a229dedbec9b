import re
from pathlib import Path

import openpyxl
import pytest

import lexc
from lexc.workbench.watching import Watched

DOCS = Path(__file__).resolve().parent.parent / "docs"
STEP = re.compile(r"^```(sh|rules)\n(.*?)^```|^\| (\S+) \| `(\S+)` \|", re.MULTILINE | re.DOTALL)


def steps(name):
    return STEP.findall((DOCS / name).read_text("utf-8"))


def decide(word, decision):
    book = openpyxl.load_workbook("review.xlsx")
    page = book.worksheets[0]
    row = next((cell.row for cell in page["A"] if cell.value == word), page.max_row + 1)
    page.cell(row, 1, word)
    page.cell(row, 2, decision)
    book.save("review.xlsx")


def press_control_c(watched):
    raise KeyboardInterrupt


def test_both_languages_take_the_same_steps():
    assert steps("tutorial.zh.md") == steps("tutorial.md")


def test_the_tutorial(run, write, monkeypatch):
    monkeypatch.setattr(Watched, "wait", press_control_c)
    printed, decisions = {}, {}
    for kind, block, word, decision in steps("tutorial.md"):
        if word:
            decide(word, decision)
            decisions[word] = decision
        elif kind == "rules":
            write("my.rules", Path("my.rules").read_text("utf-8") + block)
        for line in block.splitlines() if kind == "sh" else ():
            program, *arguments = line.split()
            if program == "cd":
                monkeypatch.chdir(*arguments)
            else:
                assert program == "lexc"
                printed[line] = run(*arguments).stdout

    lexicon = lexc.load("lexicon.json")
    assert len(decisions) == 10 and Path("report.html").exists()
    for word, decision in decisions.items():
        if decision == "neutral":
            assert word not in lexicon
        elif decision != "keep":
            assert lexicon[word].score < 0 and lexicon[word].evidence[0].place.startswith("reviewed.rules:")
    assert lexicon["吵"].score == pytest.approx(-0.7)
    assert re.search(r"吵 .* reviewed\.rules:\d+", printed["lexc build --diff"])
    assert re.search(r"蚊子 .* my\.rules:\d+  rule pests", printed["lexc build --diff"])
    review_alone = printed["lexc diff unreviewed.json lexicon.json"]
    assert "reviewed.rules" in review_alone and "rule pests" not in review_alone
    assert printed["lexc build --watch"].startswith("No word appeared")
