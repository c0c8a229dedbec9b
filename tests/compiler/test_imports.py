import gzip
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexc
from lexc.compiler.compilation import compile_rules
from lexc.runtime.files.compiled import Compiled, Provenance
from lexc.runtime.files.reading.scored import read_scored_words
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.lexicon.outputs import export
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.errors import InputError

DUTIR = [
    ["词语", "词性种类", "词义数", "词义序号", "情感分类", "强度", "极性", "辅助情感分类", "强度", "极性"],
    ["靠谱", "adj", 1, 1, "PH", 9, 1, "NN", 3, 2],
    ["坑人", "verb", 1, 1, "NN", 3, 2, None, None, None],
    ["心慌", "adj", 1, 1, "NI", 5, 0, None, None, None],
    ["精明", "adj", 1, 1, "PH", 5, 3, None, None, None],
]


def scores(path):
    return {row.word: row.score for row in read_scored_words(Path(path))}


def imported(write, statement):
    compilation = compile_rules(write("my.rules", statement + "\n"), None)
    return compilation, [diagnostic.code for diagnostic in compilation.diagnostics]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "word,score\n干净,1\n失望,-1\n"),
        ("a.csv", "\ufeff词语,分值\r\n 乾淨 ,１\r\n失望,－1\r\n"),
        ("a.csv", "干净,1\n失望,-1\n"),
        ("a.csv", "干净,褒义\n失望,贬义\n"),
        ("a.csv", "词语,极性\n干净,正面\n失望,负面\n桌子,NA\n椅子,\n".encode("gb18030")),
        ("a.csv", "word;score\n干净;1,0\n失望;-1,0\n"),
        ("a.csv", "id,weight,label,word,score\n1,5,x,干净,1\n2,5,y,失望,-1\n"),
        ("a.csv.gz", gzip.compress("word,score\n干净,1\n失望,-1\n".encode(), mtime=0)),
        ("a.txt", "# mine\n干净 1\n\n失望\t-1\t0.5\t[1, 2]\n"),
        ("a.txt", "word score\n干净：+1\n失望 -1,0\n"),
        ("a.txt", "干净,1\n失望, -1\n"),
        ("a.jsonl", '{"word": "干净", "score": 1}\n{"word": "失望", "score": -1}\n'),
        ("a.json", '{"word": "干净", "score": 1}\n{"word": "失望", "score": -1}\n'),
        ("a.yaml", "Category: [pos, neg]\nDictionary:\n  pos:\n  - 乾淨\n  -\n  neg: [失望]\n  very: [非常]\n"),
        ("a.yaml", "Dictionary:\n  乐: [干净]\n  哀: [失望]\n  惊: [诧异]\n"),
        ("a.yaml", "Dictionary:\n  干净: {arousal: 3, valence: 1}\n  失望:\n    valence: -1\n"),
        ("a.yml", "\ufeffPositive:\r\n  - 干净\r\nNegative:\r\n  service: [失望]\r\n"),
    ],
)
def test_layouts(write, name, content):
    assert scores(write(name, content)) == {"干净": 1, "失望": -1}


def test_a_first_row_with_no_chinese_is_not_lost(write):
    assert scores(write("a.csv", "good,0.5\n失望,-1\n")) == {"good": 0.5, "失望": -1}


def test_weights_and_lines(write):
    path = write("a.tsv", "word\tscore\tweight\n干净\t0.5\t2\n失望\t-1\t0\n")
    assert read_scored_words(path) == [("干净", 0.5, 2, 2), ("失望", -1, 0, 3)]
    assert read_scored_words(write("b.tsv", "word\tweight\n失望\t-2\n")) == [("失望", -2, 1, 2)]


def test_dutir_as_a_workbook_and_as_csv(write):
    workbook = openpyxl.Workbook()
    for row in DUTIR:
        workbook.active.append(row)
    workbook.save("dutir.xlsx")
    write("dutir.csv", "\n".join(", ".join("" if cell is None else str(cell) for cell in row) for row in DUTIR))
    assert scores("dutir.xlsx") == scores("dutir.csv") == {"靠谱": 1, "坑人": pytest.approx(-1 / 3)}


def test_yaml_words_stay_text(write):
    path = write("a.yaml", "Dictionary:\n  pos: [yes, 007, 'null']\n  neg: [no, 1e3]\n")
    assert list(scores(path)) == ["yes", "007", "null", "no", "1e3"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "no scored words"),
        ("a.csv", "word,score\n干净,1\n失望,inf\n", "line 3: inf is not a score"),
        ("a.csv", "word,a,b\n干净,1,2\n", "head the column of scores"),
        ("a.csv", "word,score,weight\n干净,1,-1\n", "line 2: a weight"),
        ("a.csv", "词语,情感分类,强度,极性\n干净,PH,强,1\n", "line 2: an intensity"),
        ("a.txt", "干净 1\n失望\n", "line 2: expected a word"),
        ("a.json", '{"format":"lexc-lexicon","version":99}', "too new"),
        ("a.yaml", "", "no scored words"),
        ("a.yaml", "干净\n", "no scored words"),
        ("a.yaml", "a: &a [好, 好]\nb: &b [*a, *a]\npos: *b\n", "line 2: YAML aliases"),
        ("a.yaml", "pos: !!python/object/apply:os.mkdir [ran]\n", "tags"),
        ("a.yaml", "pos: " + "{a: " * 50_000, "nested too deeply"),
        ("a.yaml", "pos:\n  - [哈哈]\n", "line 2: a word that starts with"),
        ("a.yaml", "[哈哈]: {valence: 1}\n", "a key must be a word"),
        ("a.yaml", "pos: [干净\nneg: 'x\n", "not valid YAML"),
        ("a.yaml", "Dictionary:\n  经济: [金融]\n", "sheet 经济, is a plain list"),
        ("a.yaml", "Dictionary:\n  干净: {valence: high}\n", "line 2: the valence of 干净"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files(write, name, content, message):
    with pytest.raises(InputError, match=message):
        read_scored_words(write(name, content))
    assert [path.name for path in Path().iterdir()] == [name]


@pytest.mark.parametrize("name", ["a.json", "a.tsv", "a.csv", "a.xlsx"])
def test_our_own_lexicons_come_back_without_their_cues(write, general, name):
    entries = (
        Entry("干净", 0.6, "sentiment", 1),
        Entry("=_=", -0.3, "sentiment", 1),
        Entry("666", 0.5, "sentiment", 1),
        Entry("退款", -0.4, "cue", 1),
        Entry("桌子", 0.1, "neutral", 1),
    )
    export(Lexicon(Compiled(preset="default", provenance=Provenance(), entries=entries, program=general.program)), name)
    assert scores(name) == {"干净": 0.6, "=_=": -0.3, "666": 0.5, "桌子": 0}


@pytest.mark.parametrize(("name", "figure"), [("cntext-valence.yaml", "score"), ("pysenti.txt", "weight")])
def test_the_general_lexicon_survives_a_round_trip(write, general, name, figure):
    export(general, name, kinds="sentiment")
    exported = (entry for entry in general.values() if entry.kind == "sentiment" and " " not in entry.word)
    assert scores(name) == {entry.word: getattr(entry, figure) for entry in exported}


@pytest.mark.parametrize(
    ("rows", "scale", "expected"),
    [
        ("干净 0.5\n失望 -0.25\n", "", {"干净": 0.5, "失望": -0.25}),
        ("干净 2\n失望 -4\n", "", {"干净": 0.5, "失望": -1}),
        ("干净 7\n失望 1\n桌子 5\n", "1 to 9", {"干净": 0.5, "失望": -1, "桌子": 0}),
        ("干净 1\n失望 2\n", "2 to 1", {"干净": 1, "失望": -1}),
        ("干净 0.4\n乾淨 0.8\n", "-1 to 1", {"干净": 0.6}),
    ],
)
def test_scales(write, rows, scale, expected):
    write("a.txt", rows)
    compilation, codes = imported(write, f'word from "a.txt" -> score {scale}')
    assert not codes
    assert {word: listing.score for word, listing in compilation.program.words.items()} == expected


@pytest.mark.parametrize("scale", ["", "1 to 5", "3 to 3"])
def test_a_scale_is_never_guessed(write, scale):
    write("a.txt", "干净 7\n失望 2\n")
    assert imported(write, f'word from "a.txt" -> score {scale}')[1] == ["unclear-scale"]


def test_words_on_both_sides_are_left_out_with_a_few_warnings(write):
    write("a.txt", "干净 1\n" + "".join(f"{word} 1\n{word} -1\n" for word in "甲乙丙丁戊己庚辛"))
    compilation, codes = imported(write, 'word from "a.txt" -> score')
    assert list(compilation.program.words) == ["干净"]
    assert sorted(codes) == ["both-sides"] * 5 + ["words-left-out"]


def test_an_imported_lexicon_starts_a_new_one(write):
    write("old.yaml", "Dictionary:\n  pos: [桌子]\n  neg: [干净, 椅子]\n")
    write("more.txt", "\ufeff窗户\r\n")
    write("old.rules", 'import zh\nword from "old.yaml" -> score\nword from "more.txt" -> +0.6\n')
    lexicon = lexc.build(rules=write("my.rules", 'import "old.rules"\nword 椅子 -> +0.4\n'))
    assert [lexicon[word].score for word in ("桌子", "干净", "窗户", "椅子")] == [1, -1, 0.6, 0.4]
    assert lexicon["失望"].score < 0


@given(st.text("好a1:-[]{}&*!?,'\"\n #|>%", max_size=40), st.sampled_from(["", "pos: ", "Dictionary:\n  "]))
def test_any_yaml_gives_words_or_a_clear_error(tmp_path_factory, text, start):
    path = tmp_path_factory.getbasetemp() / "any-import.yaml"
    path.write_text(start + text, "utf-8")
    try:
        rows = read_scored_words(path)
    except InputError as error:
        assert path.name in str(error)
    else:
        assert all(row.word and row.line >= 1 for row in rows)


def test_a_part_of_a_pack_is_named_in_a_file_and_not_in_its_place():
    with pytest.raises(lexc.InputError, match=r"Write `import zh\.emotions` in a rule file"):
        lexc.check("zh.emotions")
