"""Files saved by a released lexc open, whole, in every later one. The review sheet's test is beside the review's."""

import json
from pathlib import Path

import msgspec

import lexc

FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "format-1"


def holds(loaded, stored):
    """Whether nothing that the file stores was lost; a later release may add to it."""
    if isinstance(stored, dict):
        return all(key in loaded and holds(loaded[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(loaded) == len(stored) and all(map(holds, loaded, stored))
    return loaded == stored


def check_the_rules(lexicon):
    scores = {word: lexicon.judge(word).score for word in ("拉胯", "=_=", "靠谱", "价格便宜", "不很拉胯", "好像")}
    assert scores == {"拉胯": -0.8, "=_=": -0.8, "靠谱": 0.6, "价格便宜": 0.6, "不很拉胯": 0.4, "好像": 0}
    assert lexicon.judge("停电").type == "vobj"
    assert lexicon.score("没有整洁").score < 0 < lexicon.score("很整洁").score


def test_a_lexicon_of_format_1():
    lexicon = lexc.load(FORMAT_1 / "lexicon.json")
    stored = json.loads((FORMAT_1 / "lexicon.json").read_text("utf-8"))
    assert stored.pop("version") == 1
    assert holds(json.loads(msgspec.json.encode(lexicon.compiled)), stored)
    assert lexicon["干净"].score > 0 < lexicon["干净"].frequency
    check_the_rules(lexicon)


def test_a_rule_file_of_format_1():
    assert lexc.check(FORMAT_1 / "every-statement.rules") == ()
    check_the_rules(lexc.build(rules=FORMAT_1 / "every-statement.rules"))
