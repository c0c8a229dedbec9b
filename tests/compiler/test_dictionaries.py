"""Published dictionaries, in the layouts that their authors gave them."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from workbooks import workbook

import lexc
from lexc.compiler.compilation import compile_rules
from lexc.runtime.files.reading.scored import read_list, read_scored_words
from lexc.runtime.model.errors import InputError

SIDES = {"盈利": 1, "回暖": 1, "亏损": -1, "违约": -1}
GOOD, BAD = [["盈利"], ["回暖"]], [["亏损"], ["违约"]]
NOTES = [["金融词表"], [], ["引用时请写明来源。", "第二版"]]
TWO = {"使用说明": NOTES, "公告负面": BAD, "公告正面": GOOD, "论坛负面": [["套牢"]], "论坛正面": [["起飞"]]}
COUNTED = "中文负面评价词语\t5\r\n\r\n简陋 \r\n让 ... 扫兴 \r\n又脏、又乱 \r\n挑 毛病 \r\n敷衍 \r\n"


@pytest.fixture
def compiled(write):
    return lambda rules: compile_rules(write("my.rules", rules + "\n"))


@pytest.fixture
def scores(compiled):
    def scores(rules):
        compilation = compiled(rules)
        assert list(map(str, compilation.diagnostics)) == []
        return {word: listing.score for word, listing in compilation.program.words.items()}

    return scores


@pytest.fixture
def refusal(compiled):
    def refusal(rules):
        (problem,) = compiled(rules).diagnostics
        assert problem.severity == "error"
        return str(problem)

    return refusal


@pytest.mark.parametrize(
    "sheets",
    [
        {
            "说明": NOTES,
            "negative": [["Negative Word"], ["亏损\n"], ["违约\n"]],
            "positive": [["Positive Word"], *GOOD],
        },
        {"Sheet1": [["负面词"], *BAD], "Sheet2": [["正面词"], *GOOD]},
        {"積極詞彙": GOOD, "消極詞彙": BAD, "ReadMe": NOTES},
        {"PositiveWords": [["词语"], *GOOD], "negative_words": [["这是负面的词。"], ["词语"], *BAD]},
        {"pos": [[None, 0], [0, "盈利"], [1, "回暖"]], "neg": [[1, "亏损"], [2, "违约"]]},
        {
            "正面": [["word", "count"], ["盈利", 90], ["回暖", 7]],
            "负面": [["词语", "英文"], ["亏损", "loss"], ["违约", "default"]],
        },
        {"Sheet1": [["某词表"], ["积极", "消极"], ["盈利", "亏损"], ["回暖", None], [None, "违约"]]},
        {"正面": [["盈利", 3], ["回暖", 3]], "负面": [["亏损", 3], ["违约", 3]]},
        {"正面": [["盈利", 2], ["回暖", 2]], "负面": [["亏损", -2], ["违约", -2]]},
        {"词表": [["词语", "极性"], *([word, side] for word, side in SIDES.items())], "备注": NOTES},
    ],
    ids=lambda sheets: " ".join(sheets),
)
def test_a_sheet_or_a_column_for_each_side(scores, sheets):
    workbook(**sheets)
    assert scores('word from "a.xlsx" -> score') == SIDES


def test_sheets_that_share_a_scale_keep_it(scores):
    workbook(**{"正面": [["盈利", 9]], "负面": [["亏损", 3]]})
    assert scores('word from "a.xlsx" -> score 1 to 9') == {"盈利": 1, "亏损": -0.5}


def test_a_first_word_that_names_a_side_is_kept(scores):
    workbook(**{"正面": [["积极"], ["盈利"]], "负面": [["差"], ["亏损"]]})
    assert scores('word from "a.xlsx" -> score') == {"积极": 1, "盈利": 1, "差": -1, "亏损": -1}


def test_a_sheet_with_no_side_is_not_dropped_in_silence(compiled, scores, refusal):
    workbook(**{"Negative": BAD, "Positive": GOOD, "Political": [["方针"]]})
    (warning,) = compiled('word from "a.xlsx" -> score').checked().diagnostics
    assert "Political" in warning.message
    assert scores('word from "a.xlsx" sheet "Negative" from "a.xlsx" sheet "positive" -> score') == SIDES
    assert "-> +0.6" in refusal('word from "a.xlsx" sheet "Political" -> score')
    workbook(**{"正面": GOOD, "不好的": BAD})
    assert "which side 不好的 is on" in refusal('word from "a.xlsx" -> score')


@pytest.mark.parametrize("name", ["a.xlsx", "a.yaml", "a.json"])
def test_two_dictionaries_are_picked_from_and_never_merged(write, scores, refusal, name):
    workbook(**TWO)
    lists = {title: [word for (word,) in rows] for title, rows in TWO.items() if rows is not NOTES}
    write("a.yaml", "Name: 两类\nDictionary:\n" + "".join(f"  {k}: [{', '.join(v)}]\n" for k, v in lists.items()))
    write("a.json", json.dumps(lists, indent=1))
    for result in ("score", "-0.6"):
        assert "公告负面, 公告正面, 论坛负面, 论坛正面." in refusal(f'word from "{name}" -> {result}')
    assert f'from "{name}" sheet "公告"' in refusal(f'word from "{name}" -> score')
    assert scores(f'word from "{name}" sheet "公告" -> score') == SIDES
    assert scores(f'word from "{name}" sheet "公告正面" -> +0.6') == {"盈利": 0.6, "回暖": 0.6}
    assert scores(f'word from "{name}" sheet "論壇負面" -> score') == {"套牢": -1}
    assert "no sheet called 公告中性" in refusal(f'word from "{name}" sheet "公告中性" -> score')


@pytest.mark.parametrize(
    "sheets",
    [
        {"2019": [["盈利", 1], ["亏损", -1]], "2020": [["盈利", 0.5], ["亏损", -0.5]]},
        {"Sheet1": [["正面词"], *GOOD], "Sheet2": [["负面词"], *BAD], "Sheet3": [["负面词"], ["套牢"]]},
        {"公告": [["正面", "负面"], ["盈利", "亏损"]], "论坛": [["正面", "负面"], ["起飞", "套牢"]]},
        {"formal-pos": GOOD, "informal-neg": BAD},
    ],
    ids=lambda sheets: " ".join(sheets),
)
def test_other_pairs_of_dictionaries(refusal, sheets):
    workbook(**sheets)
    assert "more than one dictionary" in refusal('word from "a.xlsx" -> score')


def test_a_fault_in_one_sheet_spares_the_others(scores, refusal):
    workbook(**{"甲": [["word", "score"], ["盈利", "高"]], "乙": [["word", "score"], ["亏损", -1]]})
    assert scores('word from "a.xlsx" sheet "乙" -> score') == {"亏损": -1}
    assert "sheet 甲, line 2: 高 is not a score" in refusal('word from "a.xlsx" sheet "甲" -> score')


def test_an_imported_word_is_traced_to_its_sheet_and_row(write):
    workbook(**TWO)
    lexicon = lexc.build(rules=write("my.rules", 'word from "a.xlsx" sheet "公告" -> score'))
    assert lexicon["违约"].evidence[0].place == "a.xlsx[公告负面]:2"


def test_sheet_is_still_a_word_and_a_name(write, compiled, refusal):
    write("a.txt", "被套\n")
    rules = 'list sheet = from "a.txt" sheet 床单\nword sheet "bed linen" -> 0.3\nrule r: sheet "好" -> 0.3'
    program = compiled(rules).checked().program
    assert set(program.words) == {"sheet", "bed linen"}
    assert {"被套": 1, "sheet": 1, "床单": 1} in program.lists.values()
    assert "has no sheets" in refusal('word from "a.txt" sheet "一" -> 0.3')


@pytest.mark.parametrize(("result", "score"), [("-0.6", -0.6), ("score", -1)])
def test_a_counted_list_keeps_each_line_whole(write, scores, result, score):
    write("a.txt", COUNTED.encode("gbk"))
    entries = ["简陋", "让 ... 扫兴", "又脏、又乱", "挑 毛病", "敷衍"]
    assert scores(f'word from "a.txt" -> {result}') == dict.fromkeys(entries, score)


def test_counted_lists_joined_end_to_end_keep_their_sides(write, scores):
    write("a.txt", "正面评价词语\t2\n\n盈利\n回暖\n负面评价词语\t2\n\n亏损\n违约\n")
    assert scores('word from "a.txt" -> score') == SIDES


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "简陋\n让 ... 扫兴\n敷衍\n"),
        ("a.txt", "word\n简陋\n让 ... 扫兴\n敷衍\n"),
        ("a.txt", '程度级别词语\t3\n\n1. "甲"\t2\n简陋\n让 ... 扫兴\n\n2. "乙"\t1\n敷衍\n'),
        ("a.csv", '"","x"\n"1","简陋"\n"2","让 ... 扫兴"\n"3","敷衍"\n'),
        ("a.csv", "词语,词频\n简陋,3\n让 ... 扫兴,1\n敷衍,8\n"),
        ("a.json", '["简陋", "让 ... 扫兴", "敷衍"]'),
    ],
)
def test_other_lists_of_an_entry_a_line(write, scores, name, content):
    write(name, content)
    assert list(scores(f'word from "{name}" -> -0.6')) == ["简陋", "让 ... 扫兴", "敷衍"]


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.dic"])
@pytest.mark.parametrize(
    ("content", "members"),
    [
        ("好 棒、赞\n妙,优；佳 # 注\n", dict.fromkeys("好棒赞妙优佳", 1)),
        ("棒 好\n赞 满意\n", dict.fromkeys(["棒", "好", "赞", "满意"], 1)),
        ("非常 2\n很\n挺\n", {"非常": 2, "很": 1, "挺": 1}),
        ("#注\n好,差\n棒:0.5 赞\n", {"好": 1, "差": 1, "棒": 0.5, "赞": 1}),
    ],
)
def test_a_list_may_still_have_several_words_on_a_line(write, compiled, name, content, members):
    write(name, content)
    assert compiled(f'list degree = from "{name}"').checked().program.members("degree") == members


def test_lists_that_overlap_still_import_and_can_be_corrected(write, compiled):
    write("good.txt", "盈利\n激进\n")
    write("bad.txt", "亏损\n激进\n")
    compilation = compiled('word from "good.txt" -> +0.6\nword from "bad.txt" -> -0.6\nword 亏损 -> +0.1').checked()
    assert [(problem.code, problem.span.line) for problem in compilation.diagnostics] == [("both-sides", 2)]
    assert [compilation.program.words[word].score for word in ("盈利", "激进", "亏损")] == [0.6, -0.6, 0.1]


def test_a_rare_line_of_several_words_is_pointed_out(write, compiled):
    write("a.txt", "\n".join([*"甲乙丙丁戊己庚辛壬癸", "挑 毛病"]))
    (warning,) = compiled('word from "a.txt" -> -0.6').diagnostics
    assert (warning.code, warning.span.line) == ("split-line", 11)


def test_a_saying_that_is_too_long_does_not_stop_a_published_list(write, compiled):
    write("a.txt", "负面评价词语\t2\n\n简陋\n" + "长" * 40)
    compilation = compiled('word from "a.txt" -> -0.6').checked()
    assert (list(compilation.program.words), len(compilation.diagnostics)) == (["简陋"], 1)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "/*\n* 词表，第 2 版\n* 词语 1\n*/\n\n盈利\t1\r\n回暖\t1\r\n亏损\t-1\r\n违约\t-1\r\n"),
        ("a.tsv", "/* 词表 */\n盈利\t1\n回暖\t1\n亏损\t-1\n违约\t-1\n"),
        ("a.txt", "#词表\n// 第二版\n盈利 1\n回暖 1\n# 2020\n亏损 -1\n违约 -1\n"),
        ("a.csv", "盈利,positive\n回暖,positive\n亏损,negative\n违约,negative\n"),
        ("a.csv", "1,盈利\n1,回暖\n-1,亏损\n-1,违约\n"),
        ("a.csv", ",0,1\n0,盈利,1\n1,回暖,1\n2,亏损,-1\n3,违约,-1\n"),
        ("a.csv", "某词表\n条目,高低\n盈利,1\n回暖,1\n\n亏损,-1\n违约,-1\n"),
        ("a.csv", "positive,negative\n盈利,亏损\n回暖,违约\n"),
        ("a.json", json.dumps(SIDES)),
        ("a.txt", json.dumps(SIDES, indent=2)),
        ("a.json", json.dumps(list(SIDES.items()))),
        ("a.json", json.dumps([{"word": word, "score": side} for word, side in SIDES.items()])),
        ("a.json", json.dumps({word: {"score": side, "count": 9} for word, side in SIDES.items()})),
        ("a.json", json.dumps({"pos": ["盈利", "回暖"], "neg": ["亏损", "违约"]})),
        ("a.yaml", "盈利: 1\n回暖: 正面\n亏损: -1\n违约: -1\n"),
        ("a.dic", "%\n1\tpositive\n2\tnegative\n%\n盈利\t1\n回暖\t1\n亏损\t2\n违约\t2\n"),
    ],
)
def test_scored_layouts(write, scores, name, content):
    write(name, content)
    assert scores(f'word from "{name}" -> score') == SIDES


def test_a_gap_inside_an_entry_shows_that_a_line_is_one_entry(write, scores):
    write("a.txt", "简陋\n让..扫兴\n挑 毛病\n")
    assert list(scores('word from "a.txt" -> -0.6')) == ["简陋", "让..扫兴", "挑 毛病"]


@pytest.mark.parametrize("separator", " \t,")
def test_punctuation_is_a_word_like_any_other(write, scores, separator):
    words = ["盈利", ";;", "注：", ":-(", "#", '"', "/*", "*/", "好,", "2012", "%", "ab*", "word", "{", "'=", "a b"]
    write("a.txt", "".join(f"{word}{separator}-0.5\n" for word in words) + "\u3000 0.1\n")
    assert scores('word from "a.txt" -> score') == dict.fromkeys(words, -0.5)


def test_a_file_with_scores_is_not_given_one_score(write, refusal):
    write("a.txt", "盈利 1.5\n亏损 -2\n违约 -3\n")
    write("a.csv", "盈利,正面\n亏损,负面\n")
    for name in ("a.txt", "a.csv"):
        assert "write `score`" in refusal(f'word from "{name}" -> -0.6')


@pytest.mark.parametrize("result", ["score", "-0.6"])
@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.dic", "%\n1\tfeeling\n\t2\tfear\n%\n害怕\t1\t2\n", "categories (feeling, fear)"),
        ("a.txt", "1\twork\n%\n加班\t1\n", "categories (work)"),
        ("a.dic", "%\n1\tnegative\n%\n害怕*\t1\n", "line 4: 害怕* has a wildcard"),
        ("a.yaml", "negative: [亏损, fail*]\n", "fail* has a wildcard"),
        ("a.txt", "负面词\n害怕*\n", "wildcard"),
    ],
)
def test_categories_and_wildcards_are_refused(write, refusal, name, content, message, result):
    write(name, content)
    assert message in refusal(f'word from "{name}" -> {result}')


def test_eval_and_learn_read_the_same_files(run, write, general):
    general.save("general.json")
    workbook(**TWO)
    write("bad.txt", COUNTED)
    assert "--sheet" in run("eval", "general.json", "a.xlsx", status=1).stderr
    assert "4 words" in run("eval", "general.json", "a.xlsx", "--sheet", "公告").stdout
    assert "2 words" in run("eval", "general.json", "a.xlsx", "--sheet", "论坛正面", "--sheet", "论坛负面").stdout
    lists = ("--positive", "a.xlsx", "--sheet", "公告", "--negative", "bad.txt")
    assert "7 words" in run("eval", "general.json", *lists).stdout
    write("good.txt", "盈利\n简陋\n")
    result = run("eval", "general.json", "--positive", "good.txt", "--negative", "bad.txt")
    assert "5 words" in result.stdout and "two sides, such as 简陋" in result.stderr
    assert "From 7 words" in run("learn", "morphemes", *lists, "-o", "learned").stderr


@given(
    st.lists(
        st.sampled_from([*'好词1-.,:\t \n\n"#%{}[]*', "word", "正面", "neg", "/*", "*/", "负面词语"]), max_size=25
    ),
    st.sampled_from([".txt", ".csv", ".tsv", ".json", ".dic"]),
)
def test_any_text_gives_words_or_a_clear_error(tmp_path_factory, pieces, extension):
    path = Path(tmp_path_factory.getbasetemp() / f"any-dictionary{extension}")
    path.write_text("".join(pieces), "utf-8")
    for read in (read_scored_words, lambda path: read_list(path).words):
        try:
            rows = read(path)
        except InputError as error:
            assert path.name in str(error)
        else:
            assert all(row.word and row.line >= 1 for row in rows)
