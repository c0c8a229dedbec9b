import pytest

import lexc
from lexc.runtime.building.corpus.merging import count_corpus
from lexc.runtime.building.labels import read_labels
from lexc.runtime.files.reading.documents import Document
from lexc.runtime.files.reading.labels import label_polarities
from lexc.runtime.model.method import DEFAULT
from lexc.runtime.model.progress import silent
from lexc.runtime.shards.workers import Workers


@pytest.mark.parametrize(
    ("negative", "neither", "positive"),
    [
        ("0 0.0", "", "1 1.0 1,0 １"),
        ("-1 −1 －１", "0", "1 +1"),
        ("-0.031", "0", "0.2 1.7"),
        ("0.1", "0.5", "0.9"),
        ("1 2", "0 3", "4 4.5 5"),
        ("1 4", "5 6", "7 10"),
        ("1 2 3 4", "5 6", "7 8 9"),
        ("1 2 3 4", "", "7 8 9 10"),
        ("2 4", "6", "8 10"),
        ("1 4", "", "10"),
        ("1", "0", "5"),
        ("0.5 1 2.5", "0 3.5", "4.5 5"),
        ("-2 -1", "0", "1 2"),
        ("-1 -0.5", "0", "0.2 0.5 0.7 0.9 1"),
        ("5 33", "50", "70 99"),
        ("10 20", "30", "40 50"),
        ("20 40", "60", "80 100"),
        ("1星 二星 ★★☆☆☆", "3分", "五颗星 ★★★★☆"),
        ("差評 NEG False", "中评 n/a NaN #DIV/0! \\N", "好评 Positive TRUE"),
    ],
)
def test_scales(negative, neither, positive):
    expected = {
        label: side for side, labels in enumerate((negative, neither, positive), -1) for label in labels.split()
    }
    assert label_polarities(expected) == expected


@pytest.mark.parametrize(
    "labels",
    [
        "1 2",
        "0 1 2",
        "1 2 3",
        "1 2 3 4",
        "0 1 2 3 4",
        "1 2 3 4 5 6 7",
        "-1 1 2 3 4 5",
        "-2 -1 0 1",
        "1 500",
        "开心 愤怒",
        "inf",
    ],
)
def test_labels_that_could_mean_several_things_are_not_guessed(labels):
    with pytest.raises(lexc.InputError, match="--positive-label"):
        label_polarities(labels.split())


@pytest.mark.parametrize(
    ("scale", "odd"),
    [
        ("1 2 3 4 5", "99"),
        ("1 2 3 4 5", "9"),
        ("1 2 3 4 5", "10"),
        ("1 2 3 4 5", "8 9"),
        ("1 2 3 4 5", "999"),
        ("1 5", "98 99"),
        ("1 4 5", "9"),
        ("0 1", "9"),
        ("1 2 3 4 5 6 7", "9"),
        ("1 3 7 8 10", "99"),
        ("10 20 30 40 50", "99"),
        ("-1 0 1", "9"),
        ("0.5 1 2.5 4 4.5 5", "-1"),
        ("1.5 4.5", "-1"),
        ("1 2 3 4 5", "-9 -8"),
        ("0 0.2 0.7 1", "-1"),
        (" ".join(map(str, range(0, 101, 5))), "-1"),
    ],
)
def test_a_value_off_the_scale_is_named(scale, odd):
    with pytest.raises(lexc.InputError, match=f"labels? {odd.replace(' ', ' and ')} do.* to {scale.split()[-1]}\\."):
        label_polarities(f"{scale} {odd}".split())


@pytest.mark.parametrize(
    ("copies", "side"), [("4,5", 1), ("2,1,1.0", -1), (",5", 1), ("NA,2", -1), ("3,5", 1), ("1,5", 0), ("5,4,2", 0)]
)
def test_copies_of_a_text_disagree_only_on_opposite_sides(copies, side):
    documents = [
        Document("好", "5"),
        Document("差", "1"),
        *(Document("房间 干净", label, True) for label in copies.split(",")),
    ]
    for order in (documents, documents[::-1]):
        corpus = count_corpus(order, (), Workers(), silent)
        assert read_labels(corpus, DEFAULT, (), ()).sides[corpus.lengths == 2].tolist() == [side]


def test_eval_says_how_it_read_the_labels(run, write, general):
    general.save("general.json")
    command = ("eval", "general.json", "a.csv", "--label-column", "分")
    write("a.csv", "评论,分\n很干净,10\n不错,8\n太吵,2\n还行,5\n没住,\n")
    assert "Labels read as positive: 8 10; as negative: 2; as neither: 5\n" in run(*command).stderr
    write("a.csv", "评论,分\n很干净,5\n不错,4\n太吵,1\n没住,99\n")
    assert "the label 99 does not fit" in run(*command, status=1).stderr
    assert "as neither: 4 99" in run(*command, "--positive-label", "5", "--negative-label", "1").stderr


def test_named_labels():
    assert label_polarities(["1.0", "2", "3", "開心"], ["2", "开心"], ["1"]) == {"1.0": -1, "2": 1, "3": 0, "開心": 1}
    with pytest.raises(lexc.InputError, match="go together"):
        label_polarities(["1"], ["1"])


def test_a_build_says_how_it_read_the_labels(run, write):
    write("a.csv", "评论,星级\n很干净,5.0\n太吵,1.0\n还行,3.0\n没住,\n")
    assert "positive: 5; as negative: 1" in run("build", "a.csv", "--label-column", "星级").stderr
    write("a.csv", "评论,星级\n很干净,5\n不错,4\n")
    assert "both positive and negative" in run("build", "a.csv", "--label-column", "星级", status=1).stderr
