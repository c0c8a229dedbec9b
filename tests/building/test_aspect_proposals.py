from pathlib import Path

import lexc

SAID = {
    "油耗": ["很高", "不错", "太高"],
    "发动机": ["很强劲", "很平顺"],
    "动力": ["很强劲", "很平顺"],
    "内饰": ["很精致", "很粗糙"],
    "内饰板": ["很粗糙"],
    "价格": ["很合理"],
}
TEXTS = [
    f"开了{number}天，{target}{said}。" for target, sayings in SAID.items() for said in sayings for number in range(12)
]


def proposed(lexicon):
    return sorted(sorted(aspect.members) for aspect in lexicon.program.aspects if aspect.origin == "corpus")


def test_a_new_field_gets_groups_that_work_at_once_and_can_be_edited(write):
    lexicon = lexc.build(TEXTS, output="aspects.rules")
    assert proposed(lexicon) == [["内饰"], ["动力", "发动机"], ["油耗"]]
    assert not any(aspect.field for aspect in lexicon.program.aspects)
    assert [one.aspect for one in lexicon.opinions("发动机很差，内饰板很差，太贵了")] == ["动力", "内饰", "价格"]
    lines = Path("aspects.rules").read_text("utf-8")
    assert "aspect 动力 = 动力 发动机\n" in lines
    edited = lexc.build(TEXTS, rules=write("aspects.rules", lines.replace("aspect 油耗 = 油耗\n", "")))
    assert [one.aspect for one in edited.opinions("发动机很差，油耗很差")] == ["动力", ""]


def test_nothing_is_proposed_that_the_user_has_placed_or_dropped(write):
    rules = write("my.rules", "import zh\naspect 引擎 = 发动机 动力\naspect 价格 =")
    assert proposed(lexc.build(TEXTS, rules=rules)) == [["内饰"], ["油耗"]]
