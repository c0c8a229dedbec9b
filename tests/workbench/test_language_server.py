"""`lexc lsp` as an editor meets it: pygls's client, over the pipes of a real process."""

import asyncio
import os
import re
import sys
from collections import defaultdict
from pathlib import Path

import openpyxl
import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

import lexc
from lexc.compiler.sources import pack_path

CARET = "‸"


class Editor:
    def __init__(self, encoding):
        self.encoding, self.unit = {"utf-16": ("utf-16-le", 2), "utf-8": ("utf-8", 1)}[encoding]
        self.loop, self.client = asyncio.new_event_loop(), LanguageClient("editor", "1")
        self.texts, self.version, self.news = {}, 0, defaultdict(asyncio.Queue)
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda news: self.news[news.uri].put_nowait(news))
        self.wait(self.client.start_io(sys.executable, "-m", "lexc", "lsp", env=os.environ))
        general = types.GeneralClientCapabilities(position_encodings=[encoding])
        self.ask("initialize", types.InitializeParams(types.ClientCapabilities(general=general)))
        self.tell("initialized", types.InitializedParams())

    def wait(self, work):
        return self.loop.run_until_complete(asyncio.wait_for(work, 60))

    def ask(self, method, params):
        async def request():
            return await self.client.protocol.send_request_async(method, params)

        return self.wait(request())

    def tell(self, method, params):
        async def notify():
            self.client.protocol.notify(method, params)

        self.wait(notify())

    def quit(self):
        self.ask("shutdown", None)
        self.tell("exit", None)
        self.wait(self.client.stop())
        self.loop.close()

    def type(self, name, marked):
        """Opens or changes a file, and gives the caret's place."""
        uri, text = Path(name).absolute().as_uri(), marked.replace(CARET, "")
        self.version += 1
        if uri in self.texts:
            change = types.TextDocumentContentChangeWholeDocument(text)
            document = types.VersionedTextDocumentIdentifier(self.version, uri)
            self.tell(types.TEXT_DOCUMENT_DID_CHANGE, types.DidChangeTextDocumentParams(document, [change]))
        else:
            item = types.TextDocumentItem(uri, "lexc", self.version, text)
            self.tell(types.TEXT_DOCUMENT_DID_OPEN, types.DidOpenTextDocumentParams(item))
        self.texts[uri] = text
        lines = marked.partition(CARET)[0].split("\n")
        position = types.Position(len(lines) - 1, len(lines[-1].encode(self.encoding)) // self.unit)
        return types.TextDocumentIdentifier(uri), position

    def close(self, uri):
        del self.texts[uri]
        self.tell(types.TEXT_DOCUMENT_DID_CLOSE, types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))

    def problems(self, name, *codes):
        """Waits until the file's diagnostics are these."""
        while True:
            news = self.wait(self.news[Path(name).absolute().as_uri()].get())
            if tuple(problem.code for problem in news.diagnostics) == codes:
                return news.diagnostics

    def offset(self, text, position):
        lines = text.split("\n")
        start = lines[position.line].encode(self.encoding)[: position.character * self.unit].decode(self.encoding)
        return len("\n".join([*lines[: position.line], start]))

    def marked(self, uri, span):
        """The line, with the range in brackets."""
        text = self.texts.get(uri) or Path(to_fs_path(uri)).read_text("utf-8")
        start, end = self.offset(text, span.start), self.offset(text, span.end)
        return f"{text[:start]}【{text[start:end]}】{text[end:]}".split("\n")[span.start.line].strip("\r\ufeff")

    def edited(self, uri, edits):
        text = self.texts[uri]
        for edit in reversed(edits):
            text = (
                text[: self.offset(text, edit.range.start)] + edit.new_text + text[self.offset(text, edit.range.end) :]
            )
        return text

    def hover(self, text):
        found = self.ask(types.TEXT_DOCUMENT_HOVER, types.HoverParams(*self.type("my.rules", text)))
        return found and found.contents.value

    def definitions(self, text):
        found = self.ask(types.TEXT_DOCUMENT_DEFINITION, types.DefinitionParams(*self.type("my.rules", text)))
        return [f"{place.uri.rpartition('/')[2]} {self.marked(place.uri, place.range)}" for place in found]

    def completed(self, text):
        """Each text that a completion would leave."""
        document, position = self.type("my.rules", text)
        found = self.ask(types.TEXT_DOCUMENT_COMPLETION, types.CompletionParams(document, position))
        return [self.edited(document.uri, [item.text_edit]) for item in found.items]

    def fixed(self, text):
        document, position = self.type("my.rules", text)
        params = types.CodeActionParams(document, types.Range(position, position), types.CodeActionContext([]))
        actions = self.ask(types.TEXT_DOCUMENT_CODE_ACTION, params)
        return [self.edited(document.uri, action.edit.changes[document.uri]) for action in actions]


@pytest.fixture(scope="module")
def running():
    editor = Editor("utf-16")
    yield editor
    editor.quit()


@pytest.fixture
def editor(running, write):
    yield running
    for uri in list(running.texts):
        running.close(uri)


@pytest.mark.parametrize("start", ["", "\ufeff"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_places_count_as_the_editor_does(editor, start, end):
    document, _ = editor.type("my.rules", f"{start}word 😀𠮷 好，棒 -> 1{end}# \u2028\f{end}word 👍 差 -> -7{end}")
    found = editor.problems("my.rules", "full-width-punctuation", "out-of-range")
    assert [editor.marked(document.uri, p.range) for p in found] == [
        "word 😀𠮷 好【，】棒 -> 1",
        "word 👍 差 -> -【7】",
    ]
    assert "hint: separate words with spaces" in found[0].message and not Path("my.rules").exists()
    assert "好  +0.500" in editor.hover(f"{start}word 😀😀😀 {CARET}好 棒 -> 0.5{end}")
    assert editor.fixed(f"{start}word 😀 好{CARET}，棒 -> 1{end}") == [f"{start}word 😀 好 棒 -> 1{end}"]


def test_an_editor_may_count_in_bytes(write):
    editor = Editor("utf-8")
    try:
        assert editor.fixed(f"word 😀 好{CARET}，棒 -> 1") == ["word 😀 好 棒 -> 1"]
        assert "棒  +0.500" in editor.hover(f"word 😀 好 {CARET}棒 差 -> 0.5")
    finally:
        editor.quit()


def test_an_example_fails_and_stays_marked_while_other_lines_change(editor):
    document, _ = editor.type("my.rules", "import zh\nexpect positive: 干净 很脏\n")
    [failure] = editor.problems("my.rules", "failing-example")
    assert editor.marked(document.uri, failure.range) == "expect positive: 干净 【很脏】"
    editor.type("my.rules", "import zh\nexpect positive: 干净 很脏\nword 很脏 -> 0.5\nlist spare = 甲")
    editor.problems("my.rules", "unused-list", "failing-example")
    editor.problems("my.rules", "unused-list")


def test_an_imported_file_counts_as_it_is_typed_and_as_saved_once_closed(editor, write):
    write("词表/more.rules", "list waiting = 排队\nword 甲 -> 9")
    editor.type("my.rules", 'import "词表/more.rules"\nrule r: queue -> -0.5')
    editor.problems("词表/more.rules", "unused-list", "out-of-range")
    document, _ = editor.type("词表/more.rules", "list queue = 排队")
    editor.problems("my.rules")
    editor.problems("词表/more.rules")
    editor.close(document.uri)
    editor.problems("my.rules", "unknown-name")


def test_a_file_is_checked_as_a_part_of_its_project(editor, write):
    write("lexc.toml", 'rules = "main.rules"')
    write("main.rules", 'list queue = 排队\nimport "a.rules"\nimport "parts/b.rules"\nrule q: queue -> 1')
    write("a.rules", "list lasting = 久")
    editor.type("parts/b.rules", "rule r: lasting -> -0.5\nword 甲 -> 9")
    editor.problems("parts/b.rules", "out-of-range")
    write("lexc.toml", "rules = “main.rules”")
    editor.tell(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, types.DidChangeWatchedFilesParams([]))
    assert "lexc.toml" in editor.problems("parts/b.rules", "unreadable-file")[0].message


def test_a_problem_in_a_table_is_shown_where_the_table_comes_in(editor, write):
    write("book.csv", "word,score\n好,1\n好,-1\n")
    document, _ = editor.type("my.rules", 'word 甲 -> 1\nword from "book.csv" -> score')
    [problem] = editor.problems("my.rules", "both-sides")
    assert editor.marked(document.uri, problem.range) == 'word from 【"book.csv"】 -> score'
    assert problem.message.startswith("book.csv:3: 好 is both")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("import zh\nword 乾‸淨 -> -0.25", r"干净  -0\.250 .*my\.rules:2.*Your line"),
        ("import zh\nexpect negative: 不‸干净", r"不干净  -0\.\d+  sentiment.*negator praise"),
        ('word 好 -> 0.5\nrule r: "‸好" -> 1', r"好  \+0\.500"),
        ("list queue = 排队 等位:0.5\nrule r: que‸ue -> 1", "list queue, 2 members\n排队 等位:0.5"),
        ("category digital = 云计算\ncategory digital.ai = 算法\ncategory di‸gital += 数据", "3 members"),
        ("set seed_str‸ength = 0.25", r"core/.*set seed_strength = .*my.rules:1  set seed_strength = 0.25"),
        ("import zh\nremove could_‸have", "zh/grammar/wishes.rules:\\d+  phrase could_have: "),
        ("word ‸```<b> -> 1", "^`````text\n```<b>.*\n`````$"),
    ],
)
def test_hover(editor, text, shown):
    assert re.search(shown, editor.hover(text), re.DOTALL)


def test_a_word_of_a_spreadsheet_leads_to_the_line_that_reads_it(editor):
    book = openpyxl.Workbook()
    for row in ("word", "score"), ("好", 1), ("烂", -1):
        book.active.append(row)
    book.save("book.xlsx")
    text = 'word from "book.xlsx" -> score\nexpect negative: ‸烂'
    assert editor.definitions(text) == ['my.rules word from 【"book.xlsx"】 -> score']


def test_a_file_of_a_pack_is_checked_as_a_part_of_it(editor):
    path = pack_path("zh.emotions.phrases")
    editor.type(path, path.read_text("utf-8") + "\nword 甲 -> 9")
    editor.problems(path, "out-of-range")


def test_hover_adds_what_the_last_build_found(editor, hotel):
    hotel.save("lexicon.json")
    assert f"frequency {lexc.load('lexicon.json')['干净'].frequency}" in editor.hover(
        "import zh\nexpect positive: ‸干净"
    )
    assert editor.hover("import zh\n# ‸干净") is None


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("import zh\nlist ought = 😀 该\nphrase p: oug‸ht praise ~> -0.5", "my.rules list 【ought】 = 😀 该"),
        ("import zh\nphrase p: oug‸ht praise ~> -0.5", "wishes.rules class 【ought】 = .*"),
        ("import zh\nreplace phrase could_‸have: ought ~> -0.5", "wishes.rules phrase 【could_have】.*"),
        ("import zh\nexpect positive: 😀 乾‸淨", r"\w+.tsv 【干净】\t.*"),
        ("import zh\nword 干‸净 -> 0", r"\w+.tsv 【干净】\t.*"),
        ("word 😀 甲 -> 1\nexpect positive: 甲‸", "my.rules word 😀 【甲】 -> 1"),
        ("category a = 云\ncategory b includes ‸a", "my.rules category 【a】 = 云"),
        ("import zh.emotions\ncategory j‸oy += 巴适", r"\w+.rules category 【joy】 .*"),
        ("import zh.der‸ived", "derived.rules 【】.*"),
        ("set seed_str‸ength = 0.5", r"\w+.rules set 【seed_strength】.*"),
    ],
)
def test_definition(editor, text, place):
    assert re.fullmatch(place, editor.definitions(text)[0])


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("word 好 -> 1\nph‸", "phrase", "like"),
        ("import zh.em‸", "zh.emotions", "list"),
        ('import "‸', "词.rules", "notes.txt"),
        ('list queue = 排队\nphrase p: "😀" (qu‸', "queue", "import"),
        ("phrase p: negator\n    ..2 op‸", "opinion", "seed_strength"),
        ("rule r: ne‸", "negator", "opinion"),
        ("phrase p: negator opinion ~> -opinion\n    li‸", "like", "except"),
        ("clause c: negator ~> 0.5 * opinion in ‸", "rest", "negator"),
        ("set ‸", "seed_strength", "negator"),
        ("import zh\nremove ‸", "could_have", "negator"),
        ("category digital = 云\nchoice c = ‸", "digital", "negator"),
        ("import zh\nword 😀 乾淨‸", "乾淨利落", "漂亮"),
        ("list queue = 排队 等位\nlist queue -= ‸", "等位", "queue"),
    ],
)
def test_completion(editor, write, text, wanted, unwanted):
    write("词.rules", ""), write("notes.txt", "")
    before, found = re.sub(rf"[\w.]*{CARET}", "", text), editor.completed(text)
    assert before + wanted in found and before + unwanted not in found


def test_a_comment_has_no_completions(editor):
    assert editor.completed("rule r: negator # ne‸") == []


def test_only_the_fixes_of_the_caret_s_line_are_offered(editor):
    text = "Word 甲 -> 1\nlist a = 甲\nrule r: a -> 1\nlist ‸a = 乙"
    assert [fixed.split("\n")[-1] for fixed in editor.fixed(text)] == ["list a += 乙", "replace list a = 乙"]
