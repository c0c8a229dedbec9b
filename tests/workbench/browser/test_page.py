import re
import threading
from importlib.resources import files
from pathlib import Path

import pytest

from lexc.workbench.browser import live

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)


@pytest.fixture
def opened(watched_page):
    def open_page(bench, screen="", **options):
        return watched_page(f"{bench.address}#{screen}", lambda request: f"//{bench.host}/" in request.url, **options)

    return open_page


def test_a_newcomer_goes_from_a_file_to_scores_in_chinese(start, opened, reviews, tmp_path_factory):
    file = tmp_path_factory.mktemp("desktop") / "点评.csv"
    file.write_text("\n".join(["店名,留言", *(f"东方酒店,{text}" for text in reviews)]), "gb18030")
    page = opened(start(), locale="zh-CN", viewport={"width": 680, "height": 760})
    with page.expect_file_chooser() as chooser:
        page.get_by_text("选择文件…").click()
    chooser.value.set_files(file)
    page.get_by_label("文本所在列").select_option("留言")
    page.get_by_role("button", name="构建词典").click()
    expect(page.locator(".card", has_text="最常见的正面词")).to_contain_text("干净")
    expect(page.locator("summary.aspect", has_text="服务")).to_be_visible()
    page.get_by_role("button", name=re.compile("^干净")).first.click()
    expect(page.locator("aside mark").first).to_have_text("干净")
    assert page.evaluate("document.documentElement.scrollWidth") <= 680
    page.get_by_role("link", name="导出").click()
    with page.expect_download() as download:
        page.get_by_text("下载打分结果").click()
    assert download.value.suggested_filename == "点评-score.xlsx"
    assert Path(download.value.path()).read_bytes().startswith(b"PK")


def test_words_are_decided_by_keyboard_alone(bench, opened):
    page = opened(bench, "words")
    current, rows = page.locator("tr[aria-selected=true]"), page.locator(".list tbody tr")
    expect(current).to_be_focused()
    for key in ("n", "0", "Control+z"):
        page.keyboard.press(key)
    expect(page.locator("#toast")).to_have_text("Undone: word 脏 -> 0")
    expect(current).to_contain_text("脏")
    expect(rows.first.locator(".tag")).to_have_text("Negative")
    page.keyboard.press("/")
    page.keyboard.insert_text("蟑螂")
    page.keyboard.press("Enter")
    expect(current).to_contain_text("蟑螂")
    expect(current).to_be_focused()
    page.keyboard.press("-")
    expect(current).to_contain_text("✓ −0.60")
    assert Path("reviewed.rules").read_text("utf-8").endswith("\nword 干净 -> -0.6\nword 蟑螂 -> -0.6\n")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Positive P")).to_be_focused()


def test_markup_in_a_text_stays_text(bench, opened):
    page = opened(bench, "words")
    page.locator(".list tbody tr", has_text="吵").click()
    page.get_by_role("button", name="<img src=x onerror=alert(1)>很吵</script>").click()
    expect(page.locator(".read")).to_have_text("<img src=x onerror=alert(1)>很吵</script>")
    assert page.locator("img").count() == 0
    page.get_by_role("button", name="my.rules:5").click()
    expect(editor := page.locator(".editor textarea")).to_be_focused()
    assert editor.evaluate("area => area.value.slice(area.selectionStart, area.selectionEnd)") == "word 吵 -> -0.4"


def test_the_editor_marks_faults_shows_changes_and_loses_neither_side(bench, opened, write):
    page, base = opened(bench, "rules"), Path("my.rules").read_text("utf-8")
    editor = page.locator(".editor textarea")
    editor.fill(base + 'word "😀" 蟑螂 -> 9\n')
    expect(page.locator(".backdrop .error u")).to_have_text("9")
    editor.fill(base + "word 蟑螂 -> 0.9\n")
    editor.press("Control+s")
    expect(page.locator(".changes")).to_contain_text("my.rules:6")
    expect(page.locator(".changes")).to_contain_text("0楼有蟑螂")

    editor.fill(mine := base + "word 蟑螂 -> -0.1\n")
    write("my.rules", theirs := base + "word 蟑螂 -> -0.8\n")
    page.get_by_text("中文").click()
    expect(editor).to_have_value(mine)
    editor.press("Control+s")
    expect(page.locator(".clash pre")).to_contain_text("-0.8")
    expect(editor).to_have_value(mine)
    assert Path("my.rules").read_text("utf-8") == theirs


def test_proposals_are_accepted_and_rejected_with_a_key(bench, opened):
    page = opened(bench, "grow")
    page.get_by_label("Name").fill("pests")
    page.get_by_label("A few of its words").fill("蟑螂、蚊子")
    page.keyboard.press("Enter")
    expect(page.locator("tr[aria-selected=true]")).to_be_focused()
    first, second = page.locator(".list tbody b").all_text_contents()[:2]
    page.keyboard.type("ar")
    expect(page.locator(".list tbody tr").nth(1)).to_contain_text("Rejected")
    assert Path("reviewed.rules").read_text("utf-8").endswith(f"pests += {first}\ncategory pests -= {second}\n")


def test_every_diagnostic_has_a_heading_in_chinese():
    sources = "".join(file.read_text("utf-8") for file in files("lexc.compiler").glob("*.py"))
    codes = set(re.findall(r'(?:Diagnostic|warning)\(\s*"([a-z-]+)"', sources))
    wording = (files("lexc.workbench.browser") / "page" / "wording.js").read_text("utf-8")
    assert codes and codes <= set(re.findall(r'^  "?([a-z-]+)"?: "', wording, re.MULTILINE))


def test_every_phrase_has_both_languages():
    scripts = {file.name: file.read_text("utf-8") for file in (files("lexc.workbench.browser") / "page").iterdir()}
    phrases = re.findall(r'^  "?([\w.-]+)"?: \["(.*)", "(.*)"\],$', scripts.pop("wording.js"), re.MULTILINE)
    for key, english, chinese in phrases:
        assert sorted(re.findall(r"\{\d\}", english)) == sorted(re.findall(r"\{\d\}", chinese)), key
    used = set(re.findall(r'\bt\("([\w.-]+)"', "".join(scripts.values())))
    code = "".join(file.read_text("utf-8") for file in files("lexc.workbench.browser").glob("*.py"))
    used |= {f"error.{name}" for name in re.findall(r'Refusal\("([\w-]+)"', code)}
    assert len(used) > 100 and not used - {key for key, *_ in phrases}


def test_a_first_look_comes_before_the_build_and_then_gives_way_to_it(bench, opened, monkeypatch):
    finish, may_finish = live.finish, threading.Event()
    monkeypatch.setattr(live, "finish", lambda *given: may_finish.wait(60) and finish(*given))
    page = opened(bench, "rules")
    editor, changes = page.locator(".editor textarea"), page.locator(".changes")
    editor.fill(Path("my.rules").read_text("utf-8") + "word 蟑螂 -> -0.9\n")
    editor.press("Control+s")
    expect(changes.locator(".early tr", has_text="蟑螂")).to_contain_text("−0.90")
    expect(changes).to_contain_text("2 of the 2 sentences tried have another score.")
    may_finish.set()
    expect(changes).to_contain_text("my.rules:6")
    expect(changes).not_to_contain_text("A first look")
