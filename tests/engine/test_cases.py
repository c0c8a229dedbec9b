"""Kinds of fault that people meet in Chinese sentiment tools."""

import csv
import os
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

import lexc
from lexc.runtime.building.corpus import passages, segmenting
from lexc.runtime.building.vectors.files import read_vectors
from lexc.runtime.shards import workers
from lexc.runtime.text.script import to_traditional

RULES = "word 干净 满意 -> 0.8\nword 肮脏 失望 -> -0.8\n"


def built(run, *arguments):
    run("build", *arguments, "-o", "out.tsv")
    return Path("out.tsv").read_bytes()


def untidy(text):
    return "\ufeff" + "".join(f" {line}\u3000 \r\n" for line in text.splitlines())


def test_a_word_list_or_rule_file_with_a_bom_crlf_and_spaces(run, write):
    files = {
        "words.txt": "拉胯\n干净\n",
        "bad.txt": "拉胯\n翻车\n",
        "my.rules": RULES + 'word from "bad.txt" -> -0.5\n',
    }
    results = []
    for save in (str, untidy):
        for name, text in files.items():
            write(name, save(text))
        results.append(built(run, "--words", "words.txt", "--rules", "my.rules"))
    assert results[0] == results[1]
    assert "\n拉胯\t-0.5\t" in results[0].decode()


def test_a_corpus_in_any_usual_encoding(run, write, reviews):
    text = (
        to_traditional("\n".join(reviews)).encode("big5", "ignore").decode("big5").encode("gbk", "ignore").decode("gbk")
    )
    write("my.rules", RULES)
    encodings = ("utf-8", "gbk", "gb18030", "big5", "utf-16")
    results = {built(run, write("a.txt", text.encode(encoding)), "--rules", "my.rules") for encoding in encodings}
    assert len(results) == 1
    assert "\n干净\t" in results.pop().decode()


def test_the_locale_changes_nothing(run, write, reviews):
    write("a.txt", "\n".join(reviews))
    write("my.rules", RULES)
    build = ["build", "a.txt", "--rules", "my.rules", "--no-cache", "-o"]
    run(*build, "usual.json")
    expected = run("score", "usual.json", "a.txt").stdout_bytes
    environment = {
        **os.environ,
        "LC_ALL": "C",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONUTF8": "0",
        "PYTHONIOENCODING": "cp1252",
    }
    # The flags report any use of the locale's encoding.
    python = [sys.executable, "-X", "warn_default_encoding", "-W", "always::EncodingWarning", "-m", "lexc"]
    for arguments in ([*build, "c.json"], ["score", "c.json", "a.txt"]):
        result = subprocess.run(python + arguments, env=environment, capture_output=True, check=True)
        assert not [line for line in result.stderr.splitlines() if b"EncodingWarning" in line and b"lexc" in line]
    assert Path("c.json").read_bytes() == Path("usual.json").read_bytes()
    assert result.stdout == expected


def test_an_empty_text_is_skipped_in_a_build_and_stays_when_scored(run, write):
    write("a.csv", "id,text\n1,很干净\n2,\n3,  \n4,很失望\n")
    assert "2 empty" in run("build", "a.csv", "--rules", write("my.rules", RULES)).stderr
    rows = list(csv.DictReader(run("score", "lexicon.json", "a.csv").stdout.splitlines(), delimiter="\t"))
    assert [(row["id"], bool(row["score"])) for row in rows] == [("1", True), ("2", False), ("3", False), ("4", True)]


def test_a_seed_that_the_corpus_lacks_is_named_and_an_empty_side_is_an_error(run, write, reviews):
    arguments = ("build", write("a.txt", "\n".join(reviews)), "--rules", "my.rules")
    write("my.rules", "list positive_seeds = 干净 璀璨\nlist negative_seeds = 差\n")
    assert "璀璨" in run(*arguments).stderr
    write("my.rules", "list positive_seeds = 干净\nlist negative_seeds = 龌龊\n")
    message = run(*arguments, status=1).stderr
    assert "no seed is left in `negative_seeds`" in message and "龌龊" in message


def test_repetition_stays_inside_the_range(general):
    assert 0 < general.score("好棒" * 100).score <= 1
    assert -1 <= general.score("非常非常差" * 100).score < 0
    assert -1 <= general.judge("好棒" * 100).score <= 1


def test_the_same_bytes_with_any_number_of_spawned_workers(run, write, reviews, monkeypatch):
    arguments = ("build", write("a.txt", "\n".join(reviews + reviews[:50])), "--no-cache", "-o")
    run(*arguments, "one.json", "--workers", 1)
    monkeypatch.setattr(segmenting, "_SHARD_CHARACTERS", 500)
    monkeypatch.setattr(passages, "_SHARD_TOKENS", 200)
    pools, start_pool = [], workers._on_processes
    monkeypatch.setattr(workers, "_on_processes", lambda count, *rest: pools.append(count) or start_pool(count, *rest))
    run(*arguments, "three.json", "--workers", 3)
    assert pools == [3, 3]
    other_hashes = {**os.environ, "PYTHONHASHSEED": "12345"}
    subprocess.run([sys.executable, "-m", "lexc", *arguments, "again.json"], env=other_hashes, check=True)
    assert Path("one.json").read_bytes() == Path("three.json").read_bytes() == Path("again.json").read_bytes()


def test_a_corpus_edited_under_the_same_name_size_and_date(write):
    write("my.rules", RULES)
    for text, frequency in (("很干净\n", 1), ("很失望\n", 0)):
        os.utime(write("a.txt", text), (1e9, 1e9))
        assert lexc.build("a.txt", rules="my.rules", cache="cache")["干净"].frequency == frequency


def test_a_broken_token_in_a_vector_file_is_skipped_and_counted(run, write):
    write("a.vec", "3 2\n干净 1 0\n".encode() + "满意".encode()[:-1] + " 1 1\n肮脏 0 1\n".encode())
    result = run("build", "--words", write("words.txt", "干净\n肮脏\n"), "--vectors", "a.vec")
    assert "Broken rows skipped in a.vec: 1." in result.stderr


@pytest.mark.parametrize("numbers", [b"0.123456 " * 500, np.ones(500, "<f4").tobytes()], ids=["text", "binary"])
def test_only_the_needed_vectors_are_held(write, numbers):
    path = write("a.vec", b"20000 500\n" + b"".join(b"w%d %s\n" % (number, numbers) for number in range(20_000)))
    wanted = {f"w{number}" for number in range(0, 20_000, 200)}
    tracemalloc.start()
    try:
        assert set(read_vectors(path, wanted).words) == wanted
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 5
    finally:
        tracemalloc.stop()


def test_a_short_morpheme_is_found_inside_the_start_of_longer_ones(write):
    write("my.rules", "list positive = 好 不太好看 太好了\nrule praise: positive -> 0.7\n")
    assert lexc.build(rules="my.rules").judge("不太好").score == 0.7


def test_antonyms_that_are_neighbours_get_opposite_signs(write):
    write("cilin.txt", "Zz01A01= 干净 整洁 甲乙\nZz01A02= 肮脏 污秽 丙丁\n")
    write("a.vec", "干净 1 0.01 0\n肮脏 1 0.02 0\n好 1 0 0.1\n满意 1 0 0.2\n差 -1 1 0\n失望 -1 1 0.1\n")
    lexicon = lexc.build(words=["干净", "肮脏", "甲乙", "丙丁"], synonyms="cilin.txt", vectors="a.vec")
    assert lexicon["干净"].score > 0 > lexicon["肮脏"].score
    assert lexicon["甲乙"].score > 0 > lexicon["丙丁"].score


def test_a_word_on_both_sides_is_reported_with_both_places(run, write):
    write("good.txt", "好\n骄傲\n")
    write("bad.txt", "坏\n差\n骄傲\n")
    write("my.rules", 'list positive = from "good.txt"\nlist negative = from "bad.txt"\n')
    shown = run("check", "my.rules", status=1).stdout
    assert "good.txt:2" in shown and "bad.txt:3" in shown


def test_no_stop_list_drops_a_sentiment_word():
    lexicon = lexc.build(["业绩良好", "口碑良好"])
    assert lexicon["良好"].frequency == 2
    assert lexicon.score("业绩良好").score > 0


def test_two_lexicons_in_one_process(write):
    text = "这间很干净"
    first = lexc.build([text], rules=write("a.rules", RULES))
    before = first.score(text)
    second = lexc.build(
        [text], rules=write("b.rules", "word 干净 -> -0.9\n"), user_dict=write("d.txt", "这间很 99999999\n")
    )
    assert second.score(text).score < 0 < before.score
    assert first.score(text) == before == lexc.build([text], rules="a.rules").score(text)
