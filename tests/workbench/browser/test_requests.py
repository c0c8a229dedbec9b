import csv
import io
import re
import signal
import subprocess
import sys
import threading
import tomllib
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexc
from lexc.runtime.building.build import Build
from lexc.workbench import sample
from lexc.workbench.browser.editing import merged
from lexc.workbench.browser.live import LiveProject
from lexc.workbench.project import project_settings


def text_of(name):
    return Path(name).read_text("utf-8")


def decided():
    return [line for line in text_of("reviewed.rules").splitlines() if line and line[0] != "#"]


def listed(bench, listing="commonest", query="", side=0):
    return bench.ask("words", listing=listing, side=side, query=query, most=100, language="en")["rows"]


def edit(bench, change, name="my.rules"):
    base = bench.ask("file", name=name)["text"]
    return bench.ask("save", name=name, base=base, text=change(base))


def test_from_an_empty_folder_to_a_project_that_lexc_build_reproduces(start, write, run):
    write("lexicon.tsv", "a dictionary of the user's own")
    write("my.rules", "word 干净 -> 0.5\nword 脏 -> -0.7\n")
    bench = start()
    assert not bench.ask("state")["built"] and bench.refused("read", text="脏") == "not-built"
    table = "店名,留言,态度\n东方酒店,房间很干净，下次还来,赞成\n西湖宾馆,地毯很脏，不会再来了,反对\n"
    source = {"corpus": [bench.upload("点评.csv", table.encode("gbk"))], "encoding": "gb18030"}
    found = bench.ask("preview", source=source)
    assert (found["columns"], found["text"]) == (["店名", "留言", "态度"], None)

    source |= {"text-column": "留言", "label-column": "态度"}
    found = bench.ask("preview", source=source)
    assert found["labels"] == [["反对", 1], ["赞成", 1]] and "not understood" in found["problem"]
    source |= {"positive-label": ["赞成"], "negative-label": ["反对"]}
    assert bench.ask("preview", source=source)["labels"] == [["反对", 1, -1], ["赞成", 1, 1]]

    bench.ask("build", source=source, seen={})
    bench.settled()
    bench.ask("decide", word="地毯", choice="negative", seen=None)
    assert bench.settled()["problem"] is None
    assert tomllib.loads(text_of("lexc.toml")).items() >= source.items()
    run("build", "--no-cache", "-o", "cold.json")
    assert Path("cold.json").read_bytes() == Path("lexicon-2.json").read_bytes()
    assert lexc.load("cold.json")["地毯"].score == -0.6 and text_of("lexicon.tsv") == "a dictionary of the user's own"


def test_opening_never_replaces_a_lexicon_with_one_that_has_no_corpus(start, write, run):
    write("lexc.toml", 'rules = "my.rules"\n')
    write("my.rules", "word 脏 -> -0.7\n")
    run("build", write("texts.txt", "很脏"))
    before = Path("lexicon.json").read_bytes()
    assert not start().ask("state")["built"] and Path("lexicon.json").read_bytes() == before
    run("build")
    assert start().ask("state")["built"]


def test_opening_keeps_a_copy_of_each_output_that_the_project_did_not_write(write, run, monkeypatch):
    def copies_after_opening():
        run("workbench", "--no-open")
        return {path.name: path.read_bytes() for path in Path().glob("lexicon-*")}

    monkeypatch.setattr(LiveProject, "run", lambda project: None)
    monkeypatch.setattr(sys, "setswitchinterval", lambda seconds: None)
    write("lexc.toml", f'corpus = "{write("texts.txt", "很脏")}"\nrules = "{write("my.rules", "word 脏 -> -0.7")}"\n')
    run("build")
    assert copies_after_opening() == {}
    write("lexicon.tsv", "with my notes")
    assert copies_after_opening() == copies_after_opening() == {"lexicon-1.tsv": b"with my notes"}
    run("build", write("others.txt", "太脏了"))
    assert copies_after_opening()["lexicon-1.json"] == Path("lexicon.json").read_bytes()


def test_settings_keep_their_comments_and_are_not_written_over(bench, write):
    seen = bench.ask("sources")["source"]
    write("lexc.toml", text_of("lexc.toml") + "min_count = 2  # few texts\n")
    bench.ask("build", source=seen | {"label-column": None}, seen=seen)
    assert "min_count = 2  # few texts" in text_of("lexc.toml") and "label" not in text_of("lexc.toml")
    assert bench.refused("build", source=seen | {"text-column": "text"}, seen=seen) == "conflict"


def test_words_come_with_reasons_and_sentences_in_either_script(bench):
    assert [(row["word"], row["frequency"]) for row in listed(bench)[:2]] == [("干净", 5), ("脏", 4)]
    assert [row["word"] for row in listed(bench, side=-1)] == ["脏", "吵"]
    assert "my.rules:2" in listed(bench, query="乾淨")[0]["reason"]
    assert bench.ask("word", word="热情")["examples"] == [["前台", "熱情", "，走廊不吵"]]
    assert [row["word"] for row in listed(bench, "strongest")] == ["脏", "干净"]
    assert listed(bench, "decided") == listed(bench, "aside") == listed(bench, "learned") == []


def test_whole_sentences_are_quoted_before_cut_ones(bench, write):
    write("texts.csv", text_of("texts.csv").replace("\n", f"\n{'走廊很长，' * 30}很吵,0\n", 1))
    bench.ask("retry")
    bench.settled()
    *whole, cut = ("".join(parts) for parts in bench.ask("word", word="吵")["examples"])
    assert len(whole) == 2 and cut.endswith("走廊很长，很吵")


def test_the_builds_notes_are_in_the_pages_language(bench):
    assert "Labels read as positive: 1; as negative: 0" in bench.ask("overview", language="en")["notes"]
    assert "视为正面的标签：1；视为负面：0" in bench.ask("overview", language="zh")["notes"]


def test_a_sentence_shows_each_opinion_with_its_rules(bench):
    (match,) = bench.ask("read", text="😀房间不乾淨")["matches"]
    assert (match["phrase"], match["span"], match["modifiers"]) == ("不乾淨", [3, 6], ["不"]) and match["value"] < 0
    assert [(rule["place"].partition(":")[0], rule["own"]) for rule in match["rules"]][:2] == [
        ("my.rules", True),
        ("core/grammar.rules", False),
    ]


def test_a_decision_is_one_line_and_undo_takes_it_back(bench):
    first = bench.ask("decide", word="乾淨", choice="negative", seen=None)
    second = bench.ask("decide", word="干净", choice=0.25, seen=first["line"])
    bench.ask("decide", word='a" -> 1 #', choice="neutral", seen=None)
    assert decided() == ["word 干净 -> +0.25", 'word "a"" -> 1 #" -> 0']
    assert bench.settled()["problem"] is None and lexc.load("lexicon.json")["干净"].score == 0.25
    assert bench.ask("decide", word="干净", choice=None, seen=second["line"]) is None and len(decided()) == 1
    for _ in range(3):
        bench.ask("undo")
    assert decided() == ["word 干净 -> -0.6"]
    bench.ask("undo")
    assert not Path("reviewed.rules").exists() and bench.refused("undo") == "nothing-to-undo"


def test_decisions_and_undo_spare_what_was_written_elsewhere(bench, write):
    line = bench.ask("decide", word="干净", choice="neutral", seen=None)["line"]
    write("reviewed.rules", text_of("reviewed.rules") + "word 蟑螂 -> -0.9  # seen twice\n")
    assert bench.refused("decide", word="蟑螂", choice="neutral", seen=None) == "decided-elsewhere"
    assert bench.ask("undo") == line and decided() == ["word 蟑螂 -> -0.9  # seen twice"]
    bench.ask("decide", word="蟑螂", choice=-0.5, seen="word 蟑螂 -> -0.9  # seen twice")
    assert decided() == ["word 蟑螂 -> -0.5  # seen twice"]
    write("reviewed.rules", text_of("reviewed.rules").replace("-0.5", "-0.7"))
    assert bench.refused("undo") == "conflict" and decided() == ["word 蟑螂 -> -0.7  # seen twice"]


def test_a_save_is_merged_with_other_lines_and_refused_on_the_same_one(bench, write):
    base = text_of("my.rules")
    write("my.rules", "\ufeff" + base.replace("0.5", "0.9").replace("\n", "\r\n"))
    both = bench.ask("save", name="my.rules", base=base, text=base.replace("-0.4", "-0.3"))
    assert both == base.replace("0.5", "0.9").replace("-0.4", "-0.3")
    assert bench.refused("save", name="my.rules", base=base, text=base.replace("0.5", "0.1")) == "conflict"
    assert Path("my.rules").read_bytes() == ("\ufeff" + both.replace("\n", "\r\n")).encode()


@settings(max_examples=100)
@given(st.lists(st.tuples(st.sampled_from(["ours", "theirs", ""]), st.integers(0, 2)), max_size=6))
def test_edits_to_lines_that_lie_apart_are_all_kept(edits):
    def version(*editors):
        blocks = (
            [f"{who} {at}.{n}" for n in range(size)] if who in editors else [f"old {at}"]
            for at, (who, size) in enumerate(edits)
        )
        return "".join(f"{line}\n" for at, block in enumerate(blocks) for line in [*block, f"between {at}"])

    assert merged(version(), version("ours"), version("theirs"), Path()) == version("ours", "theirs")


def test_an_edit_shows_its_words_its_texts_and_the_accuracy(bench, run):
    assert bench.ask("changed_words") is None
    edit(bench, lambda text: text + "word 蟑螂 -> 0.9\n")
    bench.settled()
    edit(bench, lambda text: text + "# Nobody has looked since, so the comparison reaches back.\n")
    bench.settled()
    assert [(row["word"], row["new"]) for row in bench.ask("changed_words")["rows"]] == [("蟑螂", 0.9)]
    texts = bench.ask("changed_texts")
    assert {row["text"] for row in texts["rows"] if row["new"][1] == "positive"} == {"0楼有蟑螂", "1楼有蟑螂"}
    assert texts["accuracy"] < texts["earlier_accuracy"]
    measured = run("eval", "lexicon.json", "texts.csv", "--label-column", "label").stdout
    assert f"balanced accuracy {texts['accuracy']:.3f}" in measured


def test_an_error_is_placed_and_the_last_good_lexicon_stays(bench):
    good, base = bench.ask("state")["built"], text_of("my.rules")
    (unsaved,) = bench.ask("check", name="my.rules", text=base + "list negatve += 慢\n")
    assert (unsaved["code"], unsaved["file"], unsaved["line"], unsaved["column"]) == ("unknown-name", "my.rules", 6, 6)
    edit(bench, lambda text: text + "list negatve += 慢\n")
    state = bench.settled()
    assert (state["problem"]["code"], state["built"], state["diagnostics"]) == ("rules", good, [unsaved])
    assert bench.refused("download", command="export", extension="csv", source={}) == "not-built"
    bench.ask("undo")
    assert bench.settled()["problem"] is None


def test_a_build_that_could_not_write_is_tried_again(bench):
    Path("lexicon.tsv").unlink()
    Path("lexicon.tsv").mkdir()
    bench.ask("retry")
    assert "lexicon.tsv is a folder" in bench.settled()["problem"]["message"]
    Path("lexicon.tsv").rmdir()
    bench.ask("retry")
    assert bench.settled()["problem"] is None and Path("lexicon.tsv").is_file()
    built = bench.ask("state")["built"]
    bench.ask("retry")
    assert bench.settled()["built"] == built


def test_a_save_in_another_editor_is_noticed(bench, write):
    state = bench.ask("state")
    built = state["built"]
    write("my.rules", "word 干净 -> -0.2\n")
    while state["built"] == built or state["busy"]:
        state = bench.ask("state", after=state["revision"])
    assert listed(bench)[0]["score"] == -0.2


def test_nothing_waits_on_a_build_and_saves_meanwhile_make_one_more(bench, monkeypatch):
    started, released, builds, run = threading.Event(), threading.Event(), [], Build.run

    def held(job, *arguments):
        builds.append(job)
        started.set()
        released.wait(60)
        return run(job, *arguments)

    monkeypatch.setattr(Build, "run", held)
    bench.ask("decide", word="干净", choice="neutral", seen=None)
    started.wait(60)
    for word in ("脏", "吵", "热情"):
        bench.ask("decide", word=word, choice="neutral", seen=None)
    edit(bench, lambda text: text + "list spare = 慢\n")
    while not (status := bench.project.status).diagnostics or status.compiled < status.saved:
        bench.project.status_after(status.revision, 60)
    assert bench.ask("state")["busy"] and listed(bench)[0]["score"] == 0.5
    assert ["脏", -0.7, 0] in bench.ask("first_look")["words"]
    released.set()
    bench.settled()
    assert listed(bench) == [] and len(builds) <= 3


def test_a_category_is_added_grown_and_decided(bench):
    assert bench.ask("add_category", name="虫 害", members=["蟑螂", "蚊子"]) == 'category "虫 害" = 蟑螂 蚊子'
    bench.settled()
    first, second, *_ = bench.ask("grow", category="虫 害", language="en")["rows"]
    for row, accepted in ((first, True), (second, False)):
        bench.ask("decide_member", category="虫 害", word=row["word"], accepted=accepted, seen=None)
    assert bench.ask("decisions").keys() == {first["key"], second["key"]}
    bench.settled()
    assert lexc.load("lexicon.json").categories["虫 害"].keys() == {"蟑螂", "蚊子", first["word"]}
    assert not {first["word"], second["word"]} & {
        row["word"] for row in bench.ask("grow", category="虫 害", language="en")["rows"]
    }


def test_downloads_hold_the_newest_decisions_and_leave_nothing_behind(bench):
    path = bench.upload("-新.csv", "编号,评论\n007,有蟑螂\n".encode())
    bench.ask("decide", word="蟑螂", choice=-0.9, seen=None)
    table = bench.ask("download", command="score", extension="csv", source={"corpus": [path]})
    (row,) = csv.DictReader(io.StringIO(table.decode("utf-8-sig")))
    assert (row["编号"], row["polarity"]) == ("007", "negative")
    assert bench.ask("download", command="export", extension="json", source={}) == Path("lexicon.json").read_bytes()
    source = {"corpus": [path], "text-column": "正文"}
    assert "no column called 正文" in bench.refused("download", command="score", extension="csv", source=source)
    assert [path.name for path in Path().glob(".*")] == [".lexc-cache"]


def test_a_large_corpus_is_sampled_evenly(write, monkeypatch):
    monkeypatch.setattr(sample, "_CHARACTERS_KEPT", 400)
    monkeypatch.setattr(sample, "_CHARACTERS_SCORED", 150)
    texts = write("texts.txt", "\n".join(f"第{number:03}号" for number in range(300)))
    found = sample.Sample(project_settings(corpus=texts))
    assert found.total == 300 and found.texts == [f"第{number:03}号" for number in range(0, 300, 12)]


def test_only_this_page_with_its_token_is_answered(bench):
    own, port = f"/?{bench.query}", urlsplit(bench.address).port
    assert bench.request(own)[0] == bench.request(own, Host=f"localhost:{port}")[0] == 200
    assert [bench.request(target)[0] for target in ("/", "/?token=", own[:-1], "/?token=%E8%84%8F")] == [403] * 4
    assert bench.request("/state", "{}")[0] == bench.request(own, Host=f"example.test:{port}")[0] == 403
    for origin in ("http://example.test", "null", f"http://127.0.0.1:{port + 1}"):
        assert bench.request(f"/undo?{bench.query}", "{}", Origin=origin)[0] == 403
    once = "/?" + urlsplit(bench.one_time_address).query
    assert bench.request(once)[2]["Location"] == own and bench.request(once)[0] == 403


def test_nothing_is_written_outside_the_project(bench, write, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    (elsewhere / "shared.rules").write_text("", "utf-8")
    Path("reviewed.rules").symlink_to(elsewhere / "shared.rules")
    assert bench.refused("decide", word="脏", choice="neutral", seen=None) == "outside"
    for name in ("../new.rules", str(elsewhere / "shared.rules"), "texts.csv", "reviewed.rules"):
        assert bench.refused("save", name=name, base="", text="word 脏 -> 0") == "outside"
    assert bench.refused("preview", source={"corpus": [str(elsewhere / "shared.rules")]}) == "outside"
    assert Path(bench.upload("../../a.txt", b"a")).parent == Path("uploads")
    assert [bench.upload("a.txt", b"a", folder=str(folder))["code"] for folder in (elsewhere, ".")] == ["outside"] * 2
    edit(bench, lambda text: f"{text}output = '{elsewhere / 'lexicon.json'}'\n", "lexc.toml")
    assert bench.settled()["problem"]["code"] == "outside"
    assert [(path.name, path.stat().st_size) for path in elsewhere.iterdir()] == [("shared.rules", 0)]


def test_an_upload_replaces_no_file(bench):
    names = [bench.upload("a.csv.gz", content) for content in (b"one", b"two", b"one")]
    assert names == ["uploads/a.csv.gz", "uploads/a-2.csv.gz", "uploads/a.csv.gz"]
    assert [bench.ask("folder", name="年报") for _ in range(2)] == ["uploads/年报", "uploads/年报-2"]


def test_bad_requests_get_a_message(bench):
    assert bench.refused("decide", word="脏", choice=2, seen=None) == "score"
    assert "one line" in bench.refused("decide", word="脏\nimport x", choice=0, seen=None)
    assert "missing required field" in bench.refused("decide", word="脏")
    assert bench.request(f"/read?{bench.query}", "{")[0] == 400
    assert bench.ask("preview", source={"corpus": [bench.upload("a.xlsx", b"no workbook")]})["problem"]


def test_a_port_that_is_taken_is_named(bench, run):
    port = urlsplit(bench.address).port
    assert f"cannot listen on port {port}" in run("workbench", "--port", port, status=1).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_the_command_prints_its_address_and_stops_quietly(write):
    code = "import lexc.__main__, signal; signal.signal(2, signal.default_int_handler); lexc.__main__.main()"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, "-c", code, "workbench"], **pipes) as process:
        address = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        said = process.stderr.read()
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[\w-]{32}\n", address)
    assert process.returncode == 0 and "Traceback" not in said and not list(Path().iterdir())
