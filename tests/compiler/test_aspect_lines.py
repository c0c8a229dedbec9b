import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import lexc
from lexc.compiler.compilation import compile_rules
from lexc.runtime.model.aspect import Aspect
from lexc.workbench.aspect_file import aspect_file


def groups(write, rules):
    found = {}
    for aspect in compile_rules(write("my.rules", rules)).checked().program.aspects:
        found.setdefault(aspect.name, {}).update(aspect.members)
    return {name: kept for name, members in found.items() if (kept := {w: n for w, n in members.items() if n})}


def test_members_are_set_added_and_removed_in_either_script(write):
    write("more.txt", "门童\n")
    rules = """aspect 服務 = 前臺 客服
aspect 服务 += 热情:2 from "more.txt"
aspect 服務 -= 客服
aspect "Wi-Fi 信号" = WiFi
"""
    assert groups(write, rules) == {
        "服務": {"服务": 1, "前台": 1, "热情": 2, "门童": 1},
        "Wi-Fi 信号": {"wi-fi 信号": 1, "wifi": 1},
    }


def test_a_users_lines_change_the_starting_groups_of_every_field(write):
    found = groups(write, "import zh\naspect 服务 = 小二\naspect 包装 =\naspect 分量 -= 量 个头")
    assert found["服务"] == {"服务": 1, "小二": 1} and "包装" not in found
    assert "份量" in found["分量"] and not {"^量", "个头"} & found["分量"].keys()


def test_a_field_can_be_chosen_or_all_turned_off(write):
    chosen = groups(write, "import zh\nimport zh.aspects.takeaways")
    assert {"价格", "口味", "配送"} <= chosen.keys() and "屏幕" not in chosen
    assert list(groups(write, "import zh\nset automatic_aspects = 0\naspect 剧情 = 结尾")) == ["剧情"]


def test_the_keyword_is_still_a_word_and_a_name(write):
    rules = "list aspect = 甲\n    aspect 乙\nrule aspect: aspect -> 0.5\n    like aspect"
    assert lexc.check(write("my.rules", rules)) == ()


WORDS = st.text('前台a1"#:=^-', min_size=1, max_size=4) | st.sampled_from(["from", "aspect", "check in"])


@settings(max_examples=15)
@given(WORDS, st.dictionaries(WORDS, st.sampled_from([0.5, 1.0, 2.0, 10.0]), max_size=14))
def test_any_group_reads_back_from_its_rule_file(write, general, name, members):
    members = {name: 1.0} | members
    program = replace(general.program, listings=(), aspects=(Aspect(name, members),))
    lexicon = lexc.Lexicon(replace(general.compiled, entries=(), program=program))
    assert groups(write, aspect_file(lexicon)) == {name: members}


@pytest.mark.parametrize(
    ("line", "code", "hint"),
    [
        ("aspect 服务质 += 门童", "unknown-name", "did you mean `服务`?"),
        ("aspect 服务 -= 门童", "not-in-list", "no aspect holds it"),
        ("aspect 服务 = 门童", "replaced-list", "aspect 服务 += ..."),
        ("aspect 大堂 = 前台", "two-aspects", "remove one"),
        ("aspect 大堂 = 沙发:-1", "out-of-range", "from 0"),
        ('aspect "" = 沙发', "word-length", "short name"),
        ("aspect 大堂: 沙发", "syntax", "aspect NAME = word"),
        ("aspect 大堂 ＝ 沙发", "full-width-punctuation", "English mode"),
    ],
)
def test_mistakes(write, line, code, hint):
    (problem,) = lexc.check(write("my.rules", f"aspect 服务 = 前台\n{line}"))
    assert (problem.code, problem.span.line) == (code, 2) and hint in problem.hint
