import re
from pathlib import Path

import pytest

import lexc

RULES = "list positive = 美\nword 满意 ~> 0.7\nword 失望 ~> -0.7\n"


def sides(lexicon):
    return {w: "positive" if e.score > 0 else "negative" for w, e in lexicon.items() if e.kind == "sentiment"}


@pytest.fixture
def kept_promise(write, run):
    """Pastes the suggestion that holds a line, and checks that it changes the words that it names, and no others."""

    def paste(line, *build):
        run("build", "--rules", "my.rules", *build)
        before = sides(lexc.load("lexicon.json"))
        (suggestion,) = [block for block in run("suggest").stdout.split("\n\n") if line in block]
        write("my.rules", Path("my.rules").read_text("utf-8") + suggestion)
        run("build", "--rules", "my.rules", *build)
        after = sides(lexc.load("lexicon.json"))
        changed = {w: after.get(w, "neutral") for w in {*before, *after} if before.get(w) != after.get(w)}
        promised = re.findall(r"# Would make (\w+): (.*)", suggestion)
        assert changed == {word: side for side, words in promised for word in words.split()}
        assert line not in run("suggest").stdout
        return changed

    return paste


@pytest.mark.parametrize(
    "decisions, line, expected",
    [
        ("word 漏水 漏风 -> -0.6", "list negative += 漏", {"漏电": "negative"}),
        ("word 美国 美元 -> 0", "list positive -= 美", {"美洲": "neutral", "美国人": "neutral"}),
        ("word 美国 -> 0", "opaque 美国", {"美国人": "neutral"}),
    ],
)
def test_from_decisions(write, kept_promise, decisions, line, expected):
    write("my.rules", RULES)
    write("reviewed.rules", decisions)
    write("words.txt", "漏水\n漏风\n漏电\n美国\n美元\n美洲\n美国人\n桌子\n")
    assert kept_promise(line, "--words", "words.txt") == expected


def test_decisions_that_disagree_suggest_nothing(write, run):
    write("reviewed.rules", "word 漏水 漏风 -> -0.6\nword 捡漏 -> 0.5\n")
    run("build", "--rules", write("my.rules", RULES), "--words", write("words.txt", "漏电\n"))
    assert not run("suggest").stdout


@pytest.fixture
def corpus(write):
    write("my.rules", RULES + "word 漏水 漏风 漏雨 ~> -0.5\nword 呵呵 ~> 0.4\n")
    texts = [f"{n} 号 ， {word} ， 失望" for n in range(40) for word in ("漏水", "漏风", "漏雨", "呵呵")]
    texts += [f"{n} 号 ， {word} ， 满意" for n in range(60) for word in ("海景", "早餐", "泳池")]
    texts += [f"{n} 号 漏气" for n in range(3)]
    return write("texts.txt", "\n".join(texts)), "--segmented", "--corpus-only"


def test_a_morpheme_from_the_corpus(corpus, kept_promise):
    assert kept_promise("list negative += 漏", *corpus) == {"漏气": "negative"}


def test_the_rules_can_deny_what_the_corpus_suggests(corpus, write, run):
    lines = "word 漏斗 漏勺 ~> 0\nlist never_overturned += 呵呵\n"
    write("my.rules", Path("my.rules").read_text("utf-8") + lines)
    run("build", *corpus, "--rules", "my.rules")
    assert run("suggest").stdout == ""


def test_an_exception_from_the_corpus(corpus, write, kept_promise):
    write("my.rules", Path("my.rules").read_text("utf-8").replace("word 呵呵 ~> 0.4", 'shape laugh: "呵" $x -> 0.4'))
    assert kept_promise("word 呵呵 -> 0", *corpus) == {"呵呵": "neutral"}


def test_it_needs_a_lexicon(run):
    assert "lexc build" in run("suggest", status=1).stderr
