import json
import re
from importlib.resources import files
from pathlib import Path

GRAMMARS = files("lexc.grammar")
TEXTMATE = json.loads(GRAMMARS.joinpath("rules.tmLanguage.json").read_text("utf-8"))


def values(node, *keys):
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, child in children:
        yield from [child] if key in keys else values(child, *keys)


def test_the_highlighter_knows_every_keyword_of_the_language():
    lark = GRAMMARS.joinpath("rules.lark").read_text("utf-8")
    groups = re.findall(r"^[A-Z_]+(?:\.\d)?: +/\(?([a-z|]+)\)?(?:\\b|\(\?!)", lark, re.MULTILINE)
    keywords = {keyword for group in groups for keyword in group.split("|")}
    assert {"import", "shape", "from", "unlike", "neutral"} <= keywords
    patterns = " ".join(values(TEXTMATE, "match", "begin")).replace("\\b", " ")
    assert keywords <= set(re.findall("[a-z]+", patterns))


def test_the_highlighter_refers_only_to_its_own_parts():
    assert set(values(TEXTMATE, "include")) == {f"#{name}" for name in TEXTMATE["repository"]}


def test_the_extension_packages_that_highlighter():
    manifest = json.loads((Path(__file__).parents[2] / "editors/vscode/package.json").read_text("utf-8"))
    [grammar] = manifest["contributes"]["grammars"]
    assert grammar["scopeName"] == TEXTMATE["scopeName"] and grammar["path"] in manifest["files"]
    assert f"grammar/{grammar['path']}" in manifest["scripts"]["vscode:prepublish"]


def test_diagnostics_as_json(write, run):
    write("my.rules", "word 好 -> 0.5\nword 差 好 -> -0.5\nlist spare = 甲\n")
    error, warning = json.loads(run("check", "my.rules", "--json", status=1).stdout)
    assert {**error, "message": "", "hint": ""} == {
        **{"severity": "error", "code": "both-sides", "message": "", "hint": ""},
        **{"file": "my.rules", "line": 2, "column": 8, "end_column": 9},
        "related": [{"file": "my.rules", "line": 1, "column": 6, "end_column": 7}],
    }
    assert "好" in error["message"] and error["hint"] and warning["severity"] == "warning"
    assert json.loads(run("check", write("my.rules", "word 好 -> 1"), "--json").stdout) == []
