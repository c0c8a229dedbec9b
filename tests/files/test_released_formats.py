"""Files saved by a released lexc open, whole, in every later one. The review sheet's test is beside the review's."""

import json
from pathlib import Path

import msgspec
import pytest

import lexc

FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "format-1"
FORMAT_2, FORMAT_3 = FORMAT_1.with_name("format-2"), FORMAT_1.with_name("format-3")


def holds(loaded, stored):
    """Whether nothing that the file stores was lost; a later release may add to it."""
    if isinstance(stored, dict):
        return all(key in loaded and holds(loaded[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(loaded) == len(stored) and all(map(holds, loaded, stored))
    return loaded == stored


def check_the_rules(lexicon):
    scores = {word: lexicon.judge(word).score for word in ("拉胯", "=_=", "靠谱", "价格便宜", "不很拉胯", "好像")}
    assert scores == {"拉胯": -0.8, "=_=": -0.8, "靠谱": 0.6, "价格便宜": 0.6, "不很拉胯": 0.4, "好像": 0}
    assert lexicon.judge("停电").type == "vobj"
    assert lexicon.score("没有整洁").score < 0 < lexicon.score("很整洁").score


def test_a_lexicon_of_format_1():
    lexicon = lexc.load(FORMAT_1 / "lexicon.json")
    stored = json.loads((FORMAT_1 / "lexicon.json").read_text("utf-8"))
    assert stored.pop("version") == 1
    assert holds(json.loads(msgspec.json.encode(lexicon.compiled)), stored)
    assert lexicon["干净"].score > 0 < lexicon["干净"].frequency
    check_the_rules(lexicon)


def test_a_rule_file_of_format_1():
    assert lexc.check(FORMAT_1 / "every-statement.rules") == ()
    check_the_rules(lexc.build(rules=FORMAT_1 / "every-statement.rules"))


OLD_RULES = """import zh
list negator += 莫得
list wanted_quantity += 出片率
list amenity = 泳池
list opinion = 意见
list set = 尺寸
rule has_amenity: "有" amenity -> +0.5 like 有泳池
rule said: opinion "大" -> -0.5 like 意见大
rule phrase: set
    set? "不对" -> -0.4
shape in: "解决了" $x+ -> -$x like 解决了卡顿 unlike 他解决了卡顿
word 好用
    set class phrase
    clause split
    remove replace
    -> +0.7
"""


def test_a_rule_file_of_format_1_may_use_words_that_are_keywords_now(write):
    assert [found.severity for found in lexc.check(write("my.rules", OLD_RULES))] == ["warning"]
    lexicon = lexc.build(rules="my.rules")
    assert [lexicon[word].score for word in ("set", "class", "clause", "remove")] == [0.7] * 4
    scores = [lexicon.judge(text).score for text in ("有泳池", "意见大", "尺寸不对", "莫得好用", "出片率高")]
    assert scores[:3] == [0.5, -0.5, -0.4] and scores[3] < 0 < scores[4]


OLD_PARTS = "characters composition derived discourse frames function_words learned.morphemes operators privatives"
OLD_LISTS = "wanted_quantity unwanted_quantity being_high being_low rising falling linking_adverb expectation"


@pytest.mark.parametrize("part", [*OLD_PARTS.split(), "seeds", "structure", "vocabulary", "direction"])
def test_each_part_of_the_pack_of_format_1_can_still_be_imported_alone(write, part):
    assert lexc.check(write("my.rules", f"import zh.{part}")) == ()


def test_each_list_of_the_pack_of_format_1_can_still_be_extended(write):
    names = f"{OLD_LISTS} excess too dimension turning word_prefix word_suffix negation_prefix existential".split()
    assert lexc.check(write("my.rules", "\n".join(["import zh", *(f"list {name} += 犰" for name in names)]))) == ()


@pytest.fixture
def built_on_zh(write):
    """The lexicon of format 1, with what one built on the default pack has besides."""

    def rule(name, place, steps, result, decides=False):
        pattern = [
            {"kind": "variable" if s == "$x" else "lists", "names": [s], "repeat": "+" * (s == "$x")} for s in steps
        ]
        fields = {"name": name, "kind": "shape", "pattern": pattern, "result": result, "decides": decides}
        return fields | {"exceptions": [], "text": f"shape {name}", "place": place}

    tree = json.loads((FORMAT_1 / "lexicon.json").read_text("utf-8"))
    program = tree["program"]
    program["lists"] |= {"wanted_quantity": {"出片率": 1}, "being_high": {"高": 1}, "amenity": {"泳池": 1}}
    program["lists"] |= {'"有"': {"有": 1}, '"解决了"': {"解决了": 1}}
    program["listings"].append({"words": ["一般"], "score": 0.3, "decides": True, "place": "my.rules:4"})
    program["rules"] = [
        rule("has", "my.rules:2", ['"有"', "amenity"], {"factor": 0.5}, True),
        rule("solved", "my.rules:3", ['"解决了"', "$x"], {"factor": -1, "variables": ["$x"]}, True),
        rule("more_wanted", "zh/direction.rules:20", ["wanted_quantity", "being_high"], {"factor": 0.5}),
    ]
    return write("old.json", json.dumps(tree))


def test_a_lexicon_of_format_1_takes_the_packs_sentence_rules_and_keeps_its_own(built_on_zh, general):
    lexicon, stored = lexc.load(built_on_zh), json.loads(built_on_zh.read_text("utf-8"))
    assert holds(json.loads(msgspec.json.encode(lexicon.compiled.entries)), stored["entries"])
    assert [rule.text for rule in lexicon.program.sentence_rules] == [r.text for r in general.program.sentence_rules]

    def values(text):
        return [match.value for match in lexicon.score(text).matches if match.kind == "sentiment"]

    assert values("楼下有泳池") == [0.5]
    assert values("他们解决了拉胯") == [0.8]
    assert values("一般") == [0.3]
    # The pack has since gained a list called `amenity`, and the two stay apart.
    assert values("有暖气") == []
    assert lexicon.score("房间没有暖气").score < 0
    assert lexicon.score("这台相机出片率不高").score < 0 < lexicon.score("这台相机出片率很高").score


def test_every_command_opens_a_lexicon_of_format_1(built_on_zh, run):
    assert "my.rules:3" in run("explain", built_on_zh, "解决了拉胯").stdout
    assert "core/grammar.rules" in run("score", built_on_zh, "--text", "不拉胯").stdout
    run("export", built_on_zh, "-o", "new.json")
    assert lexc.load("new.json").compiled == lexc.load(built_on_zh).compiled
    assert run("diff", built_on_zh, "new.json").stdout.startswith("No word appeared")
    run("report", built_on_zh, "-o", "report.html")
    assert "shape solved" in Path("report.html").read_text("utf-8")
    run("review", built_on_zh)
    assert Path("review.xlsx").is_file()


def check_the_sentence_rules(lexicon):
    wanted = {"很干净": 0.6, "解决了游戏里的卡顿": 0.6, "运费12元，又涨了": -0.5, "据说干净": 0.3, "不干净": -0.3}
    assert {text: sum(match.value for match in lexicon.score(text).matches) for text in wanted} == wanted
    assert lexicon.score("房卡").score == 0 and lexicon.score("很干净").score == 0.375


def test_every_name_in_the_packs_of_format_2_can_still_be_used(write, general):
    names = [line.split() for line in (FORMAT_2 / "pack-names.txt").read_text("utf-8").splitlines()[1:]]
    spelled = {"rule": "remove {}", "list": "list {0} += 犰{0}", "import": "import {}"}
    kept = {rule.name for rule in lexc.build(preset="cswp").program.rules} | {"negator_reaching"}
    lines = [
        spelled[kind].format(name)
        for kind, name in sorted(names)
        if kind in spelled and name not in kept and "cswp" not in name
    ]
    problems = lexc.check(write("my.rules", "\n".join(["import zh", *lines])))
    assert [problem.message for problem in problems if problem.severity == "error"] == []
    assert {name for kind, name in names if kind == "set"} <= general.program.numbers.keys()


def test_a_rule_that_replaces_a_retired_one_applies(write):
    rules = write("my.rules", 'import zh\nreplace phrase announcer: "送" "了" "水果" ~> +0.4')
    assert [(problem.code, problem.severity) for problem in lexc.check(rules)] == [("retired-rule", "warning")]
    assert [match.value for match in lexc.build(rules=rules).score("今天送了水果").matches] == [0.4]


def check_targets_and_categories(lexicon):
    found = [(opinion.target, opinion.aspect, opinion.score) for opinion in lexicon.opinions("房间很干净，噪音很大")]
    assert found == [("房间", "卫生", 0.75), ("噪音", "隔音", -0.625)]
    columns = lexicon.score_many(["不开心，害怕，高兴坏了"])
    assert [columns[name] for name in ("mood", "mood.joy", "mood.fear", "feeling")] == [[2], [1], [1], ["mood.joy"]]


LATER_FORMATS = pytest.mark.parametrize(
    ("version", "folder", "check"),
    [(2, FORMAT_2, check_the_sentence_rules), (3, FORMAT_3, check_targets_and_categories)],
    ids=["format 2", "format 3"],
)


@LATER_FORMATS
def test_a_lexicon_of_a_later_format(version, folder, check):
    lexicon = lexc.load(folder / "lexicon.json")
    stored = json.loads((folder / "lexicon.json").read_text("utf-8"))
    assert stored.pop("version") == version
    assert holds(json.loads(msgspec.json.encode(lexicon.compiled)), stored)
    check(lexicon)


@LATER_FORMATS
def test_a_rule_file_of_a_later_format(version, folder, check):
    assert lexc.check(folder / "every-statement.rules") == ()
    check(lexc.build(rules=folder / "every-statement.rules"))
