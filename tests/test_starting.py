"""Getting as far as a command: from a clone made on Windows, and with Ctrl-C pressed on the way."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import lexc

ROOT = Path(__file__).resolve().parent.parent
LINKED = ("compiler", "examples", "grammar", "lexicons", "runtime", "workbench")

IN_THE_CLONE = """
import sys
from pathlib import Path
# An editable install would supply whatever the clone fails to.
sys.meta_path[:] = [finder for finder in sys.meta_path if "editable" not in repr(finder).lower()]
import lexc
from lexc.compiler.sources import PACKS
from lexc.runtime.model.version import code_stamp

lexicon = lexc.build("examples/reviews.txt", output="report.html")
assert lexicon["干净"].score > 0 > lexicon.score("不干净").score
assert "zh/zh.rules" in [source["name"] for source in lexicon.provenance["inputs"]]
assert PACKS == Path("lexicons").resolve()
assert ("zh.rules", Path("lexicons/zh/zh.rules").stat().st_mtime_ns) in [(name, at) for name, _, at in code_stamp()]
modules = [module for name, module in sys.modules.items() if name.startswith("lexc")]
assert all(Path(module.__file__).resolve().is_relative_to(Path.cwd()) for module in modules)
"""

INTERRUPTED = """
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, details: event == {event!r} and {name!r} in str(details[0]) and signal.raise_signal(2))
runpy.run_module("lexc", run_name="__main__")
"""


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8", timeout=120, **options)


def test_a_clone_whose_links_are_plain_files_works(tmp_path):
    shutil.copytree(ROOT / "lexc", tmp_path / "lexc", ignore=shutil.ignore_patterns(*LINKED, "__pycache__"))
    for name in LINKED:
        shutil.copytree(ROOT / name, tmp_path / name, copy_function=shutil.copy)
        (tmp_path / "lexc" / name).write_text(f"../{name}")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    for arguments in (("-c", IN_THE_CLONE), ("-m", "lexc", "init", "demo", "--example")):
        result = python(*arguments, cwd=tmp_path, env=environment)
        assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("module", ["click", "msgspec", "numpy"])
def test_ctrl_c_while_starting_is_quiet(tmp_path, module):
    result = python("-c", INTERRUPTED.format(event="import", name=module), "build", cwd=tmp_path)
    assert result.returncode and result.stderr == ""


def test_once_at_work_ctrl_c_tidies_up(tmp_path):
    result = python("-c", INTERRUPTED.format(event="os.rename", name=".part"), "init", cwd=tmp_path)
    assert result.stderr.split() == ["Aborted!"] and not list(tmp_path.iterdir())


def test_the_public_names_are_all_there():
    names = {}
    exec("from lexc import *", names)
    assert {"build", "Lexicon", "__version__"} <= set(dir(lexc)) <= names.keys()
    assert not hasattr(lexc, "nothing")
