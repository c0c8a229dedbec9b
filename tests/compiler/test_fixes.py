import pytest

from lexc.compiler.compilation import compile_rules

RULE = "list a = 甲\nrule r: a -> 0.5\n"


def mended(text, fix):
    lines = text.split("\n")
    for (_, number, column, length), new in sorted(fix.edits, key=lambda edit: -edit[0].column):
        lines[number - 1] = lines[number - 1][: column - 1] + new + lines[number - 1][column - 1 + length :]
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("Wrod 好 -> 1", ["word 好 -> 1"]),
        ("import zh.derivd", ["import zh.derived"]),
        ("list postive += 好", ["list positive += 好"]),
        ("list postive = 好", ["list positive = 好"]),
        ("set seed_strenth = 0.5", ["set seed_strength = 0.5"]),
        ("rule r: 排队 -> 0.5", ['rule r: "排队" -> 0.5']),
        ('category "big data" = 云\ncategory "big dat" += 数', ['category "big data" = 云\ncategory "big data" += 数']),
        ("word 好，棒、赞,妙 -> 1 # 甲，乙", ["word 好 棒 赞 妙 -> 1 # 甲，乙"]),
        ('word 好,棒 "a,b" -> 1', ['word 好 棒 "a,b" -> 1']),
        ("word “好” -> 1", ['word "好" -> 1']),
        ("word 好 → 1", ["word 好 -> 1"]),
        ("word 好 -＞ 1", ["word 好 -> 1"]),
        ('rule r: （"甲" | "乙"） -> 1', ['rule r: ("甲" | "乙") -> 1']),
        ("list positive = 好\nlist positive -= 棒:0.5 好", ["list positive = 好\nlist positive -= 好"]),
        (RULE + "list a = 乙", [RULE + "list a += 乙", RULE + "replace list a = 乙"]),
        ('import "b.rules"\nlist a=乙', ['import "b.rules"\nlist a+=乙', 'import "b.rules"\nreplace list a=乙']),
        ('import "b.rules"\nrule r: a a -> 1', ['import "b.rules"\nreplace rule r: a a -> 1']),
        ('rule r: "甲" -> 1 when dup', ['import zh.derived\nrule r: "甲" -> 1 when dup']),
    ],
)
def test_a_fix_leaves_a_clean_file(write, text, results):
    write("b.rules", RULE)
    [problem] = compile_rules(write("my.rules", text)).diagnostics
    assert [mended(text, fix) for fix in problem.fixes] == results
    assert not any(compile_rules(write("my.rules", result)).diagnostics for result in results)


@pytest.mark.parametrize("text", ["expect positive: 好，很好", "list 排队 += 久", 'target t: targt:"甲" opinion'])
def test_no_fix_is_offered_that_could_be_wrong(write, text):
    [problem] = compile_rules(write("my.rules", text)).diagnostics
    assert not problem.fixes
