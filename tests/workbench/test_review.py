import hashlib
import shutil
import subprocess
import zipfile
from contextlib import chdir
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

import lexc
from lexc.cli import cli
from lexc.compiler.compilation import compile_rules
from lexc.runtime.text.script import normalize
from lexc.workbench.review.decision_file import DecisionFile
from lexc.workbench.review.decisions import Decision, FilledSheet
from lexc.workbench.review.spelling import fits_a_rule_file

FIXTURE = Path(__file__).parent.parent / "fixtures" / "format-1" / "review.xlsx"
RULES = 'word 干净 舒服 ~> 0.6\nword 脏 吵 ~> -0.6\nword 凑合 马虎 ~> 0.25\nword "=_=" ~> -0.4\n'
TEXTS = [
    *(f"第{n}天，房间干净，早餐凑合。" for n in range(9)),
    *(f"第{n}晚，又脏又吵。" for n in range(4)),
    "=1+1 床很舒服",
    "<r>打扫马虎</r>",
    "=_= 无话可说\x1b[2J",
]


@pytest.fixture
def sheet(write, run):
    write("my.rules", RULES)
    write("texts.txt", "\n".join(TEXTS))
    write("lexc.toml", 'corpus = "texts.txt"\nrules = "my.rules"\n')
    run("build")
    run("review")


def rows(path="review.xlsx"):
    header, *rest = openpyxl.load_workbook(path).worksheets[0].values
    return {row[header.index("word")]: dict(zip(header, row, strict=True)) for row in rest}


def fill(column="decision", path="review.xlsx", **values):
    book = openpyxl.load_workbook(path)
    page = book.worksheets[0]
    at = [cell.value for cell in page[1]].index(column) + 1
    for word, value in values.items():
        row = next((cell.row for cell in page["A"] if cell.value == word), page.max_row + 1)
        page.cell(row, 1, word).data_type = "s"
        page.cell(row, at).value = value
    book.save(path)


def kept():
    return {word: decision.score for word, decision in DecisionFile(Path("reviewed.rules")).decisions().items()}


def test_the_sheet_leads_with_the_uncertain(sheet):
    found = rows()
    order = list(found)
    assert found["凑合"]["frequency"] == found["干净"]["frequency"]
    assert order.index("凑合") < order.index("干净") and order.index("马虎") < order.index("舒服")
    assert found["凑合"]["reason"].startswith("word: my.rules:3")
    assert {found["凑合"][f"example {n}"] for n in (1, 2, 3)} < set(TEXTS)
    (choices,) = openpyxl.load_workbook("review.xlsx").worksheets[0].data_validations.dataValidation
    assert choices.formula1 == '"positive,negative,neutral,keep"' and "B2" in choices.sqref


def test_corpus_text_stays_text_and_the_sheet_is_repeatable(sheet, run):
    assert rows()["舒服"]["example 1"].startswith("=1+1")
    assert rows()["马虎"]["example 1"] == "<r>打扫马虎</r>"
    assert "=_=" in rows()
    assert b"<f>" not in zipfile.ZipFile("review.xlsx").read("xl/worksheets/sheet1.xml")
    run("review", "-o", "again.xlsx")
    assert Path("again.xlsx").read_bytes() == Path("review.xlsx").read_bytes()


def test_each_kind_of_decision(sheet, run):
    before = lexc.load("lexicon.json")
    fill(凑合="Negative ", 马虎="中性", 干净="keep", 脏="negative", 吵=-1, 新詞="－0,25", **{"=_=": "neutral"})
    fill("score", 舒服=0.9)
    run("review", "--read")
    run("build")
    after = lexc.load("lexicon.json")
    expected = {
        "凑合": -0.6,
        "干净": before["干净"].score,
        "脏": before["脏"].score,
        "吵": -1,
        "新词": -0.25,
        "舒服": 0.9,
    }
    assert {word: after[word].score for word in expected} == expected
    assert "马虎" not in after and "=_=" not in after


@pytest.fixture(scope="module")
def reviewed_films(tmp_path_factory, film_reviews):
    with chdir(folder := tmp_path_factory.mktemp("films")):
        Path("texts.txt").write_text("\n".join(film_reviews), "utf-8")
        for command in ("build texts.txt", "review"):
            assert CliRunner().invoke(cli, command).exit_code == 0
    return folder


@pytest.fixture
def film_sheet(write, reviewed_films):
    shutil.copytree(reviewed_films, ".", dirs_exist_ok=True)
    return lexc.load("lexicon.json")


def rebuilt(run):
    run("review", "--read")
    run("build", "texts.txt")
    return lexc.load("lexicon.json")


def test_the_sheet_has_topics_and_telling_cues_and_no_faint_ones(film_sheet, general):
    found = rows()
    assert set(list(found)[:2]) == {"战争", "凶手"}
    assert [found["战争"][name] for name in ("kind", "score", "weight")] == ["set aside", general["战争"].score, 0]
    assert "subject" in found["战争"]["reason"] and "战争" in found["战争"]["example 1"]
    assert (found["退票"]["kind"], found["退票"]["weight"]) == ("cue", film_sheet["退票"].weight)
    assert film_sheet["看"].kind == "cue" and "看" not in found


def test_neither_phrases_nor_cues_crowd_the_sheet(write, run, film_reviews, reviews):
    extras = ("地铁，超市，公园，广场，水果", "发票，订单，电话，半夜，价格高")
    texts = [f"{extras[1 - number % 2]}，{text}" for number, text in enumerate(film_reviews)]
    run("build", write("texts.txt", "\n".join([*texts, *reviews])))
    run("review")
    kinds = [row["kind"] for row in rows().values()]
    assert kinds.count("cue") >= 9 and 1 <= kinds[:50].count("cue") <= 5
    assert lexc.load("lexicon.json")["价格高"].decided_by == "phrase" and "价格高" not in rows()


def test_agreeing_changes_no_score_and_nothing_is_asked_twice(film_sheet, run, film_reviews):
    fill(退票="keep", 战争="keep", 有趣="keep", 无聊="negative")
    after = rebuilt(run)
    assert film_sheet["有趣"].weight != film_sheet["有趣"].score
    assert after.score_many(film_reviews) == film_sheet.score_many(film_reviews)
    assert [after.judge(word).kind for word in ("退票", "战争", "有趣")] == ["cue", "neutral", "sentiment"]
    run("review")
    assert not {"退票", "战争", "有趣", "无聊"} & rows().keys()


def test_a_side_brings_a_word_back_or_makes_a_cue_an_opinion(film_sheet, run, general):
    fill(战争="negative", 凶手="positive", 退票="negative")
    fill("weight", 彩蛋=0.3)
    fill("score", 有趣=0.9)
    after = rebuilt(run)
    expected = {"战争": general["战争"].score, "凶手": 0.6, "退票": -0.6, "彩蛋": 0.3, "有趣": 0.9}
    assert {word: (after[word].kind, after[word].score, after[word].weight) for word in expected} == {
        word: ("sentiment", score, score) for word, score in expected.items()
    }


def test_no_later_corpus_sets_aside_a_word_that_was_confirmed(write, film_reviews):
    write("reviewed.rules", "word 战争 ~> -0.5\n")
    lexicon = lexc.build(film_reviews)
    assert lexicon["战争"].score == -0.5 and lexicon.judge("凶手").kind != "sentiment"


def test_two_numbers_in_a_row_are_a_mistake(sheet, run):
    fill("score", 干净=0.3)
    fill("weight", 干净=0.8)
    assert "both a score and a weight" in run("review", "--read", status=1).stderr


def test_a_word_that_decides_its_texts_comes_before_a_commoner_one_that_does_not(write, run):
    write("my.rules", "word 甲 乙 ~> 0.3\nword 好 ~> 0.9")
    texts = [*(f"{n}，甲，好，好" for n in range(8)), *(f"{n}，乙" for n in range(5))]
    run("build", write("texts.txt", "\n".join(texts)), "--rules", "my.rules")
    run("review")
    found = [(word, row["texts at stake"]) for word, row in rows().items() if word != "好"]
    assert found == [("乙", 5), ("甲", 0)]


def test_a_cue_of_format_1_has_its_side_in_its_score(write, run):
    lines = ["word,decision,lexc review format 1,score,kind,weight", "退款,keep,-0.4,-0.4,cue,3", "超市,,0.3,0.3,cue,2"]
    run("review", write("old.csv", "\n".join(lines)))
    assert "word 退款 ~> -0.1\n" in Path("reviewed.rules").read_text("utf-8") and kept() == {"退款": -0.1}


@pytest.mark.parametrize("flags", [(), ("--preset", "cswp"), ("--rules", "sub/gbk.rules", "--encoding", "gb18030")])
def test_every_build_in_the_folder_honours_decisions(write, run, flags):
    write("sub/gbk.rules", "word 干净 -> 0.7\n".encode("gb18030"))
    write("reviewed.rules", "# mine\nword 干净 -> -0.5\n")
    run("build", *flags)
    lexicon = lexc.load("lexicon.json")
    assert (lexicon["干净"].score, lexicon["干净"].evidence[0].place) == (-0.5, "reviewed.rules:2")
    assert "reviewed.rules" in [source["name"] for source in lexicon.provenance["inputs"]]


def test_check_explain_and_python_honour_them_too(write, run):
    write("reviewed.rules", "word 好 -> -0.5\n")
    assert "reviewed.rules: 0 errors" in run("check").stderr
    assert "reviewed.rules:1" in run("explain", "好").stdout
    assert lexc.build(words=["好"])["好"].score == -0.5
    assert lexc.build(words=["好"], review=False)["好"].score > 0
    write("reviewed.rules", "word 好 -> 5\n")
    assert "reviewed.rules:1" in run("check", status=1).stdout
    run("check", "cswp")


def test_explain_does_not_wait_for_the_next_build(sheet, run):
    fill(干净="negative")
    run("review", "--read")
    decided, other = run("explain", "干净", "脏").stdout.split("\n\n")
    assert "-0.600" in decided and "reviewed.rules:4" in decided and "frequency" in other


def test_an_overruled_line_is_pointed_out_unless_the_rules_import_the_decisions(write, run):
    write("reviewed.rules", "word 干净 -> -0.5\n")
    write("my.rules", "word 干净 -> 0.7\n")
    assert "overruled-by-review" in run("check", "my.rules").stdout
    write("my.rules", 'import "reviewed.rules"\nword 干净 -> 0.7\n')
    assert lexc.build(rules="my.rules")["干净"].score == 0.7


def test_decisions_add_up_and_edits_to_the_file_are_kept(sheet, run, write):
    write("reviewed.rules", "# Agreed with the team\nword 凑合 一般 -> 0.3  # mild\n")
    fill(凑合="negative", 脏="neutral")
    fill("note", 脏="line one\nword 吵 -> 1", 吵="ask later")
    assert "1 new decision, 1 changed" in run("review", "--read").stderr
    run("build")
    run("review")
    assert not {"凑合", "脏"} & rows().keys()
    fill(干净=0.4)
    run("review", "review.xlsx")
    assert kept() == {"一般": 0.3, "凑合": -0.6, "脏": 0, "干净": 0.4}
    text = Path("reviewed.rules").read_text("utf-8")
    assert all(part in text for part in ("# Agreed with the team", "# mild", "ask later"))
    run("review", "--read")
    assert Path("reviewed.rules").read_text("utf-8") == text


@pytest.mark.parametrize("column, value", [("decision", "neutral"), ("decision", "?!"), ("score", 0.1), ("note", "hm")])
def test_unread_work_is_never_overwritten(sheet, run, column, value):
    fill(column, 干净=value)
    content = Path("review.xlsx").read_bytes()
    run("review", status=1)
    run("build", "-o", "review.xlsx", status=1)
    run("diff", "lexicon.json", "lexicon.json", "-o", "review.xlsx", status=1)
    assert Path("review.xlsx").read_bytes() == content


def test_no_other_command_writes_over_a_sheet_of_another_name(sheet, run):
    fill(干净="negative")
    content = Path("review.xlsx").rename("mine.xlsx").read_bytes()
    for command in ("build", "export lexicon.json", "score lexicon.json texts.txt", "opinions lexicon.json texts.txt"):
        assert "a sheet of `lexc review`" in run(*command.split(), "-o", "mine.xlsx", status=1).stderr
    with pytest.raises(lexc.InputError, match="a sheet of `lexc review`"):
        lexc.load("lexicon.json").save("mine.xlsx")
    assert Path("mine.xlsx").read_bytes() == content
    for _ in range(2):
        run("export", "lexicon.json", "-o", "words.xlsx")


def test_a_sheet_is_unread_again_after_each_change_but_not_after_an_edit_to_the_rules(sheet, run, write):
    for choice in ("neutral", "negative", "neutral"):
        fill(干净=choice)
        assert "1 unread decision" in run("build").stderr
        run("review", "--read")
    write("reviewed.rules", Path("reviewed.rules").read_text("utf-8").replace("-> 0", "-> 0.2"))
    run("review")
    assert kept() == {"干净": 0.2}


def test_other_workbooks_and_open_sheets_are_not_overwritten(sheet, run, write):
    book = openpyxl.Workbook()
    book.active.append(["word", "decision"])
    book.save("mine.xlsx")
    write("broken.xlsx", "not a workbook")
    write("~$review.xlsx", "")
    for name in ("mine.xlsx", "broken.xlsx", "review.xlsx"):
        content = Path(name).read_bytes()
        run("review", "-o", name, status=1)
        assert Path(name).read_bytes() == content


def test_every_mistake_is_named_and_nothing_is_kept(write, run):
    lines = ["word,decision", "好,positive", "差,maybe", "妙,7", ",neutral", "髒,negative", "脏,positive", "新,keep"]
    message = run("review", write("sheet.csv", "\n".join(lines)), status=1).stderr
    assert all(part in message for part in ("row 3", "row 4", "row 5", "rows 6 and 7", "row 8"))
    assert not Path("reviewed.rules").exists()


def test_a_newer_format_is_refused(sheet, run):
    book = openpyxl.load_workbook("review.xlsx")
    book.worksheets[0]["C1"] = "lexc review format 3"
    book.save("review.xlsx")
    assert "too new" in run("review", "--read", status=1).stderr


def test_format_1_is_still_read(run):
    run("review", "--read", FIXTURE)
    assert kept() == {"凑合": -0.6, "干净": 0.6, "脏": -0.9, "吵": 0, "=_=": -0.4, "新词": 0.25}


def test_format_2_is_still_read(run):
    run("review", "--read", FIXTURE.parent.with_name("format-2") / "review.xlsx")
    assert kept() == {"干净": 0.8}


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("kind", ["xlsx", "ods", "csv:Text - txt - csv (StarCalc):44,34,76"])
def test_it_survives_sorting_filtering_and_libreoffice(sheet, run, tmp_path, kind):
    fill(凑合="negative", 干净=0.35, **{"=_=": "neutral"})
    book = openpyxl.load_workbook("review.xlsx")
    page = book.worksheets[0]
    for number, values in enumerate(sorted(list(page.values)[1:], key=lambda row: row[0]), 2):
        for column, value in enumerate(values, 1):
            cell = page.cell(number, column)
            cell.value = value
            cell.data_type = "s" if isinstance(value, str) else "n"
        page.row_dimensions[number].hidden = values[0] != "干净"
    page.auto_filter.add_filter_column(0, ["干净"])
    book.save("review.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", "saved", "review.xlsx"]
    subprocess.run(command, check=True, capture_output=True, timeout=180)
    (saved,) = Path("saved").iterdir()
    run("review", "--read", saved)
    assert kept() == {"凑合": -0.6, "干净": 0.35, "=_=": 0}
    if kind != "ods":
        assert "a sheet of `lexc review`" in run("build", "-o", saved, status=1).stderr
    if kind == "xlsx":
        assert "lexc review format 2" in rows(saved)["干净"]


def test_the_corpus_is_found_again_without_a_project_file(write, run):
    write("my.rules", RULES)
    write("far/texts.txt", "\n".join(TEXTS))
    run("build", "far/texts.txt", "--rules", "my.rules")
    run("review")
    assert rows()["干净"]["example 1"] in TEXTS
    assert "far" not in Path("lexicon.json").read_text("utf-8") and "早餐凑合。" not in Path("lexicon.json").read_text(
        "utf-8"
    )
    shutil.rmtree(".lexc-cache")
    assert "--corpus" in run("review").stderr and rows()["干净"]["example 1"] is None
    run("review", "--corpus", "far/texts.txt")
    assert rows()["干净"]["example 1"] in TEXTS


awkward = st.sampled_from(["from", "like", "when", '"', "#", "->", "~>", ":0.5", " ", "好", "髒", "\\", "Ａ", "，"])
words = st.lists(awkward | st.characters(), min_size=1, max_size=4).map(lambda parts: normalize("".join(parts)).strip())


@given(st.dictionaries(words.filter(fits_a_rule_file), st.integers(-1000, 1000), min_size=1), st.text())
def test_any_word_and_note_read_back_as_written(tmp_path_factory, scores, note):
    path = tmp_path_factory.mktemp("decisions") / "reviewed.rules"
    for flip in (1, -1):
        expected = {word: flip * score / 1000 for word, score in scores.items()}
        DecisionFile(path).keep(
            FilledSheet("a.xlsx", [Decision(word, score, note=note) for word, score in expected.items()])
        )
        compilation = compile_rules(path, "utf-8")
        assert not compilation.diagnostics
        assert {word: line.score for word, line in compilation.program.words.items()} == expected


def edit_rules(old, new):
    text = Path("reviewed.rules").read_text("utf-8")
    assert old in text
    Path("reviewed.rules").write_text(text.replace(old, new), "utf-8")


CHANGES = {
    "column": lambda book: book.worksheets[0].cell(1, 20, "second opinion"),
    "sheet": lambda book: book.create_sheet("plans").append(["ask about 凑合"]),
    "comment": lambda book: setattr(book.worksheets[0]["A2"], "comment", Comment("unsure", "me")),
    "colour": lambda book: setattr(book.worksheets[0]["A2"], "fill", PatternFill("solid", "FFFF00")),
    "example": lambda book: book.worksheets[0].cell(2, 12, "a better sentence"),
    "guide": lambda book: book["guide"].append(["our own convention"]),
    "row": lambda book: book.worksheets[0].append(["待定"]),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_whatever_was_done_to_a_sheet_survives_the_next_one(sheet, run, write, change):
    fill(干净="negative")
    book = openpyxl.load_workbook("review.xlsx")
    change(book)
    book.save("review.xlsx")
    content = Path("review.xlsx").read_bytes()
    write("review-1.xlsx", "something else")
    run("review", "--read")
    assert "review-2.xlsx" in run("review").stderr
    assert Path("review-2.xlsx").read_bytes() == content and Path("review-1.xlsx").read_text() == "something else"
    assert "干净" not in rows()


def test_a_sheet_that_nobody_saved_is_simply_replaced(sheet, run):
    run("review", "--top", 2)
    assert len(rows()) == 2 and [*Path().glob("*.xlsx")] == [Path("review.xlsx")]


@pytest.mark.parametrize("name", ["review.xlsx", "saved as.xlsx", "alice/review.xlsx"])
def test_only_what_changed_since_the_last_reading_counts(sheet, run, write, name):
    fill(凑合=-0.1, 马虎=-0.2, 脏=-0.3, 吵=-0.4)
    run("review", "--read")
    edit_rules("凑合 -> -0.1", "凑合 -> +0.9  # agreed")
    edit_rules("word 马虎 -> -0.2\n", "")
    edit_rules("脏 -> -0.3", "脏 -> -0.9")
    fill(干净=0.5, 脏=-0.7)
    fill("note", 凑合="mild")
    write(name, Path("review.xlsx").read_bytes())
    message = run("review", "--read", name).stderr
    assert kept() == {"凑合": 0.9, "脏": -0.7, "吵": -0.4, "干净": 0.5}
    assert "凑合" in message and "马虎" in message and "# mild; agreed" in Path("reviewed.rules").read_text("utf-8")


def test_an_undone_decision_can_be_made_again_on_the_next_sheet_but_not_by_the_last(sheet, run):
    fill(凑合=-0.1)
    run("review", "--read")
    edit_rules("word 凑合 -> -0.1\n", "")
    run("review")
    run("review", "--read", "review-1.xlsx")
    assert kept() == {}
    fill(凑合=-0.1)
    run("review", "--read")
    assert kept() == {"凑合": -0.1}


def test_reading_one_reviewers_copy_again_does_not_undo_anothers(sheet, run):
    for name, score in (("alice.xlsx", 0.1), ("bob.xlsx", 0.2)):
        shutil.copy("review.xlsx", name)
        fill(path=name, 凑合=score)
        run("review", "--read", name)
    fill(path="alice.xlsx", 脏=-1)
    run("review", "--read", "alice.xlsx")
    assert kept() == {"凑合": 0.2, "脏": -1}


def read_by_the_first_release(write, scores):
    """A table of decisions, and reviewed.rules as lexc 0.1 wrote it from them."""
    lines = [f"word {word} -> {score:+}" for word, score in scores.items()]
    receipt = hashlib.sha256("\n".join(sorted(lines)).encode()).hexdigest()[:12]
    write("reviewed.rules", "\n".join([*lines, f"# Last read from old.csv: {receipt}", ""]))


def table(write, scores):
    return write("old.csv", "word,decision\n" + "".join(f"{word},{score}\n" for word, score in scores.items()))


FIRST, LATER = ({f"词{chr(0x4E59 + n)}": 0.5 for n in span} for span in (range(8), range(40, 80)))


def test_edits_to_a_file_of_the_first_release_are_kept_too(write, run):
    read_by_the_first_release(write, FIRST)
    edited, deleted, changed, *_ = FIRST
    edit_rules(f"{edited} -> +0.5", f"{edited} -> -0.9")
    edit_rules(f"word {deleted} -> +0.5\n", "")
    sheet = FIRST | LATER | {changed: 0.1}
    expected = {normalize(word): score for word, score in (sheet | {edited: -0.9}).items() if word != deleted}
    for _ in range(2):
        run("review", table(write, sheet))
        assert kept() == expected


def test_the_first_releases_receipt_does_not_hold_up_the_next_round(write, run):
    read_by_the_first_release(write, FIRST)
    run("review", table(write, LATER))
    assert kept().keys() == set(map(normalize, FIRST | LATER))


def test_where_that_release_left_too_little_to_tell_nothing_is_changed(write, run):
    read_by_the_first_release(write, FIRST)
    before = Path("reviewed.rules").read_bytes()
    sheet = table(write, dict(list(FIRST.items())[1:]) | {"干净": 0.3})
    assert "干净" in run("review", sheet, status=1).stderr and Path("reviewed.rules").read_bytes() == before
    write("reviewed.rules", before.rpartition(b"#")[0])
    run("review", sheet)
    assert kept()["干净"] == 0.3


def test_a_decision_finds_its_word_in_any_statement_that_the_compiler_reads(write, run):
    write(
        "reviewed.rules",
        'word 一般 髒  # first\n    "a#b" 凑合 -> 0.3\nword\n  吵  # loud\n  -> 0.3\nlist positive += 吵\n',
    )
    run("review", table(write, {"脏": -0.5, "凑合": -0.5, "吵": -0.5}))
    assert kept() == {"一般": 0.3, "a#b": 0.3, "脏": -0.5, "凑合": -0.5, "吵": -0.5}
    assert all(part in Path("reviewed.rules").read_text("utf-8") for part in ("# first", "# loud", "+= 吵"))
    assert lexc.check("reviewed.rules") == ()
