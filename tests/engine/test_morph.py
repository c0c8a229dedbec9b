import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexc
from lexc.compiler.compilation import compile_rules
from lexc.compiler.sources import PACKS
from lexc.morphology import morph
from lexc.runtime.engine.structure.analyser import is_typable
from lexc.runtime.engine.words.engine import Engine
from lexc.runtime.engine.words.patterns import matches
from lexc.runtime.model.program import DERIVED_TYPES, DERIVING_SHAPES
from lexc.runtime.model.type_model import COMPOUND_TYPES
from lexc.workbench.learning.typed import typed_words

HAN = st.characters(min_codepoint=0x4E00, max_codepoint=0x9FA5)
LOSING = 'import zh.derived\nshape losing: "失" $x -> -0.7\n'


def table(text):
    header, *rows = (line.split("\t") for line in text.splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


def problems(write, text):
    return [problem.code for problem in lexc.check(write("my.rules", text))]


@pytest.mark.parametrize(
    ("word", "type"),
    [("天天", "dup"), ("阿姨", "pfx"), ("牛仔", "sfx"), ("石頭", "sfx"), ("不能", "neg"), ("有人", "ec")],
)
def test_a_derived_word_names_its_shape(word, type):
    row = morph(word)
    assert (row.word, row.type, row.probability) == (word, type, 1)
    assert row.rule.startswith(f"shape {type}") and "zh/derived.rules:" in row.rule


@pytest.mark.parametrize("word", ["父子", "原子", "女儿", "女兒", "点头", "老人", "非洲"])
def test_an_exception_is_a_compound(word):
    assert morph(word).type in COMPOUND_TYPES


def test_unlisted_compounds_are_estimated():
    rows = morph(["铜壶", "擦窗", "踢开", "闊寬"])
    assert [row.type for row in rows] == ["n-head", "vobj", "vprt", "conj"]
    assert all(0.125 < row.probability < 1 for row in rows)


def test_the_shipped_model_is_up_to_date_with_its_list():
    listed = typed_words([PACKS / "zh" / "structure" / "types.txt"])
    assert len(listed) >= 6000
    assert {row.word: row.type for row in morph(listed)} == listed


def test_every_word_gets_a_row(run):
    rows = table(run("morph", "平台", "開幕", "好", "干干净净", "ok", "a\x1b[2J").stdout)
    assert [row["type"] for row in rows] == ["n-head", "vobj", "none", "none", "none", "none"]
    assert [row["note"] for row in rows[2:5]] == ["not two characters long"] * 2 + ["not in Chinese characters"]
    assert "\x1b" not in rows[5]["word"]


def test_files_in_and_out(run, write):
    words = write("words.csv", "词语\n開幕\n天天\n".encode("utf-16"))
    run("morph", "--words", words, "-o", "out.tsv")
    assert [row["type"] for row in table(words.with_name("out.tsv").read_text("utf-8"))] == ["vobj", "dup"]
    assert "also an input" in run("morph", "--words", words, "-o", words, status=1).stderr
    run("morph", status=2)


@given(st.lists(st.text(max_size=3) | st.text(HAN, min_size=2, max_size=2), max_size=8))
def test_a_batch_agrees_with_single_words(words):
    rows = morph(words)
    assert rows == [morph(word) for word in words]
    assert all(row.type in (*DERIVED_TYPES, *COMPOUND_TYPES) for row in rows if is_typable(row.word))


@pytest.fixture(scope="module")
def engine():
    return Engine(compile_rules(PACKS / "zh" / "derived.rules").program)


@given(word=st.text("不有老阿子头石虎天父好", min_size=2, max_size=2))
def test_the_quick_test_loses_no_derived_word(engine, word):
    shape = next((rule for rule in engine.program.rules if matches(rule, engine.scan(word))), None)
    assert engine.analyser.analyse([word])[word].shape == shape
    assert shape is None or shape.name in DERIVING_SHAPES


def test_every_two_character_entry_has_its_type(general, reviews):
    for lexicon in (general, lexc.build(reviews, preset="cswp")):
        typed = {word: entry.type for word, entry in lexicon.items() if is_typable(word)}
        assert typed and typed == {row.word: row.type for row in morph(typed)}
    assert general.judge("非常").type == "neg"


def test_when_limits_a_rule_to_its_types(write):
    rules = write("my.rules", LOSING + "    when vobj nsubj\n    like 失信\n    unlike 失去\n")
    lexc.build(rules=rules, output="my.json")
    lexicon = lexc.load("my.json")
    assert lexicon.judge("失宠").score == -0.7
    assert lexicon.judge("失去").score == 0
    assert "when vobj nsubj" in lexicon.explain("失宠")


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        (LOSING + "when vobg", ["unknown-name"]),
        (LOSING + "when vobj like 失去", ["failing-example"]),
        ('shape losing: "失" $x -> -0.7 when vobj', ["no-types"]),
        ("import zh.derived\nreplace shape dup: $x $x ~> $x when conj", ["bad-pattern"]),
        ('types from "my.rules"\nshape losing: "失" $x -> -0.7 when vobj', ["unreadable-file"]),
        (LOSING + 'when vobj\nshape lost: "失" $x -> -0.2 when vprt', []),
        (LOSING + 'when vobj vprt\nshape lost: "失" $x -> -0.2 when vprt', ["shadowed-rule"]),
    ],
)
def test_diagnostics(write, text, codes):
    assert problems(write, text) == codes


@pytest.mark.parametrize(("word", "sign"), [("祛忧", 1), ("除癌", 1), ("失誉", -1), ("演砸", -1), ("缝好", 1)])
def test_structure_decides_polarity(general, word, sign):
    entry = general.judge(word)
    assert entry.score * sign > 0 and entry.evidence[0].place.startswith("zh/structure.rules")


@pytest.mark.parametrize(
    "damage",
    [
        {"characters": "好"},
        {"types": ["vobj"]},
        {"listed": {"=cmd": "平台"}},
        {"listed": {"vobj": "开"}},
        {"hidden": {"scales": [], "values": ""}},
        {"output": {"scales": [1e300], "values": "?"}},
        {"version": 2},
    ],
)
def test_a_damaged_model_is_refused(write, damage):
    lexc.build(rules=write("my.rules", "import zh.derived\nword 好 -> 1"), output="my.json")
    content = json.loads(Path("my.json").read_bytes())
    content["program"]["types"] |= damage
    with pytest.raises(lexc.LexiconFileError):
        lexc.load(write("bad.json", json.dumps(content)))
    with pytest.raises(lexc.InputError, match="not a type model"):
        morph("平台", model=write("model.json", json.dumps(content["program"]["types"])))


def test_only_an_estimate_imports_numpy_and_nothing_heavier():
    script = """
import sys
from lexc.morphology import morph
morph(["\\u5e73\\u53f0", "\\u5929\\u5929"])
assert "numpy" not in sys.modules
assert morph("\\u94dc\\u58f6").probability < 1
assert not {"scipy", "sklearn", "jieba", "pypinyin"} & {*sys.modules}
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
