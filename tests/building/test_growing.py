"""The method of `lexc grow`: which terms a corpus has, and how candidates rank."""

import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from lexc.runtime.building.corpus import segmenting
from lexc.runtime.building.growing import gathering, runs
from lexc.runtime.building.growing.proposals import Grower
from lexc.runtime.building.growing.usage import UsageTuning, gather_usage
from lexc.runtime.building.vectors.general import general_vectors, shipped_arrays
from lexc.runtime.files.reading.documents import Document
from lexc.runtime.model.categories import Category, Members
from lexc.runtime.model.program import SynonymGroup
from lexc.runtime.model.progress import silent
from lexc.runtime.shards.workers import Workers
from lexc.runtime.text.script import to_traditional

REPORTS = Path(__file__).parent.parent.parent / "examples" / "concepts" / "reports"
DIGITAL = "数字化 大数据 云计算 人工智能 区块链"


@pytest.fixture(scope="module")
def reports():
    return [path.read_text("utf-8") for path in sorted(REPORTS.iterdir())]


@pytest.fixture(scope="module")
def gather(general):
    tuning = UsageTuning.of(general.program, 3, ())
    return lambda texts: gather_usage(map(Document, texts), tuning, Workers(), silent)


@pytest.fixture(scope="module")
def usage(gather, reports):
    return gather(reports)


@pytest.fixture(scope="module")
def grow(general):
    """The proposals for the first category, by their words."""

    def proposals(members, usage=None, rejected="", rival="", top=30, synonyms=(), corpus_only=False):
        lines = {
            name: (Members(dict.fromkeys(words.split(), 1.0), ""),) for name, words in (("a", members), ("b", rival))
        }
        categories = {"a": Category(lines["a"], removed=tuple(rejected.split())), "b": Category(lines["b"])}
        grower = Grower(replace(general.program, categories=categories), ["a", "b"], usage, synonyms)
        return {proposal.word: proposal for proposal in grower.proposals("a", top, corpus_only)}

    return proposals


def described(usage):
    contexts, listed = usage.contexts.with_blank_row(), usage.listed.with_blank_row()
    arrays = usage.counts, usage.cohesion, usage.wholeness, usage.wordings, contexts.toarray(), listed.toarray()
    return usage.terms, [array.tolist() for array in arrays], [*map(usage.sentence, range(len(usage.terms)))]


@pytest.mark.parametrize(
    ("members", "wanted", "unwanted"),
    [
        ("衬衫 裤子", "衬衣 裙子", "手机"),
        ("焦虑 担心 紧张 不安 害怕", "恐惧 担忧 忧虑 惶恐", "放心 安心"),
        ("肯定 必然 绝对 确定 无疑", "必定 一定", "也许"),
        ("诚实 诚信 正直", "真诚 坦诚", "虚伪 狡诈"),
    ],
)
def test_seeds_alone_are_enough(grow, members, wanted, unwanted):
    found = grow(members)
    assert set(wanted.split()) <= found.keys()
    assert found.keys().isdisjoint([*members.split(), *unwanted.split()])
    scores = [proposal.score for proposal in found.values()]
    assert len(scores) == 30 and scores == sorted(scores, reverse=True)
    assert all(p.frequency is None and not p.example and set(p.nearest) <= set(members.split()) for p in found.values())


def test_a_category_of_two_hundred_keeps_its_corners(grow):
    feelings, clothes = list(grow("伤心 难过 悲伤", top=170)), list(grow("衬衫 裤子 外套 裙子", top=40))
    found = grow(" ".join([*feelings, *clothes[::4], *clothes[1::4], *clothes[2::4]]), top=300)
    assert {"伤心", "悲伤", "衬衫"} <= found.keys()
    assert set(found["衬衫"].nearest) <= set(clothes)


def test_it_finds_the_terms_of_a_field_and_no_fragments(grow, usage):
    found = grow(DIGITAL, usage)
    assert {"数据中台", "物联网", "边缘计算", "机器学习", "数字孪生", "云平台", "智能化"} <= found.keys()
    assert found.keys().isdisjoint(["数据中", "据中台", "联网", "区块", "孪生", "建设数据中台", "和区块链"])
    # The segmenter cuts it in two ways.
    assert (found["数据中台"].frequency, found["数据中台"].is_new, found["智能化"].is_new) == (6, True, False)
    assert all(word in proposal.example for word, proposal in found.items() if proposal.frequency)


def test_corpus_only(grow, usage):
    assert min(proposal.frequency for proposal in grow(DIGITAL, usage, top=60).values()) == 0
    assert min(proposal.frequency for proposal in grow(DIGITAL, usage, top=60, corpus_only=True).values()) == 1


def test_a_rejected_word_is_gone_and_its_likes_sink(grow):
    members, rejected = "汽车 火车 飞机 轮船", "火车站 汽车站"
    before, after = grow(members, top=200), grow(members, rejected=rejected, top=200)
    assert {"火车站", "车站"} <= before.keys() and after.keys().isdisjoint(["火车站", "车站"])
    assert after["轿车"].score > before["轿车"].score - 0.5


def test_a_word_goes_to_the_nearer_category(grow):
    members, rival = "焦虑 担心 紧张 不安 害怕", "伤心 难过 悲伤 悲痛"
    assert grow(members, rival=rival, top=500)["痛苦"].score < grow(members, top=500)["痛苦"].score - 0.3
    # Two categories that share a member overlap on purpose.
    assert grow(members, rival=f"{rival} 不安") == grow(members)


def test_a_wildcard_stands_for_its_words(grow):
    found = grow("焦虑* 担心* 紧张")
    assert "担忧" in found and not any(word.startswith(("焦虑", "担心")) for word in found)


def test_the_users_thesaurus_counts(grow):
    members = "短期 眼前 尽快"
    assert "急功近利" not in grow(members, top=500)
    assert "急功近利" in grow(members, top=500, synonyms=[SynonymGroup(("短期", "眼前", "尽快", "急功近利"))])


def test_a_term_with_no_vector_is_found_by_its_contexts(grow, gather, reviews):
    frames = ["公司采购了{}来管理库存", "新的{}上线以后，对账快多了", "员工都要学习{}的操作", "我们把订单导入{}里"]
    usage = gather([*reviews, *(frame.format(system) for frame in frames for system in ("ERP", "CRM", "WMS"))])
    assert next(iter(grow("erp crm", usage))) == "wms"
    assert grow("erp crm") == {}


def test_a_rare_term_keeps_its_contexts_in_a_large_corpus(grow, gather, reviews, monkeypatch):
    """The bounds are lowered, so that this corpus is sampled, and counted in parts and shards."""
    monkeypatch.setattr(gathering, "_SAMPLE_SIZES", (10,))
    monkeypatch.setattr(runs, "_TOKENS_AT_ONCE", 10_000)
    monkeypatch.setattr(segmenting, "_SHARD_CHARACTERS", 10_000)
    frames = ["园区部署了{}，效率很高", "依托{}，工厂减少了浪费", "{}的投入逐年增加"]
    rare = [frame.format(term) for frame in frames for term in ("云计算", "区块链", "湖仓一体")]
    found = grow("云计算 区块链", gather([*(f"{n}{text}" for n in range(8) for text in reviews), *rare]))
    assert (next(iter(found)), found["湖仓一体"].frequency) == ("湖仓一体", 3)


def test_the_order_of_the_texts_and_the_shards_change_nothing(gather, reports, usage, monkeypatch):
    monkeypatch.setattr(runs, "_TOKENS_AT_ONCE", 500)
    monkeypatch.setattr(gathering, "_CELLS_AT_ONCE", 500)
    monkeypatch.setattr(segmenting, "_SHARD_CHARACTERS", 300)
    assert described(gather([*random.Random(0).sample(reports, len(reports)), "", *reports])) == described(usage)


def test_traditional_script_gives_the_same_terms(gather, reports, usage):
    assert described(gather(map(to_traditional, reports))) == described(usage)


def test_names_and_cut_words_are_not_whole(gather):
    frames = ["去年，{}很受欢迎", "我们看好{}", "{}的前景不错"]
    terms = ("远汀冷链科技有限公司", "10年期国债", "冷链装备")
    usage = gather([frame.format(term) for frame in frames for term in terms] + ["天气不错，" * 300])
    wholeness = dict(zip(usage.terms, usage.wholeness, strict=True))
    assert (wholeness["冷链装备"], wholeness["冷链科技"], wholeness["年期国债"]) == (1, 0, 0)


def test_a_repeated_clause_is_one_wording(gather):
    usage = gather([f"第{n}年，蓝领招聘增长{n}%。" for n in range(9)] + ["他喜欢钓鱼", "钓鱼很难", "周末去钓鱼"])
    wordings = dict(zip(usage.terms, usage.wordings.tolist(), strict=True))
    assert (wordings["招聘"], wordings["钓鱼"]) == (1, 3)


def test_a_long_sentence_is_cut_around_the_term(gather):
    usage = gather(["今天天气很好，" * 30 + "我们去钓鱼，" + "明天还要上班，" * 30])
    sentence = usage.sentence(usage.terms.index("钓鱼"))
    assert sentence[0] == sentence[-1] == "…" and "我们去钓鱼" in sentence and len(sentence) < 100


@settings(max_examples=15)
@given(st.lists(st.lists(st.sampled_from(["苹果", "香蕉", "的", "，", "。", "3", "😀"]), max_size=9), max_size=6))
def test_frequencies_are_exact(general, texts):
    distinct = {" ".join(tokens) for tokens in [*texts, ["的"]]}
    documents = (Document(text, segmented=True) for text in distinct)
    usage = gather_usage(documents, UsageTuning.of(general.program, 3, ()), Workers(), silent)
    counted, wanted = dict(zip(usage.terms, usage.counts, strict=True)), Counter(" ".join(distinct).split())
    assert [counted.get(word, 0) for word in ("苹果", "香蕉")] == [wanted["苹果"], wanted["香蕉"]]


def test_commonness_has_the_rows_of_the_vectors():
    words, commonness = general_vectors().words, shipped_arrays("commonness")["commonness"]
    assert len(commonness) == len(words)
    assert np.all(np.diff([int(commonness[words.index(word)]) for word in ("惶惧", "焦虑", "问题")]) > 0)
