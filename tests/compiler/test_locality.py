"""A rule is local, a name is local, and the user's file wins."""

import pytest

import lexc
from lexc.compiler.compilation import compile_rules

OWN = """import zh
shape solved: "解决了" $x+ -> -$x
    like 解决了卡顿
list sound = 声音
list big = 大
rule loud: sound big -> -0.7
    like 声音大
    unlike 风扇声音不大
list pest = 蚊子
rule pests: pest -> -0.6
rule crowded: "人" "多" -> -0.3
shape negation: "反" $x+ -> -$x
list positive += 贱
word 一般 -> +0.3
word 偏大 -> 0
"""


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    path = tmp_path_factory.mktemp("locality") / "my.rules"
    path.write_text(OWN, "utf-8")
    assert lexc.check(path) == ()
    return lexc.build(rules=path)


def names(lexicon, text):
    return [use.name for match in lexicon.score(text).matches for use in match.rules]


def test_a_shape_scores_a_text_as_it_does_its_example(own):
    for text in ("解决了卡顿", "新版本总算解决了卡顿"):
        assert own.score(text).score > 0 < own.judge(text).score
        assert "solved" in names(own, text)


def test_a_rule_that_names_a_word_takes_nothing_from_another_rule(own):
    assert own.judge("蚊子多").score == -0.6
    assert own.score("蚊子多").score < 0


def test_a_rule_never_skips_a_negator(own):
    assert "loud" in names(own, "风扇声音很大")
    assert "loud" not in names(own, "风扇声音不大")
    assert own.score("风扇声音不大").score >= 0


def test_a_shape_called_negation_leaves_negation_alone(own, general):
    assert own.score("房间不干净") == general.score("房间不干净")
    assert own.score("房间不干净").score < 0


def test_a_morpheme_leaves_the_side_that_the_pack_gave_it(own, general):
    assert "贱" in general.program.members("negative")
    assert "贱" not in own.program.members("negative")
    assert own.score("很贱").score > 0


def test_no_rule_of_the_pack_rescores_a_word_that_the_user_has_scored(own):
    assert [match.value for match in own.score("一般").matches] == [0.3]
    assert own.score("不一般").score < 0
    assert own.score("偏大").score == 0


@pytest.mark.parametrize("shape", ['"不" $x+ -> -$x', "$x $y+ ~> $y"])
def test_a_shape_may_match_the_words_of_the_packs_own_lists(write, shape):
    lexicon = lexc.build(rules=write("my.rules", f"import zh\nshape mine: {shape}"))
    assert "mine" in names(lexicon, "房间不干净")


def test_a_file_may_use_every_name_that_the_pack_has(write, general, reviews):
    from lexc.runtime.model.program import BUILT_IN_LISTS, DERIVING_SHAPES
    from lexc.runtime.model.sentence_rules import BUILT_IN_ELEMENTS

    program = general.program
    lists = {name for name in program.lists if name.isidentifier()} - BUILT_IN_LISTS
    rules = {rule.name for rule in (*program.rules, *program.sentence_rules)} - DERIVING_SHAPES.keys()
    lines = [f"list {name} = 犰狳" for name in sorted({*lists, *BUILT_IN_ELEMENTS, *program.numbers})]
    lines += [f'phrase {name}: "鸭嘴兽" (opinion | end | amenity) ~> -0.5' for name in sorted(rules)]
    lexicon = lexc.build(rules=write("my.rules", "\n".join(["import zh", *lines])))
    assert [lexicon.score(text) for text in reviews] == [general.score(text) for text in reviews]
    assert [match.value for match in lexicon.score("鸭嘴兽犰狳").matches] == [-0.5]


def test_an_imported_list_changes_only_in_so_many_words(write):
    write("base.rules", "list pest = 蟑螂\nphrase seen: pest ~> -0.5")

    def pests(line):
        lexicon = lexc.build(rules=write("my.rules", f'import "base.rules"\n{line}'))
        return [match.text for match in lexicon.score("蟑螂，老鼠").matches]

    assert pests("list pest += 老鼠") == ["蟑螂", "老鼠"]
    assert pests("replace list pest = 老鼠") == ["老鼠"]
    assert pests("list pest = 老鼠") == ["蟑螂"]
    (found,) = lexc.check("my.rules")
    assert found.code == "unused-list" and "replace list pest" in found.hint


def test_a_replacement_takes_the_turn_of_the_rule_that_it_replaces(write):
    write("base.rules", 'phrase one: "排队" ~> -0.1\nphrase two: "等位" ~> -0.2')
    program = compile_rules(write("my.rules", 'import "base.rules"\nreplace phrase two: "排队" ~> -0.3')).program
    assert [(rule.name, rule.factor) for rule in program.sentence_rules[:2]] == [("one", -0.1), ("two", -0.3)]
