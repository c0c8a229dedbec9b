import csv
import pickle
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexc


@pytest.fixture(scope="module")
def saved(general, tmp_path_factory):
    path = tmp_path_factory.mktemp("scoring") / "general.json"
    general.save(path)
    return path


@pytest.mark.parametrize(
    ("side", "text"),
    [
        (-1, "我并不是特别喜欢"),
        (-1, "一点也不舒服"),
        (-1, "我 不 喜欢"),
        (1, "房間很乾淨"),
        (1, "这本书不难看"),
        (-1, "菜不好吃"),
        (-1, "地毯很臭"),
        (-1, "好难吃"),
        (1, "无比舒适"),
        (-1, "营收低于预期"),
        (1, "风险明显降低"),
        (-1, "毛利率同比下滑"),
        (-1, "服务过于热情"),
        (1, "虽然有点旧，但是很干净"),
        (-1, "风景很美，早餐也不错，可惜服务太差"),
        (1, "没有电梯，老板很热情"),
        (1, "我不是不喜欢"),
        (1, "不得不佩服"),
        (1, "未来充满希望"),
        (0, "他在美国买了无线鼠标"),
        (0, "李富贵去开会"),
        (0, "你喜欢不喜欢"),
    ],
)
def test_kinds_of_text(general, side, text):
    score = general.score(text).score
    assert (score > 0) - (score < 0) == side


def test_counts_and_tone(general):
    result = general.score("房间干净，服务热情，早餐不好吃。")
    assert (result.positive, result.negative, result.tone) == (2, 1, pytest.approx(1 / 3, abs=1e-4))
    assert general.score("房间，桌子。 椅子").row() == (0, 0, 0, 3, None, "neutral")


def test_matches_point_into_the_text_as_given(general):
    text = "😀 ＡＢ 房間不太乾淨"
    match = general.score(text).matches[-1]
    assert (match.text, text[match.start : match.end], match.modifiers) == ("乾淨", "乾淨", ("不太",))
    assert match.value < 0 < match.score


@given(
    st.lists(
        st.one_of(
            st.sampled_from("不 很 好 难 吃 脏 但是 虽然 价格 高 ， 。 极了 满意 過於 [泪] 不得不".split()),
            st.text(max_size=2),
        )
    ).map("".join)
)
def test_any_text_scores_within_range_and_its_matches_add_up(general, text):
    result = general.score(text)
    assert all(text[m.start : m.end] == m.text for m in result.matches)
    values = [match.value for match in result.matches]
    assert (result.score or 0) == pytest.approx(
        sum(values) / (sum(map(abs, values)) + general.program.tuned.damping), abs=2e-3
    )
    assert result.positive + result.negative == sum(match.kind == "sentiment" for match in result.matches)


def test_the_operators_and_rules_travel_inside_the_lexicon(write):
    rules = "word 靓 -> +0.5\nlist negator = 唔\nlist cost = 成本\nlist falls = 下降\nrule cheaper: cost falls -> +0.6"
    lexc.build(rules=write("my.rules", rules), output="my.json")
    lexicon = lexc.load("my.json")
    assert lexicon.score("唔靓").score < 0 < lexicon.score("不靓").score
    assert [match.text for match in lexicon.score("今年成本又下降了").matches] == ["成本又下降"]


def test_a_word_set_to_zero_counts_for_nothing(write):
    lexicon = lexc.build(rules=write("my.rules", "import zh\nword 干净 干净利落 -> 0"))
    assert lexicon.score("房间很干净").score == 0


def test_threads_processes_and_batches_agree(hotel, reviews):
    expected = [hotel.score(text) for text in reviews]
    copy = pickle.loads(pickle.dumps(hotel))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(copy.score, reviews)) == expected
    assert pickle.loads(pickle.dumps(expected[0])).matches == expected[0].matches
    columns = hotel.score_many([*reviews, None, float("nan")])
    assert columns["score"] == [*(result.score for result in expected), None, None]


ROWS = 'id,score,text\n000001,5,很干净\n000002,4,\n,,\n000003,1,"=很脏,\n太差"\n'


def test_every_row_and_column_is_kept(run, write, saved):
    run("score", saved, write("in.csv", ROWS), "-o", "out.csv")
    with open("out.csv", encoding="utf-8-sig", newline="") as file:  # noqa: PTH123
        header, *rows = csv.reader(file)
    assert " ".join(header) == "id input_score text score positive negative tokens tone polarity net_tone"
    assert [row[:3] for row in rows] == [
        ["000001", "5", "很干净"],
        ["000002", "4", ""],
        ["", "", ""],
        ["000003", "1", "'=很脏,\n太差"],
    ]
    assert float(rows[0][3]) > 0 > float(rows[3][3])
    assert rows[1][3] == ""


def test_a_workbook_keeps_identifiers_and_formulas_as_text(run, write, saved):
    run("score", saved, write("in.csv", ROWS), "-o", "out.xlsx")
    sheet = openpyxl.load_workbook("out.xlsx").active
    assert (sheet["A2"].value, sheet["C5"].data_type, sheet["D2"].data_type) == ("000001", "s", "n")


def test_it_works_in_a_pipe(run, saved):
    lines = run("score", saved, "-", input="很好\n\n很差\n").stdout.splitlines()
    assert [line.split("\t")[2:4] for line in lines] == [["positive", "negative"], ["1", "0"], ["0", "0"], ["0", "1"]]


def test_group_by(run, write, saved):
    write("in.tsv", "firm\tyear\ttext\n01\t2020\t很好\n01\t2020\t很差，很脏\n01\t2020\t\n02\t2020\t很好\n")
    header, first, second = (
        line.split("\t") for line in run("score", saved, "in.tsv", "--group-by", "firm,year").stdout.splitlines()
    )
    group = dict(zip(header, first, strict=True))
    assert [group[name] for name in ("firm", "texts", "positive", "negative", "tone")] == [
        "01",
        "2",
        "1",
        "2",
        "-0.3333",
    ]
    assert second[:3] == ["02", "2020", "1"]


def test_the_input_is_never_overwritten(run, write, saved):
    assert "also an input" in run("score", saved, write("in.csv", ROWS), "-o", "in.csv", status=1).stderr


def test_one_text_is_explained_without_its_control_codes(run, saved):
    shown = run("score", saved, "--text", "\x1b]0;x\x07不干净").stdout
    assert "干净" in shown
    assert "\x1b" not in shown
