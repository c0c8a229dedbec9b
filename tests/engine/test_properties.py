"""What holds for any rules and any text. Every draw is seeded."""

import json
import random
import sys
from pathlib import Path

import pytest

import lexc
from lexc.runtime.engine.kernels.combining import combine
from lexc.runtime.engine.kernels.joining import join
from lexc.runtime.engine.kernels.matching import find

BASE = """word 干净 满意 好 -> 0.8
word 肮脏 差 -> -0.6
word "[泪]" "game changer" -> -0.5
word 早餐 ~> 0.15
list negator = 不 没有
list degree = 很:1.5 有点:0.5
list contrast = 但是
list positive = 美
list a = 房间:0.5 老板娘们:-2 干净 "，" 不好
list b =
class c = 看 大 不大
"""
NAMES = 'opinion praise blame any number phrase start end pleasant negator degree a b c "看" "。" "很大" "好"'.split()
WORDS = "干净 满意 好 肮脏 差 早餐 不 没有 很 有点 但是 房间 老板娘们 看 大 美 美丽 的".split()
PIECES = [*WORDS, *"[泪] ， 。 3 1,234 game changer @ 乾淨".split(), " ", "\n", "\u200b"]
GAPS = ["", "{over opinion}", "{stop a end}", "{over negator stop c start}"]
RESULTS = {
    "phrase": "0|0.5|-opinion|k|a|any|degree * opinion|0 * praise|as negator|as b|-1 as a|blame as degree".split("|"),
    "clause": [
        *(f"as {name} in next" for name in ("a", "b", "negator", "degree")),
        *("0 * opinion in clause", "-1 * praise in rest", "2 * blame in before", "a * opinion in after"),
    ],
}


def a_step(draw):
    members = draw.choice(NAMES) if draw.random() < 0.7 else f"({' | '.join(draw.sample(NAMES, 2))})"
    plain = draw.choice(["", "", "", "target:", "k:"]) + members + draw.choice(["", "", "", "?", "*", "+"])
    return draw.choices([plain, f"!{members}", f"..{draw.randint(1, 4)}{draw.choice(GAPS)}"], [5, 1, 1])[0]


def a_rule(draw, name):
    kind = draw.choices(["phrase", "clause", "split", "shape", "rule"], [4, 3, 1, 1, 1])[0]
    if kind in ("shape", "rule"):
        elements = ["a", "a+", "c", "negator", "degree?", '"看"', *["$x", "$x+", "$y+"] * (kind == "shape")]
        result = f"{draw.choice(['->', '~>'])} {draw.choice(['0', '0.5', '-$x', 'a', '$y'])}"
        return f"{kind} {name}: {' '.join(draw.choices(elements, k=draw.randint(1, 3)))} {result}"
    steps = [a_step(draw) for _ in range(draw.randint(1, 4))]
    if kind == "phrase" and draw.random() < 0.4:
        first, last = sorted(draw.choices(range(len(steps)), k=2))
        steps[first] = "[" + steps[first]
        steps[last] += "]"
    return f"{kind} {name}: {' '.join(steps)}" + ("" if kind == "split" else f" ~> {draw.choice(RESULTS[kind])}")


def texts(draw, count=60):
    return ["".join(draw.choices(PIECES, k=draw.randint(1, 7))) for _ in range(count)]


def compiles(write, rules):
    return all(found.severity != "error" for found in lexc.check(write("my.rules", rules)))


@pytest.fixture(params=range(15))
def drawn(request, write):
    """A source of chance, and a rule file that compiles."""
    draw = random.Random(request.param)
    rules = (a_rule(draw, f"r{number}") for number in range(8))
    return draw, BASE + "".join(f"{rule}\n" for rule in rules if compiles(write, BASE + rule))


def check_the_matches(lexicon, text):
    result = lexicon.score(text)
    assert all(match.text and text[match.start : match.end] == match.text for match in result.matches), text
    opinions = [match.value for match in result.matches if match.kind == "sentiment"]
    lean = sum(match.value for match in result.matches if match.kind == "cue")
    size = sum(map(abs, opinions)) + abs(lean) + lexicon.program.tuned.damping
    assert (result.score or 0) == pytest.approx((sum(opinions) + lean) / size, abs=2e-3), text
    assert (result.positive, result.negative) == (sum(v > 0 for v in opinions), sum(v < 0 for v in opinions)), text


def test_any_rules_read_any_text_and_the_matches_add_up(drawn, write):
    draw, rules = drawn
    lexicon = lexc.build(rules=write("my.rules", rules))
    for text in texts(draw):
        check_the_matches(lexicon, text)
        assert lexicon.explain(text)


def interpret(monkeypatch):
    """From here on the kernels run as they are written, where an index out of bounds is an error."""
    for kernel in (join, find, combine):
        monkeypatch.setattr(kernel, "run", kernel.function)


def test_the_kernels_give_the_same_as_python_and_as_machine_code(drawn, write, monkeypatch):
    draw, rules = drawn
    lexc.build(rules=write("my.rules", rules), output="my.json")
    drawn_texts = [*texts(draw), "".join(draw.choices(WORDS, k=150))]

    def read():
        lexicon = lexc.load("my.json")
        return [(result.row(), result.matches) for result in map(lexicon.score, drawn_texts)]

    compiled = read()
    assert combine.run.__class__.__name__ == "builtin_function_or_method"
    interpret(monkeypatch)
    assert repr(read()) == repr(compiled)


def test_a_reader_that_is_set_up_for_one_text_reads_it_as_any_other_does(hotel, reviews):
    for text in (*reviews[:8], "好不好不知道，Wi Fi 一点也不快"):
        alone = lexc.Lexicon(hotel.compiled).rules.scorer
        assert alone.matches(text, with_targets=False) == hotel.rules.scorer.matches(text, with_targets=False) != ()


def test_many_texts_score_as_each_does_alone(hotel, reviews):
    given = [*reviews, "", " ", "贼拉香"]
    assert [*hotel.rules.score_many(given)] == [*map(hotel.score, given)]


def test_a_reader_that_has_met_too_many_words_starts_afresh(hotel, reviews, monkeypatch):
    expected = [hotel.score(text).matches for text in reviews[:6]]
    monkeypatch.setattr("lexc.runtime.engine.sentences.reader._REMEMBERED", 20)
    lexicon = lexc.Lexicon(hotel.compiled)
    lexicon.rules.scorer.reader.expect(None)
    first = lexicon.rules.scorer.reader.table
    assert [lexicon.score(text).matches for text in reviews[:6]] == expected
    assert sys.getrefcount(first) <= 2, "nothing else may hold the old table"


def unrelated_rules(draw, words):
    """They name the same words as the others, and each also needs one that no text has."""
    quoted = " | ".join(f'"{"".join(draw.sample(words, draw.randint(1, 3)))}"' for _ in range(8))
    return f"""
list unrelated = {" ".join(words)}
phrase unrelated_phrase: "犰狳" ({quoted}) unrelated ~> 0.5 as negator
clause unrelated_clause: ({quoted}) "犰狳" ~> 0 * opinion in after
split unrelated_split: "犰" unrelated
shape unrelated_shape: "犰狳" ({quoted}) $x+ -> -$x
rule unrelated_rule: unrelated "犰狳" -> -1
"""


def test_unrelated_rules_change_no_score(drawn, write):
    draw, rules = drawn
    before, after = (lexc.build(rules=write("my.rules", rules + more)) for more in ("", unrelated_rules(draw, WORDS)))
    for text in (*texts(draw), "".join(draw.choices(WORDS, k=300))):
        assert before.score(text) == after.score(text), text


def test_unrelated_rules_change_nothing_in_the_default_pack(general, reviews, write):
    draw = random.Random(0)
    stretches = (text[at : at + draw.randint(1, 3)] for text in reviews for at in (0, len(text) // 2))
    words = sorted({"多", "不", "大", *filter(str.isalpha, stretches)})
    lexicon = lexc.build(rules=write("my.rules", "import zh" + unrelated_rules(draw, words)))
    assert list(lexicon.values()) == list(general.values())
    for text in (*reviews, "".join(filter(str.isalpha, "".join(reviews)))):
        assert lexicon.score(text) == general.score(text), text


@pytest.mark.parametrize(
    "rule",
    [
        "phrase mine: a ..2 opinion ~> -opinion",
        "phrase mine: c [degree? any] ~> 0.5",
        "clause mine: (c | negator) ~> 0.5 * praise in rest",
        "shape mine: (c | negator) $x+ -> -$x",
        "shape mine: degree $x+ ~> $x * degree",
        "rule mine: negator a+ -> -0.5",
    ],
)
def test_an_example_passes_only_where_the_score_shows_its_rule(write, rule):
    draw = random.Random(0)
    examples = sorted({"".join(draw.choices(WORDS, k=draw.randint(2, 3))) for _ in range(300)})
    lexicon = lexc.build(rules=write("my.rules", BASE + rule))
    found = lexc.check(write("my.rules", BASE + rule + "".join(f"\n    like {text}" for text in examples)))
    flagged = {problem.span.line for problem in found}
    passing = [text for line, text in enumerate(examples, BASE.count("\n") + 2) if line not in flagged]
    shown = [text for text in examples if any(u.name == "mine" for m in lexicon.score(text).matches for u in m.rules)]
    assert passing == shown != []


ASKED = "不干净 很好 不很 很小 房间很小 不太满意 没有窗户 贼拉香 太棒了 桌子 过于热情".split()
OPERATORS = ["", *"不 没 很 太 不太 有点 非常 不是 没有 不够 一点也不 过于".split()]


@pytest.mark.parametrize("name", ["general", "hotel", "asked", "asked with a corpus", "format 1"])
def test_judge_and_score_give_a_sentiment_phrase_the_same_side(request, reviews, name):
    lexicon = {
        "asked": lambda: lexc.build(words=ASKED),
        "asked with a corpus": lambda: lexc.build(reviews, words=ASKED),
        "format 1": lambda: lexc.load(Path(__file__).parent.parent / "fixtures" / "format-1" / "lexicon.json"),
    }.get(name, lambda: request.getfixturevalue(name))()
    draw, words = random.Random(0), list(lexicon)
    words = [*words[:500], *draw.choices(words, k=500), *ASKED]
    composed = ["".join([*draw.choices(OPERATORS, k=2), word, draw.choice(["", "", "了", "极了"])]) for word in words]
    unlisted = ["".join(draw.choices("".join(words), k=draw.randint(1, 4))) for _ in range(500)]
    spaced = [f"{word[0]} {word[1:]}" for word in words[:100]] + [f"{word}\n" for word in unlisted[:100]]
    entries = [entry for entry in map(lexicon.judge, words + composed + unlisted + spaced) if entry.kind == "sentiment"]
    assert len(entries) > 500
    assert [entry.word for entry in entries if entry.score * lexicon.score(entry.word).score <= 0] == []


def test_asking_about_a_neutral_word_changes_no_text(general):
    assert lexc.build(words=["很小"]).score("房间很小").score == general.score("房间很小").score < 0


def test_the_matches_of_a_built_lexicon_add_up(hotel, reviews):
    for text in reviews:
        check_the_matches(hotel, text)


RICH = (
    BASE
    + """split glued: degree opinion
phrase all: !c target:a ..2{stop c over negator} [degree* kept:opinion] end ~> -kept * degree
phrase made: c "的" ~> 0.5 as negator
clause handing: target:a ~> as b in next
phrase handed: target:b opinion ~> 0.5 * opinion
shape run: c $x+ -> -$x
"""
)
WRONG_VALUES = [None, -1, 0, 1, 3, 99, 1e308, "", " ", "a", "<pause>", "<start>", "<handed on>", "<long>", [], [0], {}]
WRONG_VALUES += ["gap", "absent", "units", "split", "phrase", "clause", "next", "before"]


def test_a_damaged_sentence_rule_gives_a_clear_error_or_a_reading(write, monkeypatch):
    interpret(monkeypatch)

    def slots(node):
        for key in list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
            yield node, key
            yield from slots(node[key])

    lexc.build(rules=write("my.rules", RICH), output="my.json")
    tree, draw, refused = json.loads(Path("my.json").read_text("utf-8")), random.Random(0), 0
    program = tree["program"]
    del program["sentence_rules"][5:]
    places = [*slots(program["sentence_rules"]), *slots(program["classes"]), (program, "numbers")]
    for node, key in draw.choices(places, k=600):
        whole, node[key] = node[key], draw.choice(WRONG_VALUES)
        try:
            lexicon = lexc.load(write("damaged.json", json.dumps(tree)))
        except lexc.LexiconFileError as error:
            refused += "damaged.json is damaged" in str(error)
        else:
            for text in ("房间很干净，肮脏。看的好", "房间，干净", "看不满意", "很差", "的"):
                assert -1 <= lexicon.score(text).score <= 1
                assert lexicon.explain(text)
        node[key] = whole
    assert 100 < refused < 600


def steps(action):
    """How many lines of Python it runs."""
    count = 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        action()
    finally:
        sys.settrace(earlier)
    return count


HOSTILE = (
    BASE
    + """phrase merged: opinion kept:opinion ~> kept
phrase wide: any ..24{over opinion negator} any ..24{over opinion negator} opinion "看" ~> 0.5
phrase again: any any ~> as a
clause back: any ~> 0.9 * opinion in before
clause forth: any ~> 0.9 * opinion in after
clause onward: any ~> as b in next
shape free: $x+ "的" $y+ -> $y
rule loose: a+ c -> 0.5
"""
)


@pytest.mark.parametrize("piece", ["好但是", "好", "不", "房间好，", "房间的好", "game ", "1,234", "[泪]"])
@pytest.mark.parametrize("name", ["zh", "hostile"])
def test_the_steps_of_a_reading_grow_no_faster_than_the_text(general, write, monkeypatch, name, piece):
    lexicon = general if name == "zh" else lexc.build(rules=write("my.rules", HOSTILE))
    _ = lexicon.score(piece * 150).matches
    interpret(monkeypatch)
    short, long = (steps(lambda text=piece * count: lexicon.score(text).matches) for count in (150, 450))
    assert long < 4.5 * short


def test_a_long_text_keeps_every_match(general):
    matches = general.score("好但是" * 4000).matches
    assert [match.start for match in matches] == list(range(0, 12_000, 3))
