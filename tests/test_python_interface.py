"""Whatever a program hands to lexc is used as it was meant, or refused with a reason."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import lexc

TEXTS = ["房间很干净", "隔音太差", "早餐不错", "前台态度恶劣"]
STARS = [5, 1, 4, 2]
WORDS = ["干净", "开幕"]
FRAME = pd.DataFrame({"评论": TEXTS, "星级": STARS})

COLUMNS = {
    "tuple": tuple,
    "generator": lambda cells: (cell for cell in cells),
    "array": np.array,
    "array of one column": lambda cells: np.array(cells).reshape(-1, 1),
    "rows of a cursor": lambda cells: [(cell,) for cell in cells],
    "values of a dictionary": lambda cells: dict(enumerate(cells)).values(),
    "series": lambda cells: pd.Series(cells, index=["columns", *range(1, len(cells))]),
    "categories": lambda cells: pd.Series(cells, dtype="category"),
    "frame of one column": lambda cells: pd.DataFrame({"标题": cells}),
}
NOT_COLUMNS = {
    "frame": (FRAME, "评论, 星级"),
    "array of two columns": (FRAME.to_numpy(), "row of 2"),
    "pairs": (list(zip(TEXTS, STARS, strict=True)), "row of 2"),
    "records": (FRAME.to_dict("records"), "dict"),
    "dictionary of lists": (FRAME.to_dict("list"), "dictionary"),
    "dictionary of texts": (dict(enumerate(TEXTS)), "dictionary"),
    "bytes": ("干净".encode(), "bytes"),
    "list of bytes": ([text.encode() for text in TEXTS], "Decode"),
    "objects": ([object()] * 4, "object"),
}


@pytest.fixture
def build(write):
    rules = write("my.rules", "word 干净 不错 ~> 0.6\nword 差 恶劣 ~> -0.6\n")
    return lambda *texts, **settings: lexc.build(*texts, rules=rules, min_count=1, embedding="none", **settings)


@pytest.mark.parametrize("make", COLUMNS.values(), ids=COLUMNS)
def test_any_column_does_as_a_list_does(build, general, make):
    assert build(make(TEXTS), labels=make(STARS)).compiled == build(TEXTS, labels=STARS).compiled
    assert set(build(words=make(WORDS))) == set(WORDS)
    assert general.score_many(make(TEXTS)) == general.score_many(TEXTS)
    assert lexc.morph(make(WORDS)) == lexc.morph(WORDS)


@pytest.mark.parametrize("value, reason", NOT_COLUMNS.values(), ids=NOT_COLUMNS)
def test_what_is_not_one_column_is_refused(build, general, value, reason):
    calls = (build, lambda v: build(words=v), lambda v: build(TEXTS, labels=v), general.score_many, lexc.morph)
    for call in calls:
        with pytest.raises(lexc.InputError, match=reason):
            call(value)


def test_a_frame_takes_the_settings_of_a_file(build):
    expected = build(TEXTS, labels=STARS)
    assert build(FRAME, text_column="评论", label_column="星级") == expected
    assert build(pd.DataFrame(FRAME.to_numpy()), text_column=0, label_column=1) == expected
    with pytest.raises(lexc.InputError, match=r"label_column.*评论, 星级"):
        build(FRAME, text_column="评论", label_column="stars")


@pytest.mark.parametrize("labels", ["1010", {1, 2, 4, 5}, STARS[:3], 5])
def test_labels_that_do_not_pair_with_the_texts_are_refused(build, labels):
    with pytest.raises(lexc.InputError, match="labels"):
        build(TEXTS, labels=labels)


@pytest.mark.parametrize("make", [list, *COLUMNS.values()], ids=["list", *COLUMNS])
def test_names_of_files_and_folders_are_read(build, write, make):
    write("a.csv", "\n".join(["text", *TEXTS[:2]]))
    write("更多/b.txt", TEXTS[2])
    assert build(make(["a.csv", "更多"])).provenance["counts"]["texts"] == 3


@pytest.mark.parametrize(
    "names", [["a.csv", "lost.csv"], ["lost.csv", "a.csv"], ["lost.csv"], ["lost", Path("a.csv")], ["more", "lost"]]
)
def test_a_missing_file_is_named(build, write, names):
    write("a.csv", "\n".join(["text", *TEXTS]))
    write("more/b.txt", TEXTS[2])
    with pytest.raises(lexc.InputError, match="lost"):
        build(names)


def test_a_text_that_resembles_a_path_is_a_text(build):
    assert build(["详见附件.pdf", "..", "好" * 5000, "a\0b", *TEXTS])["干净"].frequency == 1


def test_names_of_files_are_never_taken_for_texts_or_words(build, general, write):
    write("a.txt", "干净")
    for call in (general.score_many, lexc.morph, lambda names: build(words=names)):
        with pytest.raises(lexc.InputError, match=r"a\.txt"):
            call(["a.txt"])
    with pytest.raises(lexc.InputError, match="once"):
        build(TEXTS, corpus="a.txt")


def test_the_words_of_a_lexicon_or_of_a_dictionary_of_scores(build):
    listed = build(words=dict.fromkeys(WORDS, 0.5))
    assert set(build(words=listed)) == set(listed) == set(WORDS)


@pytest.mark.parametrize(
    "value", [FRAME["评论"], FRAME, np.array(TEXTS), TEXTS, iter(TEXTS), b"ok", Path("a.txt"), len]
)
def test_many_are_not_taken_for_one(general, value):
    for call in (general.score, general.judge, general.explain):
        with pytest.raises(lexc.InputError):
            call(value)


@pytest.mark.parametrize("missing", [None, float("nan"), np.float32("nan"), pd.NA, pd.NaT])
def test_a_missing_value_is_an_empty_text_and_no_word(general, missing):
    assert general.score(missing).tokens == 0
    assert general.score_many([missing]) == general.score_many([""])
    for call in (general.judge, general.explain, lexc.morph):
        with pytest.raises(lexc.InputError, match="expected a word"):
            call(missing)


def test_a_number_in_a_cell_is_its_digits(general):
    assert general.judge(np.int64(666)) == general.judge("666")
    assert general.score(666).score == general.score("666").score
