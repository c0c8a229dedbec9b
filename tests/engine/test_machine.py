"""Kernels run as Python or as machine code, whatever has become of numba's files."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import sys
from lexc.runtime.engine.kernels.machine import Kernel, inner, use_machine_code

@inner
def twice(number):
    return 2 * number

@Kernel
def doubled(number):
    return twice(number)

before = doubled.run(2), "numba" in sys.modules
use_machine_code()
print(*before, doubled.run(21), doubled.run is doubled.function)
"""


@pytest.fixture
def program(write, tmp_path):
    def run(prelude="", **environment):
        if not (tmp_path / "program.py").exists():
            write("program.py", prelude + PROGRAM)
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "kept"), **environment}
        return subprocess.run([sys.executable, "program.py"], env=environment, capture_output=True, text=True)

    return run


def test_numba_is_loaded_only_when_asked_for_and_damaged_code_is_replaced(program, tmp_path):
    assert program().stdout == "4 False 42 False\n"
    (kept,) = (tmp_path / "kept").rglob("*.nbc")
    kept.write_bytes(b"")
    assert program().stdout == "4 False 42 False\n"
    assert kept.stat().st_size


def test_numba_may_be_switched_off(program):
    assert program(NUMBA_DISABLE_JIT="1").stdout == "4 False 42 True\n"


def test_a_numba_that_does_not_load_is_named(program):
    assert "LexcError: numba cannot be loaded" in program("import sys; sys.modules['numba'] = None\n").stderr


def command(line):
    return f"from lexc.cli import cli; assert not cli({line.split()}, standalone_mode=False)"


@pytest.mark.parametrize(
    "calls",
    [
        "lexc.load('lexicon.json').explain('不太干净'); assert not lexc.check('my.rules')",
        command("explain 不太干净"),
        command("check my.rules"),
        command("score lexicon.json --text 不太干净"),
        command("opinions lexicon.json --text 不太干净"),
        command("score lexicon.json few.txt"),
        command("opinions lexicon.json few.txt"),
    ],
)
def test_a_short_command_loads_no_numba(general, write, calls):
    general.save("lexicon.json")
    write("my.rules", 'import zh\nphrase far: "离" ..2 "远" -> -0.5\n    like 离地铁远\n')
    write("few.txt", "房间不太干净\n服务很好\n")
    # A slow machine would run out of patience.
    patient = "from lexc.runtime.engine.kernels.machine import Kernel; Kernel.patience = 60"
    script = f"import lexc, sys; {patient}; {calls}; assert 'numba' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
