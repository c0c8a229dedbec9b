"""Commands find the lexicon that was meant, and following their advice loses nothing."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import lexc

BUILD = ("build", "my texts/a.txt", "--rules", "small.rules", "--min-count", 2)


@pytest.fixture(autouse=True)
def inputs(write):
    write("my texts/a.txt", "\n".join(f"第{n}天，房间干净。" for n in range(5)))
    write("small.rules", "word 干净 ~> 0.6\nword 脏 ~> -0.6\n")


def advised(result):
    return shlex.split(re.findall(r"`lexc (build[^`]*)`", result.stderr)[-1])


@pytest.mark.parametrize("before", [[], [("init",)], [("init",), ("build", "--rules", "small.rules")]])
def test_the_last_build_is_reviewed_and_the_advice_repeats_it(run, write, before):
    for command in before:
        run(*command)
    run(*BUILD, "-o", "hotel.json", "-o", "report.html")
    run(*BUILD, "-o", "hotel.tsv")
    run(*BUILD, "--no-review", "-o", "unreviewed.json")
    assert "hotel.json" in run("review").stderr
    earlier = lexc.load("hotel.json").provenance
    run(*advised(run("review", write("done.csv", "word,decision\n干净,-0.5\n"))))
    lexicon = lexc.load("hotel.json")
    assert lexicon["干净"].score == -0.5 and lexicon.provenance["settings"] == earlier["settings"]
    assert lexicon["干净"].frequency == 5 and "第3天" in Path("report.html").read_text("utf-8")


def test_a_variant_of_the_project_is_not_its_lexicon(run, write):
    write("lexc.toml", 'corpus = "my texts/a.txt"\nrules = "small.rules"\n')
    run("build")
    run("build", "--min-count", 1, "-o", "trial.json")
    assert "lexicon.json" in run("report").stderr


def test_with_no_cache_the_folders_lexicons_are_found(run, write):
    write("data.json", "[]")
    run(*BUILD, "--no-cache", "-o", "hotel.json")
    assert "hotel.json" in run("review").stderr and not Path(".lexc-cache").exists()
    assert "command that made hotel.json" in run("review", write("done.csv", "word,decision\n干净,1\n")).stderr
    shutil.copy("hotel.json", "other.json")
    assert "hotel.json, other.json" in run("review", status=1).stderr


def test_with_no_lexicon_the_advice_replaces_nothing(run):
    run("init")
    run(*BUILD, "-o", "lexicon.tsv")
    assert advised(run("review", status=1)) == ["build", "YOUR_TEXTS", "-o", "lexicon.json"]


def test_a_report_is_not_replaced_by_one_whose_corpus_is_lost(run):
    run(*BUILD, "-o", "lexicon.json", "-o", "report.html")
    page = Path("report.html").read_bytes()
    Path("my texts").rename("moved")
    assert "--corpus" in run("report", status=1).stderr and Path("report.html").read_bytes() == page
    run("report", "-o", "bare.html")
    run("report", "--no-examples")


def test_the_example_is_not_started_over_a_lexicon(run):
    run(*BUILD)
    assert "lexicon.json exists" in run("init", "--example", status=1).stderr


def test_the_cache_stays_out_of_git_whichever_build_makes_it(run):
    run("build", "--rules", "small.rules")
    assert Path(".lexc-cache/.gitignore").read_text() == "*\n"
