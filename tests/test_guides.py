"""Follows each guide as its reader would. A guide's steps are its fenced blocks and its tables of words:

- `sh` holds commands, and `text` shows lines that they print, or lines of a rule file. `...` stands for any others.
- A fence that names a file, such as `rules my.rules`, is added to the end of that file.
- A table with the column `decision` is typed into the sheet. Any other table of words shows rows of the sheet.

When output moves on purpose, this puts the new lines in both languages. Read the diff, and mend the prose:

    UPDATE_GOLDEN=1 pytest tests/test_guides.py
"""

import difflib
import os
import re
import shlex
from pathlib import Path

import openpyxl
import pytest

import lexc
from lexc.workbench.watching import Watched

DOCS = Path(__file__).resolve().parent.parent / "docs"
GUIDES = ["tutorial", "praise-and-blame", "concepts", "writing-rules"]
STEP = re.compile(r"^```([^\n]+)\n(.*?)^```|^(\| word \|.*?)\n\n", re.MULTILINE | re.DOTALL)


def pages(guide):
    return DOCS / f"{guide}.md", DOCS / f"{guide}.zh.md"


def steps(page):
    found = []
    for fence, block, table in STEP.findall(page.read_text("utf-8")):
        if fence:
            found.append((fence, block))
            continue
        header, _, *rows = ([cell.strip(" `") for cell in line.split("|")[1:-1]] for line in table.splitlines())
        found.append(("decisions", [row[:2] for row in rows]) if "decision" in header else ("sheet", rows))
    return found


def open_sheet():
    (path,) = (path for path in map(Path, ["review.xlsx", "grow.xlsx"]) if path.exists())
    book = openpyxl.load_workbook(path)
    header, *rows = book.worksheets[0].iter_rows()
    columns = {cell.value: cell.column for cell in header}
    return path, book, columns, {row[columns["word"] - 1].value: row for row in rows}


def fill_in(decisions):
    path, book, columns, rows = open_sheet()
    for word, decision in decisions:
        if word in rows:
            rows[word][columns["decision"] - 1].value = decision
        else:
            assert path.stem == "review", f"{word} was not proposed"
            book.worksheets[0].append({columns["word"]: word, columns["decision"]: decision})
    book.save(path)


def check_sheet(shown):
    *_, rows = open_sheet()
    for cells in shown:
        assert set(cells) <= {str(cell.value or "") for cell in rows[cells[0]]}


def plain(line):
    """Without its padding and its line numbers, which any edit of a pack moves."""
    return " ".join(re.sub(r"(\.rules|\.tsv):\d+", r"\1", line).split())


def check_shown(guide, shown, printed):
    real = (printed + "".join(path.read_text("utf-8") for path in Path().glob("*.rules"))).splitlines()
    known = {*map(plain, real), "..."}
    stale = [line for line in shown.splitlines() if plain(line) not in known]
    if not os.environ.get("UPDATE_GOLDEN"):
        assert not stale, printed
        return
    fresh = shown
    for line in stale:
        fresh = fresh.replace(line, difflib.get_close_matches(line, real, cutoff=0)[0].replace("\t", "  "))
    for page in pages(guide):
        page.write_text(page.read_text("utf-8").replace(shown, fresh), "utf-8", newline="\n")


def press_control_c(watched):
    raise KeyboardInterrupt


@pytest.fixture
def follow(run, monkeypatch):
    """Takes a guide's steps in an empty folder, and gives what each command printed when it last ran."""
    monkeypatch.setattr(Watched, "wait", press_control_c)

    def follow_guide(guide):
        printed, latest, found = {}, "", steps(pages(guide)[0])
        for (kind, body), (_, following) in zip(found, [*found[1:], ("", "")], strict=True):
            if kind == "sh":
                latest = ""
                for line in body.splitlines():
                    program, *arguments = shlex.split(line)
                    if program == "cd":
                        monkeypatch.chdir(*arguments)
                        continue
                    assert program == "lexc"
                    printed[line] = run(*arguments, status=int("error[" in following)).output
                    latest += printed[line]
            elif kind == "text":
                check_shown(guide, body, latest)
            elif kind == "decisions":
                fill_in(body)
            elif kind == "sheet":
                check_sheet(body)
            else:
                _, name = kind.split()
                with Path(name).open("a", encoding="utf-8") as file:
                    file.write(body)
        return printed

    return follow_guide


@pytest.mark.parametrize("guide", GUIDES)
def test_both_languages_take_the_same_steps(guide):
    english, chinese = map(steps, pages(guide))
    assert english and english == chinese


def test_a_sentiment_lexicon(follow):
    printed = follow("tutorial")
    lexicon = lexc.load("lexicon.json")
    (decisions,) = (body for kind, body in steps(DOCS / "tutorial.md") if kind == "decisions")
    for word, decision in decisions:
        if decision == "neutral":
            assert word not in lexicon
        elif decision != "keep":
            assert lexicon[word].score < 0 and lexicon[word].evidence[0].place.startswith("reviewed.rules:")
    assert lexicon["吵"].score == pytest.approx(-0.7)
    review_alone = printed["lexc diff unreviewed.json lexicon.json"]
    assert "reviewed.rules" in review_alone and "rule pests" not in review_alone
    assert "No word appeared" in printed["lexc build --watch"]
    assert Path("report.html").exists() and openpyxl.load_workbook("scored.xlsx").active.max_row == 321


def test_praise_and_blame(follow):
    follow("praise-and-blame")
    assert len(openpyxl.load_workbook("opinions.xlsx").worksheets) == 2
    assert len(openpyxl.load_workbook("hotels.xlsx").worksheets) == 3


def test_a_concept_dictionary(follow):
    follow("concepts")
    header, *rows = openpyxl.load_workbook("panel.xlsx").worksheets[0].values
    assert len(rows) == 12 and sum(row[header.index("digital_数据中台")] for row in rows) == 6
    assert "业务中台" in Path("digital.yaml").read_text("utf-8")


def test_writing_rules(follow):
    follow("writing-rules")
    lexicon = lexc.load("lexicon.json")
    assert lexicon.score("毛巾不薄").score > 0 > lexicon.score("很薄的窗帘").score
    assert lexicon.score("停车不用另外收费").negative == 0
