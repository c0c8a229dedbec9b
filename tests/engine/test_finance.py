"""The default pack reads reports and company news. The sentences are model-written."""

from itertools import product

import pytest

import lexc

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
        "美联科技：拟发行可转债",
        "周国强\t董事",
        "在建工程发生毁损的，按净损失处理。",
        "借款人很可能破产；",
        "操作风险是指因流程缺陷造成损失的可能。",
        "如违反本承诺，本人愿意赔偿由此造成的损失。",
        "重大缺陷：监督无效",
        "报告期内受到处罚及整改的情况",
        "本年度无重大诉讼。",
        "罚款 12,000.00 3,500.00",
        "可疑类贷款\t损失类贷款\t不良贷款",
        "本集团的信用风险和汇率风险",
        "该注射液针对复发的淋巴瘤",
        "废水和废渣交由专门单位处置",
        "公司产品包括漏洞扫描和入侵检测系统",
        "董事会同意该议案",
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
        ("公司与客户签订了设备合同", 1),
        ("子公司的银行账户被冻结。", -1),
        ("公司内部控制存在重大缺陷。", -1),
        ("部分债务人经营困难，贷款逾期。", -1),
        ("本期新增不良贷款3亿元", -1),
        ("公司存在客户流失的风险。", -1),
        ("新药三期临床试验失败", -1),
        ("工厂偷排废水", -1),
        ("1、房间有异味", -1),
        ("早餐不符合四星标准", -1),
        ("这种药物导致头痛", -1),
        ("这款冰箱很节能", 1),
    ],
)
def test_the_same_words_count_when_they_tell_of_an_event(general, text, side):
    assert sides(general, text) == {side}


def test_a_quantity_does_not_reach_a_clause_with_its_own_subject(general):
    assert sides(general, "营业成本3亿元，新设门店同比增长20%") == {1}


@pytest.mark.parametrize(
    ("in_a_forum", "side", "elsewhere"),
    [("这只票要起飞", 1, "航班九点起飞"), ("大盘午后跳水", -1, "下午去看跳水"), ("主力在出货", -1, "工厂明天出货")],
)
def test_slang_takes_a_side_only_in_talk_of_the_market(general, in_a_forum, side, elsewhere):
    assert sides(general, in_a_forum) == {side}
    assert sides(general, elsewhere) == set()


@pytest.fixture(scope="module")
def disclosure(tmp_path_factory):
    rules = tmp_path_factory.mktemp("disclosure") / "my.rules"
    rules.write_text("import zh.disclosure\n", "utf-8")
    return lexc.build(rules=rules)


@pytest.mark.parametrize(
    ("text", "uses"),
    [
        ("明年需求尚不明确", {"forward": ["明年"], "uncertainty": ["尚不明确"]}),
        ("明年需求尚不明確", {"forward": ["明年"], "uncertainty": ["尚不明確"]}),
        ("公司将继续防范汇率波动风险", {"forward": ["将"], "risk": ["汇率波动风险"], "uncertainty": ["波动"]}),
        ("公司不打算裁员", {"forward": ["打算"]}),
        ("不存在重大不确定性或退市风险", {}),
        ("公司将存货按预计售价计量", {}),
        ("压力容器的销量好于预期", {}),
    ],
)
def test_the_disclosure_categories_count_statements_and_not_terms(disclosure, text, uses):
    found = {}
    for match in disclosure.score(text).category_matches:
        if "." not in match.category:
            found.setdefault(match.category, []).append(match.text)
    assert found == uses
