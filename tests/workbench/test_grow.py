"""`lexc grow`, and the review of its proposals."""

import csv
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexc
from lexc.compiler.compilation import compile_rules
from lexc.runtime.model.categories import NOT_IN_NAMES
from lexc.workbench.review.decision_file import DecisionFile
from lexc.workbench.review.decisions import Decision, FilledSheet

FIXTURE = Path(__file__).parent.parent / "fixtures" / "format-3" / "grow.xlsx"
RULES = "category fruit = 苹果 香蕉 橙子\ncategory 交通 = 汽车 火车\n"
TEXTS = ["我买了苹果、葡萄和香蕉。", "=葡萄很甜，橙子很酸。", "他坐火车来，坐卡车走。"]


@pytest.fixture
def project(write):
    write("my.rules", RULES)
    write("texts.txt", "\n".join(TEXTS))
    write("lexc.toml", 'corpus = "texts.txt"\nrules = "my.rules"\n')


def rows(path="grow.xlsx"):
    if path.endswith(".xlsx"):
        header, *rest = openpyxl.load_workbook(path).worksheets[0].values
        return [dict(zip(header, row, strict=True)) for row in rest]
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="," if path.endswith(".csv") else "\t"))


def fill(category="fruit", column=3, **cells):
    book = openpyxl.load_workbook("grow.xlsx")
    page = book.worksheets[0]
    for word, value in cells.items():
        found = (row[0].row for row in page.iter_rows() if (row[0].value, row[1].value) == (category, word))
        row = next(found, page.max_row + 1)
        for at, cell in ((1, category), (2, word), (column, value)):
            page.cell(row, at, cell)
    book.save("grow.xlsx")


def decided():
    return [line for line in Path("reviewed.rules").read_text("utf-8").splitlines() if line.startswith("category")]


def members(name="fruit"):
    return list(compile_rules("my.rules", decisions=Path("reviewed.rules")).checked().program.categories[name].members)


def test_the_command_and_python_agree(project, run):
    run("grow", "--top", 30, "-o", "out.tsv")
    written = rows("out.tsv")
    assert [row["category"] for row in written] == ["fruit"] * 30 + ["交通"] * 30
    assert ("葡萄", "2", TEXTS[0]) in [(row["word"], row["frequency"], row["example"]) for row in written]
    proposals = lexc.grow(TEXTS, rules="my.rules", top=30)
    assert [(p.word, p.score, " ".join(p.nearest)) for p in proposals] == [
        (row["word"], float(row["score"]), row["nearest"]) for row in written
    ]
    seeds = {"fruit": "蘋果 香蕉 橙子", "交通": ["汽车", "火车"]}
    assert lexc.grow("texts.txt", seeds=seeds, categories="交通", top=30, rules="my.rules") == proposals[30:]


def test_a_dash_is_standard_output(project, run):
    printed = run("grow", "--top", 3, "-o", "-").stdout
    run("grow", "--top", 3, "-o", "out.tsv")
    assert printed == Path("out.tsv").read_text("utf-8") and not Path("-").exists()


def test_the_cache_follows_the_corpus_and_changes_nothing(project, run, write):
    def grown(*options):
        run("grow", "--corpus-only", "-o", "out.tsv", *options)
        return Path("out.tsv").read_bytes()

    first = grown()
    assert grown() == first and not Path("out-1.tsv").exists()
    write("texts.txt", "\n".join([*TEXTS, "葡萄熟了。"]))
    assert first != grown() == grown("--no-cache")


def test_a_round_becomes_rule_lines_and_the_next_learns_from_it(project, run):
    run("grow", "--top", 10)
    fill(葡萄="accept", 西紅柿="否", 榴莲=1)
    fill("交通", 葡萄="N")
    fill(column=9, 葡萄="鲜果\n也算")
    assert "4 unread decisions" in run("build").output
    assert "4 new decisions" in run("review", "--read").output
    assert decided() == [
        "category fruit += 葡萄  # 鲜果 也算",
        "category fruit -= 西红柿",
        "category fruit += 榴莲",
        "category 交通 -= 葡萄",
    ]
    assert "as grow-1.xlsx" in run("grow", "--top", 50).output
    fruit = [row for row in rows() if row["category"] == "fruit"]
    assert {"葡萄", "西红柿"}.isdisjoint(row["word"] for row in fruit)
    assert any(row["nearest"].startswith("葡萄") for row in fruit)
    assert len([row for row in rows("grow-1.xlsx") if row["decision"]]) == 4
    assert "Honoured 4 decisions" in run("build").output
    assert lexc.load("lexicon.json").score("葡萄和西红柿").categories == {"fruit": 1, "交通": 0}


def test_a_sheet_with_unread_decisions_is_never_overwritten(project, run):
    run("grow", "--top", 3)
    fill(葡萄="accept")
    saved = Path("grow.xlsx").read_bytes()
    assert "lexc review --read" in run("grow", status=1).output
    assert "lexc grow" in run("build", "-o", "grow.xlsx", status=1).output
    openpyxl.Workbook().save("mine.xlsx")
    assert "not overwritten" in run("grow", "-o", "mine.xlsx", status=1).output
    assert "also an input" in run("grow", "-o", "texts.txt", status=1).output
    assert Path("grow.xlsx").read_bytes() == saved


def test_a_table_that_was_screened_by_deleting_rows_is_kept(project, run, write):
    write("out.tsv", "word\n葡萄\n")
    assert "as out-1.tsv" in run("grow", "--top", 1, "-o", "out.tsv").output
    assert Path("out-1.tsv").read_text("utf-8") == "word\n葡萄\n"


def test_a_csv_sheet_saved_by_excel_is_read_and_guarded(project, run):
    run("grow", "--top", 3, "--corpus-only", "-o", "out.csv")
    text = Path("out.csv").read_text("utf-8-sig")
    Path("out.csv").write_bytes(text.replace("fruit,葡萄,,", "fruit,葡萄,是,").encode("gbk"))
    assert "1 unread decision" in run("grow", "-o", "out.csv", status=1).output
    assert "a sheet of `lexc grow`" in run("build", "-o", "out.csv", status=1).output
    run("review", "--read", "out.csv")
    assert decided() == ["category fruit += 葡萄"]


def test_only_what_changed_in_the_sheet_counts_again(project, run, write):
    write(
        "reviewed.rules", "word 葡萄 -> 0\ncategory fruit += 桃子 李子  # stones\ncategory fruit += 梨 when near 吃\n"
    )
    run("grow", "--top", 3)
    fill(葡萄="accept", 柠檬="accept", 李子="reject")
    run("review", "--read")
    write("reviewed.rules", Path("reviewed.rules").read_text("utf-8").replace("category fruit += 柠檬\n", ""))
    fill(葡萄="reject")
    assert "柠檬 in fruit" in run("review", "--read").output
    assert members() == ["苹果", "香蕉", "橙子", "桃子", "梨"]
    assert DecisionFile(Path("reviewed.rules")).decisions() == {"葡萄": Decision("葡萄", 0)}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (
            "category,word,decision\nfruit,梨,accept\nfruit,桃,maybe",
            "row 3: `maybe` is not understood. A decision is accept",
        ),
        ("category,word,decision\nfruit,梨,accept\nfruit,梨,n", "rows 2 and 3 disagree on 梨 in fruit"),
        ("category,word,decision\n,梨,accept", "梨 needs the name of one category"),
        ("category,word,decision,lexc grow format 2\nfruit,梨,accept,", "too new"),
    ],
)
def test_a_faulty_sheet_changes_nothing(write, run, table, message):
    assert message in run("review", "--read", write("sheet.csv", table), status=1).output
    assert not Path("reviewed.rules").exists()


def test_a_sentiment_sheet_may_have_a_column_called_category(write, run):
    run("review", "--read", write("sheet.csv", "category,word,decision\nnoise,吵,negative\nnoise,静,1"))
    assert {word: d.score for word, d in DecisionFile(Path("reviewed.rules")).held().items()} == {"吵": -0.6, "静": 1}


def test_a_sheet_of_format_1_is_read(project, run):
    run("review", "--read", FIXTURE)
    assert decided() == ["category fruit += 葡萄  # 常见", "category 交通 -= 车站"]


def test_decisions_do_not_break_another_rule_file_nor_overrule_in_silence(write):
    decisions = write("reviewed.rules", "category fruit += 梨\ncategory fruit -= 桃\n")
    for rules, code in (("word 好 -> 0.5", "unknown-name"), ("category fruit = 苹果 桃", "overruled-by-review")):
        (problem,) = compile_rules(write("my.rules", rules), decisions=decisions).checked().diagnostics
        assert problem.code == code


_TEXT = st.text('ab_1 "#=+-:*/\\数据from', min_size=1, max_size=6).filter(lambda t: t == " ".join(t.split()))


@given(
    _TEXT.filter(lambda name: not NOT_IN_NAMES.search(name)) | st.just("from"), _TEXT | st.just("except"), st.booleans()
)
def test_any_name_and_word_read_back_as_they_were(tmp_path_factory, name, word, accepted):
    path, decision = tmp_path_factory.mktemp("kept") / "reviewed.rules", Decision(word, float(accepted), category=name)
    DecisionFile(path).keep(FilledSheet("grow.xlsx", [decision]))
    assert DecisionFile(path).held() == {decision.key: decision}


def test_it_grows_the_users_categories_and_no_mere_heading(write):
    rules = write("my.rules", "import zh.emotions\ncategory food.fruit = 苹果 香蕉\ncategory empty =\n")
    assert {proposal.category for proposal in lexc.grow(rules=rules, top=1)} == {"food.fruit"}


def test_a_file_of_categories_alone_grows_as_well_as_one_that_imports_the_pack(write):
    alone, with_pack = (
        lexc.grow(rules=write("my.rules", f"{head}category a = 诚实 正直")) for head in ("", "import zh\n")
    )
    assert alone == with_pack


def test_traditional_script(project, run):
    run("grow", "--script", "traditional", "--corpus-only", "--category", "fruit", "--top", 1, "-o", "out.tsv")
    (row,) = rows("out.tsv")
    assert (row["word"], row["example"]) == ("葡萄", "我買了蘋果、葡萄和香蕉。") and "蘋果" in row["nearest"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--rules", "none.rules"], "there is no category to grow"),
        (["--category", "friut"], "Did you mean fruit?"),
        (["-o", "out.pdf"], "ends in .xlsx, .csv"),
        (["english.txt"], "no Chinese text"),
        (["missing.txt"], "missing.txt"),
    ],
)
def test_mistakes_are_named(project, write, run, arguments, message):
    write("none.rules", "word 好 -> 0.5")
    write("english.txt", "Nothing here.")
    assert message in run("grow", *arguments, status=1).output
    assert not Path("grow.xlsx").exists()
