"""A rebuild reads only the passages that an edit can touch, and gives the bytes of a cold build."""

import random

import pytest

import lexc
from lexc.compiler.compilation import compile_rules
from lexc.runtime.building.corpus import passages
from lexc.runtime.building.edits import edit_between
from lexc.runtime.engine.words.engine import Engine
from lexc.runtime.files.compiled import encode

LINES = [
    "word 干净 -> -0.3",
    "word 早餐 房间很 ~> +0.5",
    "word 失望 -> 0",
    "word 大 -> +0.4 after 很",
    "opaque 不错",
    "class place = 前台服务",
    "list negator += 别提",
    "list negator -= 没有",
    "list degree += 很:2",
    "list negative += 毯",
    'phrase none: "没" ..3 "了" ~> -0.4',
    'phrase again: opinion "，" ~> 0.5 * opinion',
    'clause later: "到了" ~> 0.2 * opinion in after',
    'shape doubled: $x $x "的" -> -0.3',
    'split parted: "服务" any',
    "remove graded_last",
    "set negated_praise = -0.5",
]


def program(write, *lines):
    return compile_rules(write("my.rules", "\n".join(["import zh", *lines]))).checked().program


@pytest.mark.parametrize(
    ("line", "triggers"),
    [
        ("word 犰狳 -> +0.5", {"犰狳", "犰不", "犰没", "犰无"}),
        ("list negator += 莫得 犰", {"莫得", "犰", "莫不", "莫没", "莫无", "犰不", "犰没", "犰无"}),
        ('phrase leaks: "了" ..2 ("漏水" | "渗水") opinion? ~> -0.4', {"漏水", "渗水"}),
        ("list numeral += 廿卌", {"廿", "卌", "廿不", "廿没", "廿无", "卌不", "卌没", "卌无"}),
        ("# Only a comment.", set()),
        ("phrase twice: praise praise ~> +0.9", None),
        ("set damping = 2", None),
    ],
)
def test_what_an_edit_touches(write, general, line, triggers):
    edit = edit_between(general.program, program(write, line))
    assert (edit and edit.triggers) == triggers


def test_a_rule_is_likely_to_match_only_where_all_of_its_words_are_near(write, general):
    edit = edit_between(general.program, program(write, 'phrase thin: "隔音效果" ..2 "一般" -> -0.6'))
    text = "隔音效果很好" + "。" * 30 + "隔音效果一般"
    assert [*edit.ends_in(text)] == [3, 39]
    assert [*edit.likely_ends_in(text)] == [39]


def test_a_rescored_word_touches_its_synonyms(write, general):
    words = general.program.thesaurus[0].words
    assert edit_between(general.program, program(write, f"word {words[0]} -> +0.01")).triggers >= set(words)


@pytest.mark.parametrize(
    ("shape", "phrase"),
    [
        ("", "不犰不狳"),
        ('shape turned: $y "了又" $x ~> $x $y', "狳了又犰"),
        ('shape cut: $x+ "个" $y ~> $x $y', "犰个狳"),
    ],
)
def test_a_rescored_word_touches_a_shape_that_holds_it_in_pieces(write, shape, phrase):
    old, new = (program(write, shape, f"word 犰狳 -> {score}") for score in ("+0.5", "-0.5"))
    before, after = (Engine(side).rule_lean(phrase).value for side in (old, new))
    assert before == -after != 0
    assert edit_between(old, new).touches(phrase)
    assert not edit_between(old, new).touches("房间不错")


def test_rebuilds_have_the_bytes_of_cold_builds(write, reviews, monkeypatch):
    read, counts = passages._read, []
    monkeypatch.setattr(passages, "_read", lambda rules, batch: counts.append(len(batch)) or read(rules, batch))
    chance, lines, reread = random.Random(0), [], []
    for _ in range(5):
        rules = write("my.rules", "\n".join(["import zh", *lines]))
        counts.clear()
        warm = lexc.build(reviews, rules=rules, cache="cache", corpus_only=True)
        reread.append(sum(counts))
        assert encode(warm.compiled) == encode(lexc.build(reviews, rules=rules, corpus_only=True).compiled), lines
        flipped = chance.sample(LINES, 3)
        lines = [line for line in LINES if (line in lines) != (line in flipped)]
    assert reread[0] == len(reviews) > 2 * min(reread)
