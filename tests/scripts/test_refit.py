import importlib
import shutil
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexc.compiler.sources import PACKS
from lexc.runtime.model.errors import InputError
from lexc.workbench.evaluation import Outcome, balanced_accuracy, side_figures

with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(Path(__file__).resolve().parents[2] / "scripts")
    refit, figures, packs, search = map(
        importlib.import_module, ("refit", "refitting.figures", "refitting.pack", "refitting.search")
    )

THINGS = "房间 早餐 走廊 电梯 大堂 床单 浴室 前台 餐厅 花园".split()
PRAISE, BLAME = "干净 漂亮 不错 舒服 整洁".split(), "脏 糟糕 破旧 难看 简陋".split()


@pytest.fixture(scope="module")
def pack():
    return packs.Pack()


@pytest.fixture(autouse=True)
def compiled_once(pack, monkeypatch):
    monkeypatch.setattr(refit, "Pack", lambda: pack)


@pytest.fixture
def values(pack):
    return {name: number.value for name, number in pack.numbers.items()}


@pytest.fixture
def data(write):
    rows = [
        f"{label}\t{thing}很{word}"
        for label, words in ((1, PRAISE), (0, BLAME))
        for thing, word in product(THINGS, words)
    ]
    write("data/corpora/inn.build.tsv", "\n".join(["label\ttext", *rows]))
    write("data/ratings/few.tsv", "label\ttext\n8\t非常满意\n6.5\t还不错\n5\t今天星期三\n2\t太糟糕了")
    # To open either of these is an error.
    Path("data/corpora/inn.test.tsv").mkdir()
    Path("data/gold/polarity.tsv").mkdir(parents=True)
    return "data"


@pytest.fixture
def copied(tmp_path):
    return shutil.copytree(PACKS, tmp_path / "packs", ignore=shutil.ignore_patterns("*.tsv", "*.txt", "*.json"))


def changed_lines(copied):
    return [
        (old, new)
        for path in sorted(copied.rglob("*.rules"))
        for old, new in zip(
            (PACKS / path.relative_to(copied)).read_bytes().split(b"\n"), path.read_bytes().split(b"\n"), strict=True
        )
        if old != new
    ]


def items_won(won, lost=0):
    """A figure on 1,000 items, of which a change wins some and loses some."""
    return {"share": figures.mean(np.r_[np.ones(won), -np.ones(lost), np.zeros(1000 - won - lost)])}


@pytest.mark.parametrize("dry", [False, True])
def test_a_clear_gain_changes_one_line(data, copied, values, monkeypatch, capsys, dry):
    wanted = search.steps(values["damping"], refit.GROUPS["text"].ratios, False)[1][0]
    monkeypatch.setattr(refit, "reading_texts", lambda *_: lambda p: items_won(100 * (p.tuned.damping == wanted)))
    refit.main([data, "--only", "damping", "--rounds", "1", *["--dry-run"] * dry], copied)
    line = f"set damping = {wanted:g}"
    assert line in capsys.readouterr().out
    assert [new.decode().strip() for _, new in changed_lines(copied)] == ([] if dry else [line])


@pytest.mark.parametrize(
    ("name", "figure"), [("damping", "ratings"), ("rule_charge", "side F1"), ("vector_window", "with labels")]
)
def test_each_group_runs_on_its_own_figures(data, copied, capsys, monkeypatch, name, figure):
    monkeypatch.setattr(refit, "GROUPS", {key: group._replace(ratios=(1.1,)) for key, group in refit.GROUPS.items()})
    refit.main([data, "--only", name, "--sample", "100"], copied)
    said = capsys.readouterr().out
    assert f"{figure} " in said and "Changed 0 of 1" in said
    assert ("fitted on these very words" in said) == (name == "rule_charge")
    assert not changed_lines(copied)


def test_the_order_of_the_texts_makes_no_difference(data, pack, write):
    before = refit.reading_texts(Path(data), 30)(pack.as_written)
    header, *rows = Path("data/corpora/inn.build.tsv").read_text("utf-8").splitlines()
    write("data/corpora/inn.build.tsv", "\n".join([header, *reversed(rows)]))
    np.testing.assert_equal(refit.reading_texts(Path(data), 30)(pack.as_written), before)


def test_held_out_words_are_weighed_and_not_looked_up(pack, values):
    measure = refit.weighing_words(pack.as_written, 200)
    never_sentiment = pack.program(values | dict.fromkeys(("charge_of_two", "charge_of_longer"), -1000))
    assert measure(never_sentiment)["side F1"][0] < measure(pack.as_written)["side F1"][0] - 0.2


@pytest.mark.parametrize(("won", "lost", "clear"), [(40, 0, True), (3, 0, False), (110, 90, False), (0, 40, False)])
def test_a_gain_must_beat_its_noise(won, lost, clear):
    gain = figures.gain_and_noise(items_won(0)["share"], items_won(won, lost)["share"])
    assert search.Trial(1, *gain).is_clear == clear


def test_a_step_that_breaks_an_example_is_not_taken(pack, values):
    trials = [search.Trial(0.001, 1, 0), search.Trial(values["negated_praise"], 0.5, 0)]
    assert search.Search(pack, None, ()).choice(pack.numbers["negated_praise"], trials, values) == trials[1]


def test_a_trial_reaches_the_rules_and_keeps_the_bounds(pack, values):
    assert pack.program(values) == pack.as_written
    assert pack.program(values | {"negated_praise": -0.123}).sentence_rules != pack.as_written.sentence_rules
    assert pack.program(values | {"sure_unlisted": 1.2}) is None
    assert pack.program(values | {"negated_praise": -1e6}) is None


def test_every_set_line_is_found_and_can_be_rewritten(pack, copied):
    for number in pack.numbers.values():
        packs.rewrite(copied, number, -0.00002)
    assert sorted(new.split()[1:4] for _, new in changed_lines(copied)) == [
        [name.encode(), b"=", b"-0.00002"] for name in sorted(pack.numbers)
    ]
    assert {number.file.split("/")[0] for number in pack.numbers.values()} == {"core", "zh"}
    assert refit._GROUP_OF_NAME.keys() <= pack.numbers.keys()
    assert refit._GROUP_OF_FILE.keys() <= {number.file for number in pack.numbers.values()}
    assert {refit.group_of(number) for number in pack.numbers.values()} == {*refit.GROUPS, ""}


@given(st.integers(-3000, 3000), st.booleans())
def test_steps_keep_the_sign(size, is_whole):
    value = size if is_whole else size / 100
    smaller, larger = search.steps(value, (1.25, 2), is_whole)
    assert all(0 < step / value < 1 for step in smaller) and all(step / value > 1 for step in larger)
    assert bool(larger) == bool(value)
    assert not is_whole or all(step == int(step) for step in smaller + larger)


@given(st.lists(st.tuples(st.sampled_from([1, -1]), st.sampled_from([0.5, 0, -0.2])), min_size=1, max_size=9))
def test_the_figures_are_those_of_eval(pairs):
    outcomes, (sides, scores) = [Outcome("", *pair) for pair in pairs], np.array(pairs).T
    assert figures.balanced_accuracy(scores, sides)[0] == pytest.approx(balanced_accuracy(outcomes))
    assert figures.f1(scores > 0, sides > 0)[0] == pytest.approx(side_figures(outcomes, 1).f1)


def test_mistakes_are_named(data, copied, write, capsys):
    with pytest.raises(SystemExit):
        refit.main([data, "--only", "dampng"], copied)
    assert "damping" in capsys.readouterr().err
    with pytest.raises(InputError, match="has no corpora"):
        refit.main(["elsewhere"], copied)
    write("data/ratings/few.tsv", "label\ttext\nhigh\t非常满意")
    with pytest.raises(InputError, match="must hold numbers"):
        refit.main([data], copied)
