import pytest

import lexc
from lexc.runtime.files.reading.labels import label_polarities


@pytest.mark.parametrize(
    ("negative", "neither", "positive"),
    [
        ("0 0.0", "", "1 1.0 1,0 １"),
        ("-1 −1 －１", "0", "1 +1"),
        ("-0.031", "0", "0.2 1.7"),
        ("0.1", "0.5", "0.9"),
        ("1 2", "0 3", "4 4.5 5"),
        ("1 4", "5 6", "7 10"),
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


def test_named_labels():
    assert label_polarities(["1.0", "2", "3", "開心"], ["2", "开心"], ["1"]) == {"1.0": -1, "2": 1, "3": 0, "開心": 1}
    with pytest.raises(lexc.InputError, match="go together"):
        label_polarities(["1"], ["1"])


def test_a_build_says_how_it_read_the_labels(run, write):
    write("a.csv", "评论,星级\n很干净,5.0\n太吵,1.0\n还行,3.0\n没住,\n")
    assert "positive: 5; as negative: 1" in run("build", "a.csv", "--label-column", "星级").stderr
    write("a.csv", "评论,星级\n很干净,5\n不错,4\n")
    assert "both positive and negative" in run("build", "a.csv", "--label-column", "星级", status=1).stderr
