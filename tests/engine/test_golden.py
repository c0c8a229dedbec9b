"""The default pack's reading of fixed sentences, so that any change to the engine or the pack shows as a diff.

After a change that is meant, write the table again and read its diff:

    UPDATE_GOLDEN=1 pytest tests/engine/test_golden.py
"""

import os
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parent.parent / "fixtures"
GOLDEN = FIXTURES / "golden.tsv"
COLUMNS = ("text", "score", "polarity", "confidence", "score_after_build", "opinions")
# What the labelled sentences lack for each tuned number to show: unlisted words, and piled or denied degree.
UNLABELLED = [
    "这件事我怎么也想不通",
    "他就是输不起",
    "祝你们早日康复",
    "半夜被门铃吓一跳",
    "这碗汤喝着齁",
    "整个人都很颓",
    "他们昧着良心做生意",
    "师傅干活拖拉",
    "床单真的非常非常非常干净",
    "浴室不是特别干净",
    "我对早餐并不十分满意",
]


def rows(path):
    header, *lines = (line.split("\t") for line in path.read_text("utf-8").splitlines() if not line.startswith("# "))
    return [dict(zip(header, line, strict=True)) for line in lines]


LABELLED = rows(FIXTURES / "sentences.tsv")


def reading(text, general, hotel):
    result = general.score(text)
    opinions = " | ".join(f"{m.phrase} {m.value:+.3f}" for m in result.matches if m.kind == "sentiment")
    confidence, built = general.judge(text).confidence, hotel.score(text).score
    return [text, f"{result.score:.4f}", result.polarity, f"{confidence:.2f}", f"{built:.3f}", opinions or "none"]


def test_every_sentence_reads_as_the_table_says(general, hotel):
    found = [reading(text, general, hotel) for text in (*(row["text"] for row in LABELLED), *UNLABELLED)]
    if os.environ.get("UPDATE_GOLDEN"):
        GOLDEN.write_bytes("".join("\t".join(row) + "\n" for row in (COLUMNS, *found)).encode())
    differing = []
    for now, was in zip((dict(zip(COLUMNS, row, strict=True)) for row in found), rows(GOLDEN), strict=True):
        # A build's vectors differ in their last digits from one machine to the next.
        if abs(float(now["score_after_build"]) - float(was["score_after_build"])) <= 0.01:
            now["score_after_build"] = was["score_after_build"]
        if now != was:
            differing.append("\n".join(f"{sign} {'  '.join(row.values())}" for sign, row in (("-", was), ("+", now))))
    assert not differing, "\n".join([f"{len(differing)} differ.", *differing[:20], __doc__])


def is_right(lexicon, row):
    score, side = lexicon.score(row["text"]).score, int(row["side"])
    return score * side > 0 if side else abs(score) < 0.1


@pytest.mark.parametrize(("name", "floor"), [("general", 0.9), ("hotel", 0.88)])
def test_a_floor_on_accuracy(request, name, floor):
    lexicon = request.getfixturevalue(name)
    assert sum(is_right(lexicon, row) for row in LABELLED) / len(LABELLED) >= floor
