"""What each statement of the rule language means."""

import pytest

import lexc


@pytest.fixture
def judge(write):
    def compile_and_judge(rules):
        lexicon = lexc.build(rules=write("my.rules", rules))
        return lambda word: (entry := lexicon.judge(word)).score * (entry.decided_by != "parts")

    return compile_and_judge


def test_lists_take_weights_additions_removals_and_files(judge, write):
    write("more.txt", "# comment\n妙:0.3 优\n佳\t0.7\n")
    score = judge('list good = 好 棒:0.8 美 from "more.txt"\nlist good += 赞\nlist good -= 美\nrule r: good -> good')
    assert [score(word) for word in "好棒妙优佳赞美"] == [1, 0.8, 0.3, 1, 0.7, 1, 0]


def test_a_rule_matches_the_whole_sequence_and_skips_other_characters(judge):
    score = judge("list a = 好\nlist negator = 不\nrule denied: negator a+ -> -a\nrule plain: a+ -> +0.5")
    assert [score(word) for word in ("很好", "不太好", "不")] == [0.5, -1, 0]


def test_a_short_morpheme_survives_the_start_of_a_longer_one(judge):
    assert judge("list a = 满意 不满意度\nrule r: a -> +1")("不满意") == 1


def test_an_opaque_word_counts_as_nothing(judge):
    score = judge("list a = 美\nlist no = 非\nopaque 非常 美国\nrule denied: no a -> -1\nrule plain: a -> +1")
    assert [score(word) for word in ("非常美", "非美", "美国")] == [1, -1, 0]


def test_anchors_tie_a_morpheme_to_an_end(judge):
    score = judge("list a = ^失 光$\nrule r: a -> -1")
    assert [score(word) for word in ("失信", "得失", "输光", "光明")] == [-1, 0, -1, 0]


def test_shapes_match_by_position_and_compose(judge):
    score = judge(
        "word 干净 -> +0.5\nlist very = 很:1.2\n"
        'shape aabb: $x $x $y $y -> $x $y\nshape no: "不" $x+ -> -$x\nshape much: very $x+ -> $x * very\n'
        "    except 很干干净净"
    )
    assert [score(word) for word in ("干干净净", "很不干净", "不桌子")] == [0.5, -0.6, 0]
    assert score("很干干净净") == 0.5


def test_the_order_is_word_then_own_rules_then_imported_ones(judge, write):
    write("base.rules", "list a = 好 美 妙\nrule base: a -> +0.1\nword 妙 -> +0.2\nword 美 ~> +0.9")
    score = judge('list b = 好 妙\nrule own: b -> +0.3\nimport "base.rules"')
    assert [score(word) for word in "好美妙"] == [0.3, 0.1, 0.2]


def test_a_rule_replaces_an_imported_one_only_in_so_many_words(judge, write):
    write("base.rules", "list a = 好\nlist b = 美\nrule r: a -> +0.1")
    assert judge('import "base.rules"\nreplace rule r: b -> +0.3')("好") == 0
    assert judge('import "base.rules"\nremove r')("好") == 0
    assert judge('import "base.rules"\nrule r: b -> +0.3')("好") == 0.1
    assert [problem.code for problem in lexc.check("my.rules")] == ["same-name"]


def test_quoted_words_hold_anything(judge):
    score = judge('word "=_=" "like" "a""b #c" -> -0.5')
    assert [score(word) for word in ("=_=", "like", 'a"b #c')] == [-0.5] * 3


def test_rules_may_be_written_in_traditional_script(judge):
    assert judge("word 骯髒 -> -0.9")("肮脏") == -0.9


def test_what_a_user_writes_outranks_the_default_pack(write):
    rules = "import zh\nlist positive += 赞 飒 桌\nword 拉胯 干净 -> -0.8\nword 漂亮 -> 0\nopaque 美好\n"
    lexicon = lexc.build(rules=write("my.rules", rules))
    assert lexicon["拉胯"].score == lexicon["干净"].score == -0.8
    assert lexicon.judge("不干净").score != lexicon.judge("很干净").score < 0
    assert all(lexicon.judge(word).score > 0.2 for word in ("飒", "很飒", "桌", "桌呀"))
    assert "漂亮" not in lexicon
    assert lexicon.judge("超级漂亮").score == 0
    assert "美好" not in lexicon


def test_the_sketch_of_a_users_rules_works_on_top_of_the_default_pack(write):
    rules = "import zh\nlist cost = 成本 价格\nlist falls = 下降 低\nrule cheaper: cost falls -> +0.6  like 成本下降\n"
    assert lexc.check(write("my.rules", rules)) == ()
    assert lexc.build(rules="my.rules").judge("价格很低").score == 0.6


@pytest.mark.parametrize("pack", ["zh", "cswp"])
def test_the_packs_pass_their_own_examples(pack):
    assert lexc.check(pack) == ()
