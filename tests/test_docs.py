import re
import shlex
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


def test_every_statement_is_in_the_table_of_statements():
    grammar = (ROOT / "grammar" / "rules.lark").read_text("utf-8")
    openers = set(re.findall(r"^\w+: +(?:\[REPLACE\] )?([A-Z_]+) ", grammar.partition("\npattern:")[0], re.MULTILINE))
    terminals = dict(re.findall(r"^([A-Z_]+): +/\(?([a-z|]+)\)?\\b/", grammar, re.MULTILINE))
    keywords = {keyword for name in openers & terminals.keys() for keyword in terminals[name].split("|")}
    assert {"import", "class", "target", "choice"} <= keywords
    table = PAGES[ROOT / "docs" / "language.md"].partition("## Writing a rule file")[2].partition("\n## ")[0]
    assert [keyword for keyword in keywords if f"`{keyword}`" not in table] == []


@pytest.mark.parametrize("name", ["language.md", "sentences.md", "categories.md"])
def test_the_commands_print_what_the_page_shows(write, run, name):
    examples = re.findall(r"```rules\n([^`]*)```\n\n```text\n(\$ [^`]*(?:`[^`]+)*?)```", PAGES[ROOT / "docs" / name])
    assert len(examples) >= 5
    for rules, session in examples:
        write("my.rules", rules)
        for command, shown in re.findall(r"^\$ lexc (.*)\n((?:[^$].*\n)*)", session, re.MULTILINE):
            result = run(*shlex.split(command))
            assert (result.output if command.startswith("check") else result.stdout) == shown, command
