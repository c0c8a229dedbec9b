import re
from pathlib import Path

import pytest

import lexc

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}
RULE_SAMPLES = [sample for page in PAGES.values() for sample in re.findall(r"```rules\n(.*?)```", page, re.DOTALL)]


@pytest.mark.parametrize("sample", RULE_SAMPLES, ids=range(len(RULE_SAMPLES)))
def test_the_sample_rules_compile_cleanly(write, sample):
    assert lexc.check(write("sample.rules", sample)) == ()


def test_every_diagnostic_is_in_the_reference():
    sources = "".join(path.read_text("utf-8") for path in ROOT.glob("compiler/*.py"))
    codes = set(re.findall(r'(?:Diagnostic|warning)\(\s*"([a-z-]+)"', sources))
    assert len(codes) > 20
    assert [code for code in codes if f"`{code}`" not in PAGES[ROOT / "docs" / "language.md"]] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[path]):
        page = (path.parent / target).resolve() if target else path
        assert page.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[page], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
