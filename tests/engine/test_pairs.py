"""Words whose side depends on their target, as a file says and as a build learns."""

import random

import pytest

import lexc
from lexc.workbench.review.changes import compare

OWN = """import zh
word 大 ~> +0.5 about 声音 噪点
word 大 -> -0.6 about 屏幕
word 大 ~> 0 about 房间
word 快 -> -0.4 about 秒表
word 柴 -> +0.3 about 肉
word 薄 -> -0.9
"""


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    rules = tmp_path_factory.mktemp("pairs") / "my.rules"
    rules.write_text(OWN, "utf-8")
    return lexc.build(rules=rules)


def scored(lexicon, text):
    return [(one.target, one.score) for one in lexicon.opinions(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("声音大", [("声音", 0.5)]),
        ("聲音也非常大", [("聲音", 0.75)]),
        ("声音不大", [("声音", -0.425)]),
        ("声音太大了", [("声音", 0.7)]),
        ("很大的声音", [("声音", 0.625)]),
        ("屏幕很大", [("屏幕", -0.75)]),
        ("大屏幕", [("屏幕", -0.6)]),
        ("秒表很快", [("秒表", -0.5)]),
        ("秒表不快", [("秒表", 0.12)]),
        ("肉柴", [("肉", 0.3)]),
        ("皮很薄", [("皮", -1.0)]),
        ("房间很大", []),
        ("年纪大", []),
        ("声音大不大", []),
    ],
)
def test_the_users_pair_wins_and_is_negated_and_graded(own, text, expected):
    assert scored(own, text) == expected


@pytest.mark.parametrize(
    ("text", "side"),
    [
        ("皮很薄", 1),
        ("被子很薄", -1),
        ("皮太薄", -1),
        ("肉不柴", 1),
        ("声音大", -1),
        ("床大", 1),
        ("凉面", 0),
        ("酱油", 0),
    ],
)
def test_the_packs_pairs_count_in_a_score(general, text, side):
    result = general.score(text)
    assert result.positive - result.negative == side


def test_a_lexicon_holds_its_pairs_and_explains_them(own, write):
    own.save("my.json")
    lexicon = lexc.load("my.json")
    pairs = {(pair.word, pair.target): pair[2:4] for pair in lexicon.pairs}
    assert pairs["大", "声音"] == (0.5, "own") and pairs["大", "床"] == (0.4, "pack") and ("很快", "秒表") not in pairs
    assert "my.rules:2  word 大 ~> +0.5 about 声音 噪点" in lexicon.explain("声音大")


def test_a_pair_needs_no_pack(write):
    write("things.txt", "屏幕\n")
    lexicon = lexc.build(rules=write("my.rules", 'list negator = 不\nword 大 -> 0.4 about from "things.txt"'))
    assert scored(lexicon, "屏幕也不大") == [("屏幕", -0.34)]


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ("word 大 -> 2 about 屏幕", "out-of-range"),
        ("word 大 -> 0.5 about", "syntax"),
        ("word 大 -> 0.5 about 屏幕:2", "stray-weight"),
        ("word 大 -> 0.5 about 屏幕\nword 大 -> -0.5 about 屏幕", "repeated-word"),
    ],
)
def test_a_mistake_in_a_pair_is_reported(write, lines, code):
    assert [problem.code for problem in lexc.check(write("my.rules", lines))] == [code]


@pytest.fixture(scope="module")
def speaker_reviews():
    """Pleased writers find the sound loud and the wire thin. The box is large whatever they think."""
    chance, found = random.Random(0), []
    things = ["外观", "做工", "配对", "蓝牙连接", "包装"]
    for number in range(240):
        verdicts = ["很不错", "非常好", "很棒"] if number % 2 else ["很差", "非常糟糕", "很烂"]
        clauses = [thing + chance.choice(verdicts) for thing in chance.sample(things, 2)]
        telling = ["声音很大", "电线不粗"] if number % 2 else ["电线很粗", "声音不大"]
        clauses.insert(1, chance.choice([*telling, "盒子很大", "我也觉得" + verdicts[0]]))
        found.append("，".join(clauses) + f"。{number}")
    return found


@pytest.fixture(scope="module")
def speakers(speaker_reviews):
    return lexc.build(speaker_reviews)


def test_a_build_learns_targets_and_compounds(speakers, general):
    assert {"配对", "蓝牙连接", "外观"} <= speakers.targets.keys() and "觉得" not in speakers.targets
    assert scored(speakers, "配对很方便") == [("配对", 0.5)] and scored(general, "配对很方便") == [("", 0.5)]
    assert speakers.opinions("蓝牙连接很方便")[0].target == "蓝牙连接"


def test_a_build_learns_pairs_and_may_overturn_the_packs(speakers):
    learned = {(pair.target, pair.word): pair.score for pair in speakers.pairs if pair.origin == "corpus"}
    assert learned.pop(("声音", "大")) == 0.35 and learned.pop(("电线", "粗")) == -0.35
    assert ("盒子", "大") not in learned
    assert scored(speakers, "电线不粗") == [("电线", 0.105)]
    assert "learned from" in speakers.explain("声音大") and "声音大 (praise)" in " ".join(speakers.provenance["notes"])


def test_a_build_leaves_the_users_pair_alone(speaker_reviews, write):
    lexicon = lexc.build(speaker_reviews, rules=write("my.rules", "import zh\nword 大 ~> -0.2 about 声音"))
    assert scored(lexicon, "声音大") == [("声音", -0.2)] and "声音大" not in " ".join(lexicon.provenance["notes"])


def test_a_corpus_with_no_opinions_teaches_nothing():
    lexicon = lexc.build(["盒子很大", "今天星期三"])
    assert not lexicon.targets and all(pair.origin == "pack" for pair in lexicon.pairs)


def test_a_diff_calls_nothing_that_a_build_learned_an_edit(general, speakers):
    assert speakers.program.tuned.neutral_band != general.program.tuned.neutral_band
    assert compare(general, speakers).grammar == []
