import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

import lexc


def table(path):
    header, *rows = (line.split("\t") for line in Path(path).read_text("utf-8").splitlines())
    return {row[0]: dict(zip(header, row, strict=True)) for row in rows}


def test_a_new_project_builds_with_a_bare_command(run, monkeypatch):
    run("init", "demo", "--example")
    monkeypatch.chdir("demo")
    run("check")
    result = run("build")
    assert (result.stdout, "Read 320 texts" in result.stderr) == ("", True)
    rows, lexicon = table("lexicon.tsv"), lexc.load("lexicon.json")
    assert {word: float(row["score"]) for word, row in rows.items()} == {word: e.score for word, e in lexicon.items()}
    assert lexicon["干净"].score > 0 > lexicon["脏"].score
    assert {row["kind"] for row in rows.values()} == {"sentiment", "cue"}


def test_init_overwrites_nothing(run, write):
    mine = write("my.rules", "word 好 -> 1")
    assert "exists already" in run("init", status=1).stderr
    assert mine.read_text("utf-8") == "word 好 -> 1"
    assert not Path("lexc.toml").exists()


def test_flags_win_over_the_project_file_and_typos_are_named(run, write):
    write("a.txt", "好\n")
    write("b.txt", "坏\n")
    write("lexc.toml", 'words = "a.txt"\noutput = "out.tsv"\n')
    run("build", "--words", "b.txt")
    assert list(table("out.tsv")) == ["坏"]
    write("lexc.toml", 'text-colum = "text"\n')
    assert "Did you mean text-column?" in run("build", status=1).stderr


def test_changing_one_line_changes_the_lexicon_as_explain_says(run, write, reviews):
    write("reviews.txt", "\n".join(reviews))
    write("lexc.toml", 'corpus = "reviews.txt"\nrules = "my.rules"\n')
    for score in ("+0.6", "-0.7"):
        write("my.rules", f"import zh\nlist pest = 蟑螂\nrule bugs: pest -> {score}\n")
        run("build")
        assert float(table("lexicon.tsv")["蟑螂"]["score"]) == float(score)
        assert f"{score}00  my.rules:3  rule bugs: pest -> {score}" in run("explain", "蟑螂").stdout


def test_every_listed_word_gets_a_row_spelled_as_given():
    words = ["滿意", "满意", "桌子", "Hello", "不太干净"]
    lexicon = lexc.build(words=words)
    assert sorted(lexicon) == sorted(words)
    assert [lexicon[word].kind for word in words] == ["sentiment", "sentiment", "neutral", "neutral", "sentiment"]


def test_a_corpus_and_a_word_list_together(reviews):
    lexicon = lexc.build(reviews, words=["房间", "拖拉机", "的"])
    assert lexicon["房间"].frequency > 10
    assert lexicon["拖拉机"].kind == lexicon["的"].kind == "neutral"
    assert lexicon["干净"].frequency > 10


def test_corpus_only_leaves_out_the_general_words(reviews, hotel):
    assert dict(lexc.build(reviews, corpus_only=True)) == {word: e for word, e in hotel.items() if e.frequency}


def test_the_order_of_the_texts_does_not_matter(reviews, hotel, tmp_path):
    hotel.save(tmp_path / "a.json")
    lexc.build(random.Random(1).sample(reviews, len(reviews))).save(tmp_path / "b.json")
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()


def test_a_lexicon_holds_no_path_and_no_sentence(write, reviews, tmp_path):
    rules = write("project/my.rules", f'import zh\nword from "{(tmp_path / "w.txt").as_posix()}" -> 1')
    write("w.txt", "飒")
    lexc.build(write("c.txt", "\n".join(reviews)).resolve(), rules=rules.resolve(), output=tmp_path / "out.json")
    content = Path("out.json").read_text("utf-8")
    assert tmp_path.name not in content
    assert not any(review in content for review in reviews)
    assert json.loads(content)["version"] == 3


def test_a_lexicon_is_read_only(hotel):
    with pytest.raises(TypeError):
        hotel["好"] = hotel["差"]
    with pytest.raises(AttributeError):
        hotel["好"].score = 0


def test_loading_and_judging_import_no_heavy_library(hotel, tmp_path):
    hotel.save(tmp_path / "a.json")
    script = (
        "import sys, lexc; lexicon = lexc.load(sys.argv[1]);"
        "assert lexicon.judge('\\u4e0d\\u5e72\\u4e0d\\u51c0').score < 0;"
        "loaded = lambda *names: print([name for name in names if name in sys.modules]);"
        "loaded('scipy', 'numba'); lexicon.score('\\u597d'); loaded('lark', 'gensim')"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path / "a.json"], text=True) == "[]\n[]\n"


def test_explain_reads_the_last_build_where_there_is_no_project(run, write):
    run("build", "--rules", write("mine.rules", "word 桌子 -> -0.3"), "-o", "mine.json")
    assert "mine.rules:1" in run("explain", "桌子").stdout
