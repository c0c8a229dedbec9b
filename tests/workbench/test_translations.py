import ast
import re
from importlib.resources import files

from lexc.workbench.translations import _NOTES, translated, translated_cause


def test_the_notes_of_real_builds_are_left_with_no_english(hotel, films):
    notes = [*hotel.provenance["notes"], *films.provenance["notes"]]
    assert len(notes) > 2
    for note in notes:
        assert not re.search("[a-z]", translated(note).zh.replace("-o aspects.rules", "")), note


def test_lists_are_translated_and_an_unknown_note_is_kept():
    note = "Learned which side these take in this corpus: 味道大 (blame) 街近 (praise) and 2 more"
    assert translated(note).zh.endswith("：味道大（贬） 街近（褒），另有 2 个")
    assert translated("From a later release.").zh == "From a later release."


def test_a_cause_keeps_its_line_of_rules():
    cause = "follows no longer my.rules:3  word 干净 -> -0.5, through zh/frames.rules:5"
    assert translated_cause(cause).zh == "随此修改而变：已删去：my.rules:3  word 干净 -> -0.5，经由 zh/frames.rules:5"


def test_each_note_is_still_one_that_lexc_writes():
    sources = [*files("lexc.runtime").rglob("*.py"), files("lexc.workbench") / "growing.py"]
    nodes = (node for path in sources for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    written = {str(node.value) for node in nodes if isinstance(node, ast.Constant)}
    made_of_pieces = "Labels read", "These seeds"
    for note in _NOTES:
        longest = max(re.split(r"\{\}|[,;:]", note), key=len).strip(" .")
        assert note.startswith(made_of_pieces) or any(longest in text for text in written), note
