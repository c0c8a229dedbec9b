import csv
from pathlib import Path

import pytest

import lexc
from lexc.workbench.review.changes import compare
from lexc.workbench.review.changes_shown import described

BASE = """list positive = 美
list negator = 不
word 干净 ~> 0.6
word 脏 吵 ~> -0.6
shape negation: negator $x+ ~> -$x
"""
WORDS = ["干净", "不干净", "脏", "吵", "美丽", "飒爽", "排队", "排长队"]


@pytest.fixture
def changes(write):
    def between(old, new):
        before, after = (lexc.build(words=WORDS, rules=write("my.rules", text)) for text in (old, new))
        return {change.word: (change.movement, change.cause) for change in compare(before, after).changes}

    return between


def test_a_word_line_and_what_follows_from_it(changes):
    found = changes(BASE, BASE.replace("~> 0.6", "-> -0.5"))
    assert found == {
        "干净": ("flipped", "my.rules:3  word 干净 -> -0.5"),
        "不干净": ("flipped", "follows my.rules:3  word 干净 -> -0.5, through my.rules:5"),
    }


def test_a_rule_that_comes_goes_or_gains_an_exception(changes):
    rule = 'shape queue: "排" $x+ -> -0.4'
    assert changes(BASE, BASE + rule)["排队"] == ("appeared", f"my.rules:6  {rule}")
    assert changes(BASE + rule, BASE)["排队"] == ("left", f"no longer my.rules:6  {rule}")
    assert changes(BASE + rule, BASE + rule + " except 排队") == {"排队": ("left", "my.rules:6  an exception to queue")}


def test_morphemes_and_removed_lines(changes):
    found = changes(BASE, BASE.replace("= 美", "= 飒").replace(" 吵", ""))
    assert found["飒爽"] == ("appeared", "list positive += 飒")
    assert found["美丽"] == ("left", "list positive -= 美")
    assert found["吵"] == ("left", "no longer my.rules:4  word 吵 ~> -0.6")


def test_moving_lines_changes_nothing(changes):
    assert changes(BASE, "# A comment\n\n" + BASE) == {}


def test_the_edit_leads_and_the_noise_is_only_counted(write, reviews, hotel):
    edited = lexc.build(reviews, rules=write("my.rules", "import zh\nword 干净 好 舒服 -> -0.9\n"))
    comparison = compare(hotel, edited)
    lead, side_effects = described(comparison).split("\n\n")
    assert {line.split()[1] for line in lead.splitlines()[1:4]} == {"干净", "好", "舒服"}
    assert sum(not change.edited for change in comparison.changes) > 5
    assert side_effects.startswith("Side effects") and len(side_effects.splitlines()) == 7
    assert len(described(comparison, everything=True).splitlines()) > len(comparison.changes)


def test_a_pair_that_one_build_learned_is_no_edit_of_the_rules(reviews, general):
    texts = [*reviews, *(f"{n}号房很差，水流很小，很糟糕" for n in range(20))]
    learned = lexc.build(texts, words=["水流小"])
    assert ("水流", "小", "corpus") in [(pair.target, pair.word, pair.origin) for pair in learned.pairs]
    comparison = compare(general, learned)
    assert comparison.changes and not comparison.grammar and not any(change.edited for change in comparison.changes)


def test_another_corpus_is_named_as_the_cause(reviews, hotel):
    text = described(compare(hotel, lexc.build(reviews[:160])))
    assert text.startswith("Different inputs: corpus.") and "Changed by the rules" not in text


def test_the_command_keeps_text_as_text(write, run):
    write("words.txt", "=_=\n好\x1b[2J\n")
    run("build", "--rules", write("my.rules", BASE), "-o", "a.json")
    run("build", "--rules", write("my.rules", BASE + 'word "=_=" -> -1'), "--words", "words.txt", "-o", "b.json")
    printed = run("diff", "a.json", "b.json").stdout
    assert "=_=" in printed and "[2J" in printed and "\x1b" not in printed
    run("diff", "a.json", "b.json", "-o", "changes.csv")
    first = next(csv.DictReader(Path("changes.csv").read_text("utf-8-sig").splitlines()))
    assert (first["word"], first["change"], first["new_score"]) == ("'=_=", "appeared", "-1.0")
    assert "No word appeared" in run("diff", "a.json", "a.json").stdout
    assert "not a lexc lexicon" in run("diff", "a.json", "words.txt", status=1).stderr


def test_a_build_can_show_its_own_diff(write, run):
    assert not run("build", "--rules", write("my.rules", BASE), "--diff").stdout
    assert "flipped  干净" in run("build", "--rules", write("my.rules", BASE.replace(" 0.6", " -0.6")), "--diff").stdout


def test_cues_weights_and_topics(general, films, film_reviews):
    found = {change.word: change for change in compare(general, films).changes}
    assert [found[word].movement for word in ("退票", "有趣", "战争")] == ["appeared", "reweighted", "left"]
    assert "subject" in found["战争"].cause and "% positive" in found["有趣"].cause
    assert found["有趣"].row()[-2:] == [general["有趣"].weight, films["有趣"].weight]
    swapped = lexc.build(
        text.replace("有彩蛋", "退票") if "彩蛋" in text else text.replace("退票", "") for text in film_reviews
    )
    line = f"flipped 退票 {films['退票'].weight:+.2f} cue -> {swapped['退票'].weight:+.2f} cue"
    assert line in " ".join(described(compare(films, swapped)).split())
