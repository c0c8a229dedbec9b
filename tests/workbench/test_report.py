import itertools
import re
import shutil
from pathlib import Path

import pytest

import lexc
from lexc.runtime.lexicon.sums import score_terms, weight_terms
from lexc.workbench.report.findings import rule_hits
from lexc.workbench.report.paragraph import methods_paragraph

RULES = """import zh
list pest = 蟑螂 蚊子
rule pests: pest -> -0.8
shape dragons: "恐龙" $x+ -> 0.5
shape no_opinion: "地铁" "站" -> 0
word 失望 -> 0.9
word "<b>{{7*7}}</b>" -> 0.3
word 热情 -> 0
list negative += 氪
list positive_seeds += 龘龘 失望
list negative_seeds -= 失望
word 大 -> 0.5 about 浴缸
"""
HALF_SCREEN = {"width": 683, "height": 768}


@pytest.fixture
def opened(watched_page):
    def open_report(path, locale="en", **options):
        address = Path(path).resolve().as_uri()
        return watched_page(address, lambda request: request.is_navigation_request(), locale=locale, **options)

    return open_report


@pytest.fixture(scope="module")
def report(tmp_path_factory, reviews, film_reviews):
    folder = tmp_path_factory.mktemp("report")
    (folder / "my.rules").write_text(RULES, "utf-8")
    texts = [*reviews, *film_reviews, "</script><b>龌龊</b><img src=x>"]
    texts += [f"第{n}次，又脏又差，糟糕，失望" for n in range(30)]
    texts += [f"{n}号房很差，水流很小，很糟糕" for n in range(20)]
    texts += [f"{n}楼的墙上有氪" for n in range(9)]
    (folder / "texts.txt").write_text("\n".join(texts), "utf-8")
    outputs = [folder / "report.html", folder / "lexicon.json"]
    lexc.build(folder / "texts.txt", rules=folder / "my.rules", corpus_only=True, output=outputs)
    return folder / "report.html"


@pytest.fixture(scope="module")
def lexicon(report):
    return lexc.load(report.with_name("lexicon.json"))


@pytest.fixture
def page(opened, report):
    return opened(report)


def column(page, number):
    return page.locator(f"#table tbody td:nth-child({number})").all_text_contents()


def found(page, query):
    page.select_option("#size", "200")
    page.fill("#search", query)
    return column(page, 1)


def shown(page, word):
    page.keyboard.press("Escape")
    found(page, word)
    page.click("#table tbody button")
    return page.inner_text("#word")


def chips(page, card):
    return [text.split()[0] for text in page.locator(f"#{card} .chip").all_text_contents()]


def focused(page):
    return page.evaluate("document.activeElement.textContent")


def test_it_opens_on_the_findings(page, lexicon):
    assert page.locator("section").evaluate_all("all => all.map(one => one.id)")[:3] == [
        *("findings", "aspects", "correcting")
    ]
    for card, side in itertools.product(("commonest", "strongest"), (1, -1)):
        words = chips(page, f"{card}-{'positive' if side > 0 else 'negative'}")
        assert words and all(lexicon[word].frequency and lexicon[word].score * side > 0 for word in words)
    assert "氪" in chips(page, "learned") and "水流小" in chips(page, "pairs")
    assert "退票" in chips(page, "cues") and "看" not in chips(page, "cues")
    assert {"战争", "凶手"} <= set(chips(page, "aside")) and "剧情" in chips(page, "targets")
    assert set(column(page, 4)) <= {"positive", "negative"} and "0" not in column(page, 6)
    page.click("#aside .chip:has-text('战争')")
    assert all(part in page.inner_text("#word") for part in ("讲的是战争", "a subject"))
    page.keyboard.press("Escape")
    page.click("#pairs .chip:has-text('水流小')")
    assert all(part in page.inner_text("#word") for part in ("水流很小", "word 小 -> +0.6 about 水流"))
    page.keyboard.press("Escape")
    page.click("#learned a")
    assert column(page, 1) == chips(page, "learned")[:10]


def test_the_lines_that_it_offers_do_correct_a_word(page, write):
    lines = []
    for word, choice in (("干净", 1), ("<b>{{7*7}}</b>", 0), ("糟糕", 2)):
        shown(page, word)
        page.locator(".corrections button").nth(choice).click()
        lines.append(page.evaluate("getSelection().toString()"))
    write("reviewed.rules", "\n".join(lines))
    corrected = lexc.build(words=["干净", "<b>{{7*7}}</b>", "糟糕"])
    assert {word: entry.score for word, entry in corrected.items()} == {"干净": -0.6, "<b>{{7*7}}</b>": 0.6, "糟糕": 0}


def test_the_table_leaves_the_keys_alone(page):
    words = column(page, 1)
    page.focus("#table tbody button")
    page.keyboard.press("Tab")
    assert focused(page) == words[1]
    page.keyboard.press("Enter")
    assert page.inner_text("#word-title span") == words[1]
    page.keyboard.press("Escape")
    assert focused(page) == words[1]
    page.evaluate("getSelection().selectAllChildren(document.activeElement)")
    page.keyboard.press("Control+C")
    for _ in words:
        page.keyboard.press("Tab")
    assert not page.evaluate("document.activeElement.closest('#table')")
    page.focus("#search")
    page.keyboard.press("Control+V")
    assert page.input_value("#search") == words[1]


def test_a_search_finds_the_words_that_hold_it_in_either_script(page, lexicon, reviews):
    words = found(page, "干净")
    assert words[0] == "干净" and set(words) == {word for word in lexicon if "干净" in word}
    assert found(page, "乾淨") == words and "干净" in found(page, "乾")
    assert any(column(page, 8)[0].strip("…") in text for text in reviews)


def test_a_search_finds_what_a_file_scored_moved_or_removed(page):
    words = found(page, "my.rules")
    assert {"失望", "蟑螂", "热情", "地铁站", "氪", "浴缸大"} <= set(words) and not {"干净", "水流小"} & set(words)
    assert found(page, "my.rules:8") == ["热情"] and found(page, "my.rules:1") == []
    assert "蟑螂" in found(page, "my.rules:3") and found(page, "pests") == found(page, "my.rules:3")
    assert f"the pack alone gives {lexc.build(words=['热情'])['热情'].score:+.2f}" in shown(page, "热情")


def test_sorting_filtering_and_paging(page, lexicon):
    page.select_option("#list", "all")
    page.select_option("#group", "negative")
    page.click("[data-sort=score]")
    page.click("[data-sort=score]")
    page.click("#next")
    scores = sorted(entry.score for entry in lexicon.values() if entry.kind == "sentiment")
    assert list(map(float, column(page, 2))) == scores[10:20]
    assert found(page, "退票")[0] == "退票" and float(column(page, 3)[0]) == lexicon["退票"].weight


def test_text_stays_text(page):
    assert "</script><b>龌龊</b><img src=x>" in shown(page, "龌龊")
    assert "<b>{{7*7}}</b>" in shown(page, "<b>")
    assert page.locator("b, img").count() == 0


def test_a_reason_adds_up_and_explains_its_terms(page, lexicon):
    for word in ("氪", "干净"):
        shown(page, word)
        for figure in ("score", "weight"):
            *terms, total = map(float, page.locator(f"#{figure}-sum .number").all_text_contents())
            assert round(sum(terms), 3) == total == getattr(lexicon[word], figure)
            assert all(page.locator(f"#{figure}-sum td:last-child").all_text_contents())
    assert "negator + root" in shown(page, "不错") and not re.search(r"\bneg\b", page.inner_text("#word"))
    assert "structure: negator + root" in lexicon.explain("不错")


def test_every_sum_adds_up_and_explain_prints_it(lexicon, hotel):
    judged = map(lexicon.judge, ["又脏又差", "很干净", "合作", "霉点子", "不太脏", "干干净净"])
    for entry in (*lexicon.values(), *judged, *(entry for entry in hotel.values() if entry.frequency)):
        terms, moved = score_terms(entry, lexicon.program.tuned), weight_terms(entry)
        assert round(sum(term.amount for term in terms), 3) == entry.score, entry
        assert not moved or round(sum(term.amount for term in moved), 3) == entry.weight, entry
        assert all(term.amount * term.evidence.value >= 0 for term in terms if term.evidence), entry
    total, *terms = map(float, re.findall(r"[+-]\d\.\d+", lexicon.explain("霉点子").splitlines()[-1]))
    assert len(terms) > 1 and round(sum(terms), 3) == total == lexicon.judge("霉点子").score


def test_a_lean_is_one_estimate_everywhere(page, lexicon):
    lean = re.search(r"its texts are an estimated \d+% positive, where \d+% is usual", lexicon.explain("失望"))[0]
    assert lean in page.inner_text("#disagreements tr:has-text('失望')") and lean in page.inner_text("#odd-seeds")
    assert lean in shown(page, "失望") and "干净" not in page.inner_text("#disagreements")


def test_rules_and_seeds(page):
    fired, unfired = page.inner_text("#fired"), page.inner_text("#unfired")
    assert "pests" in fired and "蟑螂" in fired and "no_opinion" in fired and "dragons" not in fired
    assert (
        "dragons" in unfired and "pests" not in unfired and "corpus:" not in str(page.locator(".own").all_inner_texts())
    )
    assert "龘龘" in page.inner_text("#missing-seeds") and "整洁" in page.inner_text("#rare-seeds")


def test_the_map_is_legible_at_any_width_and_takes_the_keyboard(page):
    for size in ({"width": 1366, "height": 768}, HALF_SCREEN, {"width": 400, "height": 768}):
        page.set_viewport_size(size)
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        boxes = page.locator("#plane button").evaluate_all(
            "all => all.map(one => one.getBoundingClientRect().toJSON())"
        )
        assert len(boxes) > 10 and all(box["height"] >= 14 and box["right"] <= size["width"] for box in boxes)
        for a, b in itertools.combinations(boxes, 2):
            assert (
                a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
            )
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
    page.locator("#histograms button[tabindex='0']").last.focus()
    page.keyboard.press("Tab")
    visited = {focused(page)}
    for key in ("ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
        visited.add(word := focused(page))
    page.keyboard.press("Enter")
    assert len(visited) > 1 and page.inner_text("#word-title span") == word


def test_the_bars_lead_to_what_they_count(page, lexicon):
    page.select_option("#size", "200")
    page.locator("#histograms figure").first.get_by_label("score +0.4 to +0.5").click()
    inside = {word for word, entry in lexicon.items() if entry.kind == "sentiment" and 0.4 <= entry.score < 0.5}
    assert set(column(page, 1)) == inside and "干净" in inside
    aspect = page.locator("#aspects details").first
    assert not aspect.locator("blockquote").first.is_visible()
    aspect.locator(".bar").first.click()
    assert aspect.locator("blockquote").first.is_visible()


def test_the_page_reads_in_either_language(opened, report):
    page = opened(report, "zh-CN", viewport=HALF_SCREEN)
    page.click("#learned .chip")
    prose = "header p, nav a, h2, p.faint, th, option, figcaption, #word, #table td, #disagreements td"
    chinese = " ".join(page.locator(prose).filter(visible=True).all_inner_texts())
    assert "最常见的正面词" in page.inner_text("#findings")
    assert set(re.findall("[a-z]{3,}", chinese)) <= {"word", "rules", "reviewed"}
    page.keyboard.press("Escape")
    page.click("#language")
    assert "Commonest praise" in page.inner_text("#findings") and "最常见" not in page.inner_text("body")
    assert column(page, 4)[0] in ("positive", "negative")


def test_methods_is_a_paragraph_to_copy(page, lexicon):
    counts = lexicon.provenance["counts"]
    for language, words in (("en", ("No labels", "PPMI", "language models")), ("zh", ("未使用文本标签", "语言模型"))):
        page.click(f"[data-copy=paragraph-{language}]")
        copied = page.evaluate("getSelection().toString()")
        facts = (f"lexc {lexc.__version__}", f"{counts['texts']:,}", f"{counts['tokens']:,}", "my.rules", *words)
        assert all(fact in copied for fact in facts) and "=" not in copied and "\n" not in copied.strip()
    assert "min-count = 3" in page.text_content("#record")


def test_methods_says_only_what_the_build_did(write, general, film_reviews):
    write("reviewed.rules", "word 彩蛋 -> 0.5")
    texts, labels = [*film_reviews, film_reviews[0]], [number % 2 for number in range(401)]
    labelled = methods_paragraph(lexc.build(texts, labels=labels, embedding="none", corpus_only=True))
    assert all(part in labelled.en for part in ("400 texts", "1 duplicate text", "logistic", "1 word in a review"))
    assert "逻辑回归" in labelled.zh and not re.search("seed|No labels|our own", labelled.en)
    assert not re.search("jieba|label|cue|seed", methods_paragraph(general).en)
    paper = methods_paragraph(lexc.build(preset="cswp", review=False)).en
    assert "CSWP" in paper and not re.search("synonyms|seed|language models", paper)


def test_no_examples_changes_no_figure_and_quotes_nothing(opened, report, page, run, reviews):
    run("report", report.with_name("lexicon.json"), "--no-examples")
    bare, written = opened("report.html"), Path("report.html").read_text("utf-8")
    for part in ("#findings", "#disagreements", "#seeds", "#methods", "#aspects .side", "#fired .number"):
        assert bare.locator(part).all_text_contents() == page.locator(part).all_text_contents()
    assert any(text in report.read_text("utf-8") for text in reviews) and not any(text in written for text in reviews)
    assert bare.locator("blockquote").count() == 0 and "水流很小" not in written
    run("report", shutil.copy(report.with_name("lexicon.json"), "alone.json"), "-o", "lost.html")
    assert opened("lost.html").inner_text("#disagreements") == page.inner_text("#disagreements")


def test_a_finished_lexicon_gives_the_same_page(report, run, reviews):
    run("report", report.with_name("lexicon.json"))
    written = Path("report.html").read_text("utf-8")
    assert written == report.read_text("utf-8") and str(report.parent) not in written
    assert not any(text in report.with_name("lexicon.json").read_text("utf-8") for text in reviews)


def test_fifty_thousand_entries_put_one_page_in_the_document(opened, write):
    words = [chr(0x4E00 + n // 250) + chr(0x3400 + n % 250) + "子" for n in range(50_000)]
    lexc.build(rules=write("my.rules", f"word {' '.join(words)} -> 0.5"), output="report.html")
    page = opened("report.html")
    assert found(page, words[-1]) == [words[-1]] and page.locator("*").count() < 1000


@pytest.mark.parametrize("flags", [("--preset", "cswp"), ("--rules", "empty.rules")])
def test_a_lexicon_without_a_corpus_has_a_report(opened, write, run, flags):
    write("empty.rules", "")
    run("build", *flags)
    run("report", "lexicon.json")
    assert "built without a corpus" in opened("report.html").inner_text("#disagreements")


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
