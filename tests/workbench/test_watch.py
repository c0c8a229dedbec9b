import queue
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import lexc
from lexc.workbench.watching import Watched


@pytest.fixture
def watching(write):
    """Starts `lexc build --watch`, and gives a function that returns all that the next build prints."""
    write("lexc.toml", 'rules = "my.rules"\n')
    write("my.rules", "word 干净 -> 0.5\n")
    command = [sys.executable, "-m", "lexc", "build", "--watch"]
    lines = queue.Queue()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as process:
        reader = threading.Thread(target=lambda: [lines.put(line) for line in process.stdout])
        reader.start()
        try:
            yield lambda: "".join(iter(lambda: lines.get(timeout=60), "Watching for changes. Ctrl+C stops.\n"))
        finally:
            process.terminate()
            reader.join()


def test_each_save_rebuilds_and_an_error_loses_nothing(watching, write):
    assert "Wrote" in watching()
    write("my.rules.new", "word 干净 -> -0.5\n").replace("my.rules")
    assert "flipped  干净  +0.50 -> -0.50  my.rules:1" in watching()

    good = Path("lexicon.json").read_bytes()
    write("my.rules", 'import "sub/more.rules"\n')
    assert "error[unreadable-file]" in watching() and Path("lexicon.json").read_bytes() == good
    write("sub/more.rules", "word 脏 -> -0.7\n")
    printed = watching()
    assert "no longer my.rules:1" in printed and "sub/more.rules:1" in printed

    write("reviewed.rules", "word 脏 -> 0\n")
    assert "reviewed.rules:1" in watching() and "脏" not in lexc.load("lexicon.json")
    write("lexc.toml", "rules = \n")
    assert "lexc.toml" in watching()
    write("texts/a.txt", "房间很干净")
    write("lexc.toml", 'rules = "my.rules"\ncorpus = "texts"\n')
    assert "Read 1 text " in watching()
    write("texts/b.txt", "房间很脏")
    assert "Read 2 texts" in watching()
    write("my.rules", 'import "sub/more.rules"\nphrase tidy: "很" "干净" -> 0.9\n')
    look, _, _ = watching().partition("Read 2 texts")
    assert "  1 of the 1 sentences tried:\n  +0.00 -> +0.43  房间很干净\n" in look


def test_a_save_during_a_build_is_not_missed(write):
    watched = Watched()
    watched.add([write("my.rules", "one")])
    watched.add([write("my.rules", "and two")])
    waiting = threading.Thread(target=watched.wait, daemon=True)
    waiting.start()
    waiting.join(60)
    assert not waiting.is_alive()


def test_a_stream_cannot_be_watched(run):
    assert "needs files" in run("build", "-", "--watch", status=2).stderr
