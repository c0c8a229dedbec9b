import pytest
from rich.cells import cell_len

import lexc


@pytest.mark.parametrize(
    ("rules", "code", "line", "marked", "hint"),
    [
        ("list positive ＝ 好", "full-width-punctuation", 1, "＝", "`=`"),
        ("list positive = 好，棒", "full-width-punctuation", 1, "，", "spaces"),
        ("list positive = 好：0.8", "full-width-punctuation", 1, "：", "`:`"),
        ("word 好 －＞ 1", "full-width-punctuation", 1, "－", "`-`"),
        ("word 好 -》 1", "full-width-punctuation", 1, "》", "`>`"),
        ("word 好 -> 0。8", "full-width-punctuation", 1, "。", "`.`"),
        ("import “a.rules”", "full-width-punctuation", 1, "“", '`"`'),
        ("\n\nlsit a = 好", "syntax", 3, "lsit", "did you mean `list`"),
        ("word 好 0.8", "syntax", 1, "", "word word word -> -0.8"),
        ("list positive = 好, 棒", "syntax", 1, ",", "spaces"),
        ("list positive = 好 0.8", "syntax", 1, "0.8", "colon"),
        ("list positive = 好\nrule r: positve -> 1", "unknown-name", 2, "positve", "did you mean `positive`"),
        ("list negtive += 坏", "unknown-name", 1, "negtive", "did you mean `negative`"),
        ("shape s: $x $x -> $y", "unknown-name", 1, "$y", "pattern"),
        ("import zhh", "unknown-pack", 1, "zhh", "did you mean `zh`"),
        ('import "gone.rules"', "unreadable-file", 1, '"gone.rules"', "folder"),
        ('import "my.rules"', "import-cycle", 1, '"my.rules"', "another file"),
        ("list positive = 好 妙\nlist negative = 丑 妙", "both-sides", 2, "妙", "remove one"),
        ("word 妙 -> 1\nword 妙 -> -1", "both-sides", 2, "妙", "remove"),
        ("word 妙 -> 1\nword 妙 -> 0.5", "repeated-word", 2, "妙", "remove"),
        ("word 好 -> 8", "out-of-range", 1, "8", "-1 to 1"),
        ("list positive = 好:-1", "out-of-range", 1, "好", "above 0"),
        ("word 好:0.5 -> 1", "stray-weight", 1, "好", "after the arrow"),
        ("list spare = 好", "unused-list", 1, "spare", "remove"),
        ("list positive = 好\nlist positive -= 坏", "not-in-list", 2, "坏", "no list"),
        ("list positive = 好\nlist positive = 棒", "replaced-list", 2, "positive", "+="),
        ("rule r: $x -> 1", "bad-pattern", 1, "$x", "shape"),
        ("list a = 好\nrule r: a -> 1\nrule r: a a -> 1", "duplicate-rule", 3, "r", "rename"),
        ("list a = 好\nrule wide: a+ -> 1\nrule narrow: a a -> -1", "shadowed-rule", 3, "narrow", "first"),
        ("list a = 好\nrule one: a -> 1\nrule more: a a+ -> 1\nrule all: a+ -> 1", "shadowed-rule", 4, "all", "first"),
        ("shape one: $x $x -> 1\nshape two: $x $x -> -1", "shadowed-rule", 2, "two", "first"),
        ("list a = 好\nrule r: a -> 1\n    like 很好 很坏", "failing-example", 3, "很坏", "no morpheme"),
        ("list a = 好\nrule r: a -> 1\n    unlike 好像", "failing-example", 3, "好像", "except"),
        ("word 好 -> 1\nexpect negative: 好", "failing-example", 2, "好", "lexc explain"),
    ],
)
def test_each_problem_has_a_code_a_place_and_a_hint(write, rules, code, line, marked, hint):
    (found,) = lexc.check(write("my.rules", rules))
    start = found.span.column - 1
    assert (found.code, found.span.line) == (code, line)
    assert rules.split("\n")[line - 1][start : start + found.span.length] == marked
    assert hint in found.hint


def test_a_narrow_rule_before_a_wide_one_is_not_shadowed(write):
    assert lexc.check(write("my.rules", "list a = 好\nrule narrow: a a -> -1\nrule wide: a+ -> 1")) == ()


def test_one_run_reports_every_problem_and_no_follow_on_errors(write, run):
    write("a.rules", 'import "my.rules"')
    write(
        "my.rules",
        'import "a.rules"\nlist broken ＝ 好\nrule r: broken -> 1 like 好\nlist positive = 妙\nlist negative = 妙\n'
        "rule s: nothing -> 1\nrule t: positive -> 1 like 桌子\nlist spare = 好\n",
    )
    codes = [found.code for found in lexc.check("my.rules")]
    assert codes == [
        "import-cycle",
        "full-width-punctuation",
        "both-sides",
        "unknown-name",
        "failing-example",
        "unused-list",
    ]
    assert "5 errors, 1 warning" in run("check", "my.rules", status=1).stderr


def test_the_caret_lines_up_under_chinese_text(write, run):
    write("my.rules", "list positive = 善良 美好 妙\nlist negative = 丑陋\t妙\n")
    assert run("check", "my.rules", status=1).stdout == (
        "error[both-sides]: 妙 is in both `positive` and `negative`\n"
        "  --> my.rules:2:20\n"
        "   2 | list negative = 丑陋 妙\n"
        f"     | {' ' * cell_len('list negative = 丑陋 ')}^^\n"
        "  --> my.rules:1:23\n"
        "   1 | list positive = 善良 美好 妙\n"
        "     |                           ^^\n"
        "  hint: remove one of the two\n\n"
    )


def test_warnings_alone_do_not_fail(write, run):
    assert "warning[unused-list]" in run("check", write("my.rules", "list spare = 好")).stdout


def test_a_build_with_bad_rules_names_them_and_writes_nothing(write, run, tmp_path):
    assert "my.rules:1:9" in run("build", "--rules", write("my.rules", "word 好->8"), status=1).stderr
    assert not list(tmp_path.glob("lexicon.*"))
    with pytest.raises(lexc.RuleError, match="out-of-range"):
        lexc.build(rules="my.rules")
