from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import lexc
from lexc.cli import cli

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def reviews():
    """The bundled example corpus."""
    return (ROOT / "examples" / "reviews.txt").read_text("utf-8").splitlines()


@pytest.fixture(scope="session")
def general():
    return lexc.build()


@pytest.fixture(scope="session")
def hotel(reviews):
    return lexc.build(reviews)


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Works in an empty folder, and writes text or bytes to a file in it."""
    monkeypatch.chdir(tmp_path)

    def write_file(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def run(write):
    """Runs a lexc command in that folder, checks its exit status, and lets any traceback through."""

    def run_command(*arguments, status=0, input=None):
        result = CliRunner().invoke(cli, [str(a) for a in arguments], input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run_command
