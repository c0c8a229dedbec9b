"""Sentence rules in the diff and in the report."""

import re
from pathlib import Path

import pytest

import lexc
from lexc.workbench.review.changes import compare
from lexc.workbench.review.changes_shown import described

BASE = "word 干净 ~> 0.6\nword 脏 ~> -0.6\nlist negator = 不\nlist degree = 很:1.5\n"
FAKE = 'phrase fake: "假装" praise ~> -praise'


@pytest.fixture
def comparison(write):
    def between(*rules):
        words = ["干净", "不干净", "假装干净"]
        return compare(*(lexc.build(words=words, rules=write("my.rules", BASE + more)) for more in rules))

    return between


def causes(found):
    return {change.word: (change.movement, change.cause) for change in found.changes}


def test_a_phrase_rule_that_comes_goes_or_moves(comparison):
    assert causes(comparison("", FAKE)) == {"假装干净": ("flipped", f"my.rules:5  {FAKE}")}
    assert causes(comparison(FAKE, "")) == {"假装干净": ("flipped", f"no longer my.rules:5  {FAKE}")}
    assert described(comparison(FAKE, "\n" + FAKE)).startswith("No word appeared")


def test_a_member_that_a_phrase_rule_names(comparison):
    rules = "list faking = 装作\nphrase fake: faking praise ~> -praise\n"
    assert causes(comparison(rules, rules + "list faking += 假装")) == {"假装干净": ("flipped", "list faking += 假装")}


def test_a_number_is_named_as_the_cause(comparison):
    ((movement, cause),) = causes(comparison("set negated_praise = -1", "set negated_praise = -0.5")).values()
    assert movement == "rescored" and cause.startswith("set negated_praise = -0.5, through core/grammar.rules:")


def test_an_edit_that_moves_no_entry_is_shown_all_the_same(comparison):
    rule = 'clause heard: "据说" ~> 0.5 * opinion in rest'
    found = comparison("set damping = 1", f"{rule}\nset damping = 2\nremove conceded")
    assert not found.changes
    added, removed, number = found.grammar
    assert (added, number) == (f"my.rules:5  {rule}", "set damping = 2")
    assert removed.startswith("no longer core/grammar.rules:") and "clause conceded" in removed
    assert f"Changed in how texts are read:\n  {added}" in described(found)


def test_the_report_counts_what_each_sentence_rule_took(write):
    rules = [
        FAKE,
        'clause heard: "据说" ~> 0.5 * opinion in rest',
        "split glued: degree opinion",
        "word 巨大 -> 0.5 after 屏幕",
        'phrase dragons: "恐龙" opinion ~> 0',
    ]
    texts = ["他们假装干净", "别人假装干净", "假装很干净", "据说床很脏", "屏幕巨大"]
    lexc.build(texts, rules=write("my.rules", BASE + "\n".join(rules)), output="report.html")
    fired, unfired = Path("report.html").read_text("utf-8").split("Never fired")
    rows = re.findall(r'<td>my\.rules:(\d+)</td><td class="number">(\d+)</td><td>(.*?)</td>', fired)
    hits = {int(line): (int(total), re.sub("<.*?>", " ", words).split()) for line, total, words in rows}
    assert hits == {5: (2, ["假装干净", "假装很干净"]), 6: (1, ["据说"]), 7: (1, ["很脏"]), 8: (1, ["巨大"])}
    assert "phrase dragons" in unfired and "phrase fake" not in unfired
