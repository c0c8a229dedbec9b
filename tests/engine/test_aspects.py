import pytest

import lexc

RULES = """import zh
aspect 住房 = 房间 床
aspect 应用 = app
aspect 住房 += 病床:0
aspect 服务 -= 服务员
"""


def aspects(lexicon, text):
    return [opinion.aspect for opinion in lexicon.opinions(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("前台很热情，早餐很差", ["服务", "餐饮"]),
        ("前臺很熱情，早餐很差", ["服务", "餐饮"]),
        ("太贵了", ["价格"]),
        ("房间很贵", ["价格"]),
        ("房间很旧", ["房间"]),
        ("酒店很旧", ["设施"]),
        ("房间隔音很差", ["隔音"]),
        ("早餐质量很差", ["餐饮"]),
        ("前台小妹很差劲", ["服务"]),
        ("服务周到", ["服务"]),
        ("位置不错，很宽敞", ["位置", "房间"]),
        ("房间不错，也很舒服", ["房间", "房间"]),
        ("房间不错，我们后来到处都玩得很开心", ["房间", ""]),
        ("小说很精彩", [""]),
        ("早餐很差 酒店回復 2020-01-02：我們的服務很好。追評：房間很差", ["餐饮", "", "房间"]),
        ("早餐很差。商家回复：我们的服务很好", ["餐饮", ""]),
        ("去问了，酒店回复：只剩一间。早餐很差", ["餐饮"]),
    ],
)
def test_an_opinion_goes_with_its_target_or_implies_an_aspect(hotel, text, expected):
    assert aspects(hotel, text) == expected


def test_a_build_keeps_the_field_of_its_corpus(hotel):
    assert {aspect.field for aspect in hotel.program.aspects} == {"", "hotels"}
    assert "Took the starting aspects for hotels." in hotel.provenance["notes"]
    assert aspects(hotel, "太慢了") == [""]


def test_with_no_corpus_each_text_chooses_its_field(general):
    assert aspects(general, "屏幕很好，电池很好，速度很快") == ["屏幕", "电池", "性能"]
    assert aspects(general, "骑手很好，米饭很好，速度很快") == ["配送", "菜品", "配送"]


def test_the_users_own_groups_win(tmp_path):
    (tmp_path / "my.rules").write_text(RULES, "utf-8")
    lexicon = lexc.build(rules=tmp_path / "my.rules", words=["好"])
    assert aspects(lexicon, "房间很贵。水床很好。App很好。Apple很好") == ["住房", "住房", "应用", ""]
    assert aspects(lexicon, "病床很差。服务员很差。服务很差") == ["", "", "服务"]


def test_a_traditional_lexicon_names_its_aspects_so():
    assert aspects(lexc.build(words=["貴"], script="traditional"), "太貴了") == ["價格"]
