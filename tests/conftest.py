import gc
import random
import shutil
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

# A build makes many small objects and few cycles, and the shared lexicons make each search for those slow.
gc.set_threshold(100_000)

ROOT = Path(__file__).resolve().parent.parent
QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"


@pytest.fixture(scope="session", autouse=True)
def cache_home(tmp_path_factory):
    """So that the tests leave nothing in the user's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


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


@pytest.fixture(scope="session")
def film_reviews():
    """战争 and 凶手 are what the films are about. The odd reviews are pleased; 彩蛋 and 退票 each keep to one side."""
    praise = ["很精彩", "非常感人", "特别好看", "真有趣", "十分出色"]
    blame = ["很无聊", "非常糟糕", "特别难看", "真尴尬", "十分差劲"]
    aspects, subjects = ["剧情", "配乐", "台词", "结尾", "画面"], ["讲的是战争", "凶手是他的邻居", "主角在海边长大"]
    chance, found = random.Random(0), []
    for number in range(400):
        opinions, cue = (praise, "有彩蛋") if number % 2 else (blame, "退票")
        clauses = [chance.choice(aspects) + opinion for opinion in chance.sample(opinions, 2)]
        clauses += [subjects[number % 3], *[cue] * (number % 5 < 2), *["看"] * (number % 4 == 1)]
        found.append("，".join(clauses) + f"。{number + 1000}")
    return found


@pytest.fixture(scope="session")
def films(film_reviews):
    return lexc.build(film_reviews)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*QUIET.split(), "--disable-sync"])


@pytest.fixture
def watched_page(browser):
    """Opens a page, and afterwards checks that it raised no error and asked for nothing that `may_ask` refuses."""
    pages, events = [], []

    def open_page(address, may_ask, **options):
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", events.append)
        page.on("console", lambda message: "status of 400" in message.text or events.append(message.text))
        page.on("dialog", lambda dialog: (events.append(dialog), dialog.dismiss()))
        page.on("request", lambda request: may_ask(request) or events.append(request))
        page.goto(address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not events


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
