import json
import operator
import os
import pickle
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import lexc
from lexc.runtime.building.cache import Cache
from lexc.runtime.building.corpus import stage
from lexc.runtime.files.atomic import replacing
from lexc.runtime.shards.workers import Workers

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, links or resource limits")
RULES = "word 干净 满意 -> 0.8\nword 肮脏 失望 -> -0.8\n"
BUILD = ("build", "a.txt", "--rules", "my.rules")


@pytest.fixture
def outputs(run, write, reviews, monkeypatch):
    """Builds a project, and gives a function that reads its outputs."""
    monkeypatch.setattr("lexc.runtime.building.cache.code_stamp", lambda: 0)
    write("a.txt", "\n".join(reviews))
    write("my.rules", RULES)
    run(*BUILD)
    return lambda: [Path(name).read_bytes() for name in ("lexicon.json", "lexicon.tsv")]


def start(*arguments, first="pass", **options):
    """Runs lexc in a process of its own, after the statement `first`."""
    program = f"import os, signal; {first}; from lexc.cli import main; main()"
    return subprocess.Popen([sys.executable, "-c", program, *arguments], stderr=subprocess.PIPE, **options)


@posix
@pytest.mark.parametrize(
    ("mishap", "message"),
    [
        ("os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)", b""),
        ("os.fsync = lambda _: signal.default_int_handler(2, None)", b"Aborted"),
        ("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))", b"cannot write"),
    ],
    ids=["kill", "ctrl-c", "full-disk"],
)
def test_a_mishap_while_writing_leaves_the_earlier_output(outputs, run, write, mishap, message):
    before = outputs()
    write("my.rules", RULES + "word 拉胯 -> -1\n")
    process = start(*BUILD, "--no-cache", first=mishap, env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"})
    errors = process.communicate(timeout=60)[1]
    assert process.returncode and message in errors and b"Traceback" not in errors
    assert outputs() == before
    assert bool(list(Path().glob(".*.part"))) == (not message)
    run(*BUILD)
    assert lexc.load("lexicon.json")["拉胯"].score == -1


@posix
@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_stopping_a_build_stops_its_workers_quietly(outputs, reviews, how):
    before = outputs()
    arguments = ("build", "-", "--rules", "my.rules", "--workers", "2")
    first = "signal.signal(signal.SIGINT, signal.default_int_handler)"
    process = start(*arguments, first=first, stdin=subprocess.PIPE, start_new_session=True)
    text = "\n".join(reviews) + "\n"
    # The write returns once enough has been read for the workers to have been started.
    process.stdin.write(text.encode() * (4_300_000 // len(text)))
    if how == "kill":
        process.kill()
    else:
        os.killpg(process.pid, signal.SIGINT)
    # Workers share the pipe, so it ends only when they have.
    errors = process.communicate(timeout=60)[1]
    assert process.returncode and outputs() == before
    assert how == "kill" or (errors.split()[-1:] == [b"Aborted!"] and b"Traceback" not in errors)


def test_a_worker_that_dies_is_reported():
    with pytest.raises(lexc.LexcError, match="a worker process died"):
        list(Workers(2).map(operator.call, os._exit, [1] * 10))


def test_what_a_killed_run_left_is_cleared_away_later(write):
    old, recent, foreign = (write(name, "") for name in (f".lexc-{'a' * 12}.part", f".lexc-{'b' * 12}.part", ".x.part"))
    for path in (old, foreign):
        os.utime(path, (time.time() - 2e5,) * 2)
    with replacing(Path("a.txt")):
        pass
    assert [path.exists() for path in (old, recent, foreign)] == [False, True, True]


@posix
def test_a_private_file_stays_private_and_a_pipe_is_not_replaced(write):
    write("a.txt", "").chmod(0o600)
    with replacing(Path("a.txt")) as file:
        assert os.fstat(file.fileno()).st_mode & 0o777 == 0o600
    os.mkfifo("b.txt")
    with pytest.raises(lexc.LexcError, match="not a plain file"), replacing(Path("b.txt")):
        pass


def test_two_builds_share_a_cache(outputs):
    processes = [start(*BUILD, "--min-count", "2", "--segmented", "-o", name) for name in ("1.json", "2.json")]
    assert [(process.communicate(timeout=60), process.returncode)[1] for process in processes] == [0, 0]
    assert Path("1.json").read_bytes() == Path("2.json").read_bytes()


class Marker:
    def __reduce__(self):
        return Path.touch, (Path("ran"),)


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda old: old[:-9], lambda old: old[:-9] + b"x" * 9, lambda _: pickle.dumps(Marker())],
    ids=["emptied", "cut", "altered", "pickle"],
)
def test_a_damaged_cache_is_rebuilt(outputs, run, damage, monkeypatch):
    before, stored = outputs(), list(Path(".lexc-cache").glob("[!.]*"))
    assert stored
    for path in stored:
        path.write_bytes(damage(path.read_bytes()))
    run(*BUILD)
    assert outputs() == before and not Path("ran").exists()
    monkeypatch.setattr(stage, "count_corpus", None)
    run(*BUILD)
    assert outputs() == before


def test_a_cache_that_cannot_be_written_fails_no_build(write):
    assert Cache(write("a-file", "")).get(int, "key", lambda: 7) == 7


def test_a_cache_removes_only_its_own_files(write):
    own = [write(f"data/{name}", "mine") for name in (".gitignore", "int-2019.txt", "int-2020")]
    for key in range(20):
        Cache(Path("data")).get(int, key, lambda: 7)
    assert [path.read_bytes() for path in own] == [b"mine"] * 3
    assert len(list(Path("data").iterdir())) == 3 + 8


@pytest.mark.parametrize(
    "arguments",
    [
        ["in.tsv", "-o", "in.tsv"],
        ["in.tsv", "-o", "folder/../in.tsv"],
        ["in.tsv", "-o", "linked.tsv"],
        ["--words", "in.tsv", "-o", "in.tsv"],
        ["--synonyms", "in.tsv", "-o", "in.tsv"],
        ["--rules", "my.rules", "-o", "in.tsv"],
        ["folder", "-o", "folder/new.tsv"],
    ],
    ids=" ".join,
)
def test_no_output_overwrites_an_input(run, write, arguments):
    os.link(write("in.tsv", "干净\n"), "linked.tsv")
    write("folder/a.txt", "干净\n")
    write("my.rules", 'word from "in.tsv" -> 1\n')
    assert "input" in run("build", *arguments, status=1).stderr
    assert Path("in.tsv").read_text("utf-8") == "干净\n"


def test_no_output_overwrites_an_input_through_a_folder_that_is_yet_to_be_made(run, write):
    write("in.tsv", "干净\n")
    assert "also an input" in run("build", "in.tsv", "-o", "new/../in.tsv", status=1).stderr


def test_no_output_overwrites_standard_input(write):
    with write("in.tsv", "干净\n").open("rb") as file:
        assert b"also an input" in start("build", "-", "-o", "in.tsv", stdin=file).communicate(timeout=60)[1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda old: b"", "cut short"),
        (lambda old: old[:9], "cut short"),
        (lambda old: old[:-20], "cut short"),
        (lambda old: b'{"positive": ["good"]}', "not a lexc lexicon"),
        (lambda old: b"word\tscore\n", "not a lexc lexicon"),
        (lambda old: pickle.dumps(Marker()), "not a lexc lexicon"),
        (lambda old: old.replace(b'"version":3', b'"version":4').replace(b"entries", b"rows"), "too new"),
        (lambda old: old.replace(b'"score":0.8', b'"score":8'), "damaged"),
    ],
)
def test_a_lexicon_that_cannot_be_loaded_says_why(write, change, message):
    lexc.build(rules=write("my.rules", RULES), output="a.json")
    with pytest.raises(lexc.LexiconFileError, match=message):
        lexc.load(write("a.json", change(Path("a.json").read_bytes())))
    assert not Path("ran").exists()


def test_a_lexicon_saved_again_by_an_editor_loads(write):
    lexicon = lexc.build(rules=write("my.rules", RULES), output="a.json")
    text = json.dumps(json.loads(Path("a.json").read_bytes()), indent=2, sort_keys=True)
    assert dict(lexc.load(write("a.json", "\ufeff" + text.replace("\n", "\r\n")))) == dict(lexicon)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "", "is empty"),
        ("a.txt", "\n \u3000\n", "is empty"),
        ("a.csv", "id,text\n", "is empty"),
        ("a.txt", "a fine hotel\n12345\n", "no Chinese"),
    ],
)
def test_a_corpus_with_nothing_to_learn_from(run, write, name, content, message):
    assert message in run("build", write(name, content), "--rules", write("my.rules", RULES), status=1).stderr


@pytest.mark.parametrize("texts", [["好"], ["房间很干净"], ["好 差 好 差 好 差"], ["好好好", "好，好，好"]])
@pytest.mark.parametrize("embedding", ["ppmi", "word2vec"])
def test_a_corpus_too_small_for_vectors_gives_a_sound_result(write, texts, embedding):
    pytest.importorskip("gensim")
    rules = write("my.rules", RULES + "import zh.seeds\n")
    lexicon = lexc.build(texts, rules=rules, embedding=embedding)
    assert lexicon["干净"].score > 0 > lexicon["失望"].score


def test_a_document_of_five_megabytes_on_one_line_is_read_in_full(write):
    write("a.txt", "房间很干净，" * 280_000 + "最后很失望")
    lexicon = lexc.build("a.txt", rules=write("my.rules", RULES))
    assert (lexicon["干净"].frequency, lexicon["失望"].frequency) == (280_000, 1)
    counts = lexicon.provenance["counts"]
    assert counts["sampled_tokens"] == counts["tokens"]
