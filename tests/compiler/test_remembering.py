"""What the packs' files give is remembered, and no compile may see another's edits or a stale pack."""

import os
import shutil
from importlib.resources import files

import msgspec
import pytest

from lexc.compiler import linking, parser, sources, stored
from lexc.compiler.compilation import Linked, compile_rules
from lexc.compiler.diagnostics import Source
from lexc.runtime.text.script import has_han

MEDDLING = """import zh.emotions
import zh
word 干净 漂亮 -> -0.9
word 大 -> +0.5 about 屏幕
opaque 满意 高兴
list positive -= 好
list negative += 美
list positive_seeds += 糟糕
replace list degree = 贼
aspect 服务 -= 前台
aspect 位置 = 地铁
category joy -= 开心
remove anger
set seed_strength = 0.4
set negated_praise = -0.3
"""


def facts(compilation):
    return msgspec.json.encode(compilation.program), [*map(str, compilation.diagnostics)], compilation.digests


@pytest.fixture
def packs(tmp_path, monkeypatch):
    """A copy that a test may change."""
    folder = tmp_path.resolve() / "packs"
    shutil.copytree(sources.PACKS / "core", folder / "core")
    (folder / "tiny").mkdir()
    monkeypatch.setattr(sources, "PACKS", folder)
    return folder / "tiny"


def test_one_compile_leaves_nothing_in_the_next(write):
    plain, meddling = write("plain.rules", "import zh.emotions\nimport zh\n"), write("meddling.rules", MEDDLING)
    before, first = facts(compile_rules(plain)), compile_rules(meddling)
    assert first.program.words["干净"].score == -0.9 and "好" not in first.program.lists["positive"]
    assert facts(compile_rules(plain)) == before
    sources._pack_file.cache_clear()
    assert facts(compile_rules(meddling)) == facts(first)


def test_a_changed_pack_is_read_again_though_its_size_and_time_are_the_same(packs):
    def compiled(score):
        for name, text in [
            ("tiny.rules", f'word 甲 -> {score}\nword from "rows.tsv" ~> score -1 to 1'),
            ("rows.tsv", f"word\tscore\n乙\t{score}"),
        ]:
            (packs / name).write_text(text, "utf-8")
            os.utime(packs / name, (1, 1))
        return {word: line.score for word, line in compile_rules("tiny").checked().program.words.items()}

    assert compiled(0.5) == {"甲": 0.5, "乙": 0.5}
    assert compiled(0.7) == {"甲": 0.7, "乙": 0.7}


def test_a_mistake_in_a_pack_is_reported_every_time(packs):
    (packs / "tiny.rules").write_text("word 甲 ->", "utf-8")
    assert [[d.code for d in compile_rules("tiny").diagnostics] for _ in range(2)] == [["syntax"]] * 2


def forget():
    for remembering in (sources._pack_file, parser._parser, stored._store):
        remembering.cache_clear()


def as_a_new_process(rules):
    forget()
    compilation = compile_rules(rules)
    stored.keep_packs()
    return compilation


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    forget()
    yield tmp_path / "cache" / "lexc"
    stored._store.cache_clear()


def test_stored_packs_give_the_same_program_and_diagnostics(write, cache, monkeypatch):
    rules = write("my.rules", MEDDLING + "rule r: (negator -> 1\nword 好 ->\nlist degree = 很\nset 1")
    first = as_a_new_process(rules)
    monkeypatch.setattr(parser.Lark, "__init__", None)
    parse, parsed = parser.parse, []
    monkeypatch.setattr(parser, "parse", lambda source: parsed.append(source.name) or parse(source))
    assert facts(as_a_new_process(rules)) == facts(first) and first.errors == 3
    assert parsed == ["my.rules"]


def test_stored_words_take_a_users_lines_as_if_all_were_linked_in_one_go(write, cache, monkeypatch):
    write("rows.tsv", "word\tscore\n甲乙\t1\n肮脏\t1\n满意\t-1\n")
    write("first.rules", MEDDLING + "word 高兴 ~> 0.1\nword 柴 -> -0.5 about 肉")
    rules = write("my.rules", 'import "first.rules"\nword from "rows.tsv" ~> score\nimport zh.finance\nword 好 ~> 9')
    as_a_new_process(write("plain.rules", "import zh.emotions\nimport zh"))
    made = as_a_new_process(rules)
    with monkeypatch.context() as patch:
        patch.setattr(linking.Listed, "packed", None)
        found = as_a_new_process(rules)
    monkeypatch.setattr(linking, "stored_words", lambda key, link: None)
    assert facts(found) == facts(made) == facts(compile_rules(rules))


def test_a_stored_word_is_traced_to_its_place(cache, monkeypatch):
    def places():
        linked = Linked("zh")
        return [str(linked.made.words[word][1]) for word in linked.program.words]

    as_a_new_process("zh")
    forget()
    found = places()
    monkeypatch.setattr(linking, "stored_words", lambda key, link: None)
    assert found == places()


def test_a_broken_table_of_a_pack_is_reported_every_time(packs, cache):
    (packs / "tiny.rules").write_text('word from "rows.tsv" ~> score', "utf-8")
    (packs / "rows.tsv").write_text("word\tscore\n乙\tgood", "utf-8")
    assert [[d.code for d in as_a_new_process("tiny").diagnostics] for _ in range(2)] == [["unreadable-file"]] * 2


def test_every_file_of_the_packs_comes_back_as_it_was_parsed(cache):
    for path in map(sources.pack_path, sources.pack_parts()):
        source = sources.Sources(path, None).read(path)
        assert repr(stored.stored_syntax(source, parser.parse)) == repr(stored.stored_syntax(source, None))


def test_the_store_follows_a_pack_and_a_library_and_outlives_damage(packs, cache, monkeypatch):
    def score(written):
        (packs / "tiny.rules").write_text(f"word 甲 -> {written}", "utf-8")
        return as_a_new_process("tiny").program.words["甲"].score

    assert (score(0.5), score(0.7)) == (0.5, 0.7)
    for file in cache.glob("*-*"):
        file.write_bytes(file.read_bytes()[:-9])
    assert score(0.7) == 0.7
    monkeypatch.setattr(stored, "_installed", lambda library: "newer")
    assert score(0.7) == 0.7 and len([*cache.glob("_packs-*")]) == 2


def test_only_the_commands_store_anything_and_they_can_do_without(write, run, cache):
    compile_rules(write("my.rules", "word 甲 -> 1"))
    assert not cache.parent.exists()
    forget()
    blocking = write("cache", "a file in the folder's place")
    assert "0 errors" in run("check", "my.rules").output
    forget()
    blocking.unlink()
    run("build", "--rules", "my.rules", "--no-cache")
    [file] = cache.glob("*-*")
    assert "甲".encode() not in file.read_bytes()


def test_statements_of_one_form_keep_their_own_words_and_places():
    def statements(text):
        return repr(parser.parse(Source("my.rules", "my.rules", text.split("\n")))[0])

    form = 'word {0} "{0}a":0.5 ~> 1 # {0}\nphrase {0}: {0}:("{0}" | {0}) ~> {0}\n  like {0} 一{0}\n'
    first, second = form.format("乾淨"), form.format("肮脏")
    assert statements(first + second) == statements(first)[:-1] + ", " + statements("\n" * 3 + second)[1:]
    assert statements(second).count("Statement(") == statements(second).count("WordLine(") == 1
    assert not has_han(files("lexc.grammar").joinpath("rules.lark").read_text("utf-8"))


def test_unsaved_text_stands_in_for_a_file(write, tmp_path):
    root = write("my.rules", 'import "more.rules"\nword 甲 -> 0.5')
    unsaved = {tmp_path.resolve() / "more.rules": "# new\r\nword 乙 -> -0.5"}
    words = compile_rules(root, unsaved=unsaved).checked().program.words
    assert {word: line.place for word, line in words.items()} == {"甲": "my.rules:2", "乙": "more.rules:2"}
