import shutil
from pathlib import Path

import pytest

import lexc
from lexc.workbench.report.findings import rule_hits

QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
RULES = """import zh
list pest = 蟑螂 蚊子
rule pests: pest -> -0.8
shape dragons: "恐龙" $x+ -> 0.5
shape no_opinion: "地铁" "站" -> 0
word 失望 -> 0.9
word "<b>{{7*7}}</b>" -> 0.3
list positive_seeds += 龘龘 失望
list negative_seeds -= 失望
"""


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*QUIET.split(), "--disable-sync"])


@pytest.fixture
def opened(browser):
    """Opens a report, and afterwards checks that it raised no error and asked for no other file."""
    page, events = browser.new_page(), []
    page.on("pageerror", events.append)
    page.on("console", events.append)
    page.on("dialog", lambda dialog: (events.append(dialog), dialog.dismiss()))
    page.on("request", lambda request: request.is_navigation_request() or events.append(request))
    yield lambda path: (page.goto(path.resolve().as_uri()), page)[1]
    page.close()
    assert not events


@pytest.fixture(scope="module")
def report(tmp_path_factory, reviews):
    folder = tmp_path_factory.mktemp("report")
    (folder / "my.rules").write_text(RULES, "utf-8")
    texts = [*reviews, "</script><b>龌龊</b><img src=x>", *(f"第{n}次，又脏又差，糟糕，失望" for n in range(30))]
    lexc.build(texts, rules=folder / "my.rules", output=[folder / "report.html", folder / "lexicon.json"])
    return folder / "report.html"


def column(page, number):
    return page.locator(f"#table tbody td:nth-child({number})").all_text_contents()


def test_search_sort_filter_and_paging(opened, report, reviews):
    page, lexicon = opened(report), lexc.load(report.with_name("lexicon.json"))
    page.check("#faint")
    assert column(page, 6)[0] == str(max(entry.frequency for entry in lexicon.values()))
    page.click("[data-sort=score]")
    page.click("[data-sort=score]")
    page.click("#next")
    assert list(map(float, column(page, 2))) == sorted(entry.score for entry in lexicon.values())[10:20]
    page.select_option("#group", "cue")
    assert set(column(page, 4)) == {"cue"}
    page.select_option("#group", "")
    page.fill("#search", "干净")
    assert column(page, 1)[0] == "干净"
    examples = page.locator("#table tbody tr:first-child td:last-child div")
    assert examples.count() == 3 and not examples.last.is_visible()
    assert all(any(quote.strip("…") in text for text in reviews) for quote in examples.all_text_contents())
    page.click("#table tbody tr:first-child")
    assert examples.last.is_visible()
    page.fill("#search", "my.rules:3")
    assert "蟑螂" in column(page, 1) or "蚊子" in column(page, 1)


def test_text_stays_text(opened, report):
    page = opened(report)
    page.fill("#search", "龌龊")
    assert "</script><b>龌龊</b><img src=x>" in column(page, 9)[0]
    page.fill("#search", "<b>")
    assert column(page, 1) == ["<b>{{7*7}}</b>"]
    assert page.locator("b, img").count() == 0


def test_the_findings(opened, report):
    page, lexicon = opened(report), lexc.load(report.with_name("lexicon.json"))
    fired, unfired = page.inner_text("#fired"), page.inner_text("#unfired")
    assert "pests" in fired and "蟑螂" in fired and "no_opinion" in fired and "dragons" not in fired
    assert "dragons" in unfired and "pests" not in unfired
    assert "失望" in page.inner_text("#disagreements") and "干净" not in page.inner_text("#disagreements")
    assert "龘龘" in page.inner_text("#missing-seeds") and "失望" in page.inner_text("#odd-seeds")
    assert "整洁" in page.inner_text("#rare-seeds")
    bars = page.locator("#scores figure:last-child .tiny").all_text_contents()
    assert sum(map(int, bars)) == len(lexicon)
    methods = page.inner_text("#methods")
    assert all(
        fact in methods for fact in (f"lexc {lexc.__version__}", "my.rules", "min-count = 3", f"{len(lexicon):,}")
    )
    page.click("#copy")
    assert "Texts read" in page.evaluate("getSelection().toString()")
    label = page.locator("#map text").last
    word = label.text_content()
    label.click()
    assert column(page, 1)[0] == word


def test_weights_topics_and_telling_cues(opened, write, film_reviews):
    lexicon = lexc.build(film_reviews, output="report.html")
    page = opened(Path("report.html"))
    assert all(part in page.inner_text("#set-aside") for part in ("讲的是战争", "凶手", "a subject"))
    page.select_option("#group", "cue")
    weights = dict(zip(column(page, 1), map(float, column(page, 3)), strict=True))
    assert weights["退票"] == lexicon["退票"].weight and "看" not in weights
    page.check("#faint")
    assert "看" in column(page, 1)


def test_fifty_thousand_entries_put_one_page_in_the_document(opened, write):
    words = [chr(0x4E00 + n // 250) + chr(0x3400 + n % 250) + "子" for n in range(50_000)]
    lexc.build(rules=write("my.rules", f"word {' '.join(words)} -> 0.5"), output="report.html")
    page = opened(Path("report.html"))
    page.fill("#search", words[-1])
    assert column(page, 1) == [words[-1]] and page.locator("*").count() < 1000


def test_a_finished_lexicon_gives_the_same_page(write, run, reviews, tmp_path):
    run("build", write("data/texts.txt", "\n".join(reviews)), "-o", "lexicon.json", "-o", "built.html")
    run("report")
    page = Path("report.html").read_text("utf-8")
    assert page == Path("built.html").read_text("utf-8") and str(tmp_path) not in page
    quoted = [text for text in reviews if text in page]
    assert quoted and not any(text in Path("lexicon.json").read_text("utf-8") for text in reviews)
    run("report", "--no-examples")
    assert not any(text in Path("report.html").read_text("utf-8") for text in quoted)


@pytest.mark.parametrize("flags", [("--preset", "cswp"), ("--rules", "empty.rules")])
def test_a_lexicon_without_a_corpus_has_a_report(opened, write, run, flags):
    write("empty.rules", "")
    run("build", *flags)
    run("report", "lexicon.json")
    assert "built without a corpus" in opened(Path("report.html")).inner_text("#disagreements")


def test_a_report_replaces_nothing_else(write, run):
    run("build", "--rules", write("rules.html", "word 好 -> 1"), "-o", "rules.html", status=1)
    run("build", "--rules", "rules.html")
    run("report", "-o", "lexicon.json", status=1)
    write("taken", "a file, not a folder")
    run("build", "--rules", "rules.html", "-o", "report.html", "-o", "taken/lexicon.json", status=1)
    assert not Path("report.html").exists() and lexc.load("lexicon.json")["好"].score == 1


def test_a_derived_word_counts_for_the_shape_that_typed_it():
    hits = {hit.rule.name: hit.words for hit in rule_hits(lexc.build(words=["石头", "桌子"]), None)}
    assert (hits["sfx_closed"], hits["sfx"]) == (["石头"], ["桌子"])
