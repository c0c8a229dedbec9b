"""The default pack reads reports and company news. The sentences are model-written."""

from itertools import product

import pytest

QUANTITIES = {
    "归母净利润": 1,
    "营业收入": 1,
    "快递揽收额": 1,
    "管理费用": -1,
    "有息负债": -1,
    "研发投入": 0,
    "货币资金": 0,
}
AMOUNTS = ("1,234.56万元", " 1,234.56 万元", "为3.2亿元", "3亿元-4亿元")
CHANGES = {
    "同比增长12.5%": 1,
    "较上年同期增加 12.5 %": 1,
    "同比+8%": 1,
    "按可比口径计算，同比上升3%": 1,
    "同比下降12.5%": -1,
    "比去年同期减少２０％": -1,
    "同比增长-12.5%": -1,
    "同比-8%": -1,
    "同比下降5%，环比下降2%": -1,
}


def sides(lexicon, text):
    return {1 if m.value > 0 else -1 for m in lexicon.score(text).matches if m.kind == "sentiment" and m.value}


@pytest.mark.parametrize("quantity", QUANTITIES)
def test_a_reported_change_takes_the_side_of_its_quantity(general, quantity):
    for amount, (change, direction) in product(AMOUNTS, CHANGES.items()):
        text = f"{quantity}{amount}，{change}。"
        assert sides(general, text) == {QUANTITIES[quantity] * direction} - {0}, text


@pytest.mark.parametrize(
    "text",
    [
        "营业收入之外的研发投入有所增加",
        "应收账款按预期信用损失计提坏账准备",
        "公司每年对商誉进行减值测试",
        "本公告不存在虚假记载、误导性陈述或者重大遗漏",
        "是否存在违规担保",
        "（二）诉讼及处罚情况",
        "□适用 √不适用",
        "高级管理人员负责的风险管理制度",
        "新冠病毒灭活疫苗",
        "山东辉煌机械有限公司",
    ],
)
def test_terms_names_and_boilerplate_hold_no_opinion(general, text):
    assert sides(general, text) == set()


@pytest.mark.parametrize(
    ("text", "side"),
    [
        ("年报存在虚假记载、重大遗漏", -1),
        ("本期计提资产减值准备2.4亿元", -1),
        ("火灾造成损失5000万", -1),
        ("公司被罚款50万元", -1),
        ("通胀率创二十年新高", -1),
        ("运费跌幅扩大", 1),
        ("公司撤回首次公开发行申请", -1),
        ("产品获得欧盟认证", 1),
    ],
)
def test_the_same_words_count_when_they_tell_of_an_event(general, text, side):
    assert sides(general, text) == {side}


def test_a_quantity_does_not_reach_a_clause_with_its_own_subject(general):
    assert sides(general, "营业成本3亿元，新设门店同比增长20%") == {1}
