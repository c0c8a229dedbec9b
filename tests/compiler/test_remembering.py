"""What the packs' files give is remembered, and no compile may see another's edits or a stale pack."""

import os
import shutil

import msgspec
import pytest

from lexc.compiler import sources
from lexc.compiler.compilation import compile_rules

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


def test_unsaved_text_stands_in_for_a_file(write, tmp_path):
    root = write("my.rules", 'import "more.rules"\nword 甲 -> 0.5')
    unsaved = {tmp_path.resolve() / "more.rules": "# new\r\nword 乙 -> -0.5"}
    words = compile_rules(root, unsaved=unsaved).checked().program.words
    assert {word: line.place for word, line in words.items()} == {"甲": "my.rules:2", "乙": "more.rules:2"}
