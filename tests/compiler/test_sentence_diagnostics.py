"""What the compiler says of sentence rules, and of examples that are sentences."""

import pytest

import lexc

BASE = "word 干净 -> 0.8\nword 肮脏 -> -0.6\nlist negator = 不\n"
SOLVED = 'shape solved: "解决了" $x+ -> -$x'


@pytest.mark.parametrize(
    ("rule", "code", "marked", "said"),
    [
        ("phrase p: opinon ~> 0", "unknown-name", "opinon", "did you mean `opinion`"),
        ("phrase p: opinion ~> degree", "unknown-name", "degree", "not in this pattern"),
        ('phrase p: "看" ~> as nothing', "unknown-name", "nothing", "define it first"),
        ("replace phrase gradd: opinion ~> 0", "unknown-name", "gradd", "did you mean `graded`"),
        ("replace list nothing = 好", "unknown-name", "nothing", "no list"),
        ("remove gradd", "unknown-name", "gradd", "did you mean `graded`"),
        ("set dampin = 1", "unknown-name", "dampin", "did you mean `damping`"),
        ("set damping = 0", "out-of-range", "damping", "must be"),
        ("set negated_praise = -50", "out-of-range", "negated_praise", "at most 10"),
        ("set conceded = " + "9" * 400, "out-of-range", "conceded", "too large"),
        ('phrase p: "看" ~> 2', "out-of-range", "2", "-1 to 1"),
        ("phrase p: opinion ~> 11 * opinion", "out-of-range", "11", "at most 10"),
        ('phrase p: "看" ..25 opinion ~> 0', "out-of-range", "..25", "1 to 24"),
        ('phrase p: "看" ..0 opinion ~> 0', "out-of-range", "..0", "1 to 24"),
        ("phrase p: any ..24 any ..24 any ..24 any ..24 any ~> 0", "pattern-too-long", "p", "shorten"),
        ("phrase p: " + "any " * 17 + "~> 0", "pattern-too-long", "p", "16 elements"),
        ('phrase p: "" ~> 0', "bad-pattern", '""', "empty"),
        ("phrase p: long ~> 0", "bad-pattern", "long", "only a `split`"),
        ("phrase p: any ~> 0 except 好", "bad-pattern", "p", "takes no `except`"),
        ("phrase p: [any] [any] ~> 0", "bad-pattern", "p", "one pair"),
        ("clause p: [any] ~> 2 * opinion in rest", "bad-pattern", "p", "only a phrase"),
        ("phrase p: any? end ~> 0", "bad-pattern", "p", "no word at all"),
        ("phrase p: any ..2{over degree} any ~> 0", "bad-pattern", "..2", "`over` takes"),
        ("split p: any any ~> 0.5", "bad-pattern", "0.5", "no result"),
        ("phrase p: any", "bad-pattern", "p", "needs a result"),
        ("phrase p: any ~>", "bad-pattern", "p", "needs a result"),
        ("phrase p: opinion ~> 0.5 * opinion in rest", "bad-pattern", "0.5", "write `clause`"),
        ("clause p: any ~> 0.5", "bad-pattern", "0.5", "in rest"),
        ("clause p: any ~> 0.5 * opinion in next", "bad-pattern", "0.5", "hands a word on"),
        ("clause p: k:praise ~> 0.5 * k in rest", "bad-pattern", "k", "no label"),
        ("clause p: any ~> praise * blame in rest", "bad-pattern", "blame", "once"),
        ("clause p: any target:degree? ~> as negator in next", "bad-pattern", "degree", "no word at all"),
        ("phrase p: target:any target:degree ~> 0", "bad-pattern", "degree", "two elements"),
        ("phrase p: praise blame ~> praise * blame", "bad-pattern", "blame", "one opinion"),
        ("phrase p: praise [any] ~> praise", "bad-pattern", "praise", "square brackets"),
        ("phrase p: opinion+ ~> opinion", "bad-pattern", "opinion", "one opinion"),
        ("clause p: any ~> 2 * opinion in all", "syntax", "all", "`rest`"),
        ("expect positive: 房间干净，满意", "full-width-punctuation", "，", "quotation marks"),
        ("phrase p: any ~> 0 like 房间干净。", "full-width-punctuation", "。", "quotation marks"),
        ('expect positive: "地板，不干净"', "failing-example", '"地板，不干净"', 'explain "地板,不干净"'),
        ('phrase p: "房间" blame ~> 0 like 房间干净', "failing-example", "房间干净", "房间 / 干净"),
        ('phrase p: "房间" praise ~> 0 unlike "看，房间干净"', "failing-example", '"看，房间干净"', "narrow"),
        ('clause p: "据说" ~> 2 * praise in rest like 据说肮脏', "failing-example", "据说肮脏", "changes no opinion"),
        ("split p: negator opinion like 房间", "failing-example", "房间", "does not match"),
        (SOLVED + ' unlike "好，解决了肮脏"', "failing-example", '"好，解决了肮脏"', "should not"),
        (SOLVED + " unlike 他们解决了肮脏", "partial-example", "他们解决了肮脏", "a part of it"),
        (SOLVED + " like 解决了地板", "idle-example", "解决了地板", "its part has none"),
        ('shape s: "干" $x -> -0.5 like 干净', "idle-example", "干净", "my.rules:1"),
    ],
)
def test_each_mistake_has_one_diagnostic_at_its_place(write, rule, code, marked, said):
    (found,) = lexc.check(write("my.rules", BASE + rule))
    start = found.span.column - 1
    assert (found.code, found.span.line, rule[start : start + found.span.length]) == (code, 4, marked)
    assert said.replace(",", "，") in f"{found.message} {found.hint}".replace(",", "，")
    assert found.severity == ("warning" if code in ("partial-example", "idle-example") else "error")


def test_examples_may_be_whole_sentences(write):
    rules = f"""{BASE}
{SOLVED}
    like "等了三天，他们终于解决了肮脏的地板。{"我们天天过来看。" * 5}"
    unlike "解决了，肮脏"
phrase fake: "假装" opinion ~> -opinion
    like "地板肮脏，他们假装干净！"
    unlike "假装，干净"
clause heard: "据说" ~> 0.25 * opinion in rest
    like "没有看见，据说干净"
expect negative: "据说干净，地板肮脏。" "他们假装干净"
expect positive: "据说肮脏，地板干净。"
expect neutral: "房间在三楼，没有电梯。"
"""
    assert lexc.check(write("my.rules", rules)) == ()


def test_an_example_sees_the_morphemes_that_a_build_makes_entries_of(write):
    write("my.rules", 'list positive = 飒\nphrase fake: "假装" praise ~> -praise like 假装飒')
    assert lexc.check("my.rules") == ()
    assert lexc.build(rules="my.rules").score("假装飒").score < 0


def test_an_expectation_is_of_the_score_even_for_a_listed_word(write):
    rules = BASE + 'phrase sneer: start "干净" end ~> -0.5\nexpect negative: 干净'
    assert lexc.check(write("my.rules", rules)) == ()
