import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexc
from lexc.compiler.compilation import compile_rules
from lexc.runtime.building.corpus.merging import count_corpus
from lexc.runtime.engine.words.engine import Engine
from lexc.runtime.files.reading.documents import Document
from lexc.runtime.model.progress import silent
from lexc.runtime.shards.workers import Workers

PROGRAM = compile_rules("cswp").checked().program
ENGINE = Engine(PROGRAM)
CLASSES = {
    text: name[0] if name == "positive" else "e" if name == "negative" else "r"
    for name in ("positive", "negative", "privative")
    for text in PROGRAM.members(name)
}


def by_the_paper(word):
    """Section 3.4, read naively: no automaton and no patterns."""
    first, at = {}, 0
    while at < len(word):
        found = max((text for text in CLASSES if word.startswith(text, at)), key=len, default=None)
        if found:
            first.setdefault(CLASSES[found], at)
        at += len(found or " ")
    i, j, k = (first.get(name) for name in "per")
    p, e, r = (position is not None for position in (i, j, k))
    rules = [
        (p and not e and not r, 1),
        (p and not e and r and i < k, 0),
        (p and not e and r and k < i, -1),
        (not p and e and not r, -1),
        (not p and e and r and k < j, 1),
        (not p and e and r and j < k, 0),
        (p and e and not r and j < i, -1),
        (p and e and r and k < j < i, 1),
    ]
    return next(((number, score) for number, (holds, score) in enumerate(rules, 1) if holds), None)


pieces = st.one_of(
    st.sampled_from("好 美 丑 恶 不 无 不曾 没 没有 永不 永 曾 有 桌 很".split()), st.sampled_from(sorted(CLASSES))
)


@settings(max_examples=1500)
@given(st.lists(pieces, min_size=1, max_size=7).map("".join))
def test_the_automaton_and_the_eight_rules_agree_with_the_paper(word):
    firing = ENGINE.first_firing(word)
    decided = firing and firing.rule.decides and (int(firing.rule.name[-1]), firing.evidence.value)
    assert (decided or None) == by_the_paper(word)


def test_the_lists_hold_table_2():
    assert set("善好美优喜妙") <= PROGRAM.members("positive").keys()
    assert set("丑恶愤乱悲笨") <= PROGRAM.members("negative").keys()
    assert {"不", "无", "不曾", "没", "没有", "永不"} <= PROGRAM.members("privative").keys()


VECTORS = {"好": (1, 0), "不错": (0.8, 0.6), "差": (-1, 0.2), "坏": (0, -3), "弧": (2, 1), "扁": (-1, -1), "方": (1, 1)}


@pytest.fixture
def build(write):
    write("v.txt", f"{len(VECTORS)} 2\n" + "".join(f"{word} {x} {y}\n" for word, (x, y) in VECTORS.items()))
    return lambda *words, **settings: lexc.build(words=words, preset="cswp", vectors="v.txt", **settings)


def test_equations_1_and_2(build):
    def similarity(word, seeds):
        a = np.array(VECTORS[word])
        return np.mean([a @ VECTORS[seed] / np.linalg.norm(a) / np.linalg.norm(VECTORS[seed]) for seed in seeds])

    expected = np.clip(similarity("扁", ["好", "不错"]) - similarity("扁", ["差", "坏"]), -1, 1)
    assert build("扁")["扁"].score == pytest.approx(expected, abs=1e-3)
    assert build("扁")["扁"].decided_by == "embedding"


def test_synonyms_vote_and_a_tie_keeps_the_embedding(build, write):
    write("s.txt", "弧 丑陋 丑恶 美好\n方 丑陋 美好\n")
    lexicon = build("弧", "方", synonyms="s.txt")
    assert (lexicon["弧"].score, lexicon["弧"].decided_by) == (-1, "synonyms")
    assert (lexicon["方"].score, lexicon["方"].decided_by) == (build("方")["方"].score, "embedding")
    assert "丑陋 -1.00" in lexicon.explain("弧")
    assert "nearest seeds: 不错" in lexicon.explain("弧")


def test_a_zero_drops_the_word_and_does_not_fall_through(build, write):
    write("s.txt", "好不好 美好 美妙\n")
    assert build("好不好", synonyms="s.txt")["好不好"].kind == "neutral"


def test_a_corpus_build_takes_the_adjectives_and_repeats(reviews):
    lexicon = lexc.build(reviews, preset="cswp")
    assert lexicon["好"].score == 1
    assert "房间" not in lexicon
    assert all(entry.score for entry in lexicon.values())
    assert 0 < len(lexicon.provenance["seeds"]["positive"]) <= 20
    assert lexc.build(reversed(reviews), preset="cswp") == lexicon


def test_the_preset_keeps_the_eight_rules_in_a_project_that_imports_the_default_pack(run, write):
    run("init")
    result = run("build", "--preset", "cswp", "--words", write("words.txt", "不好\n"))
    assert "warning[other-pack]" in result.stderr
    assert lexc.load("lexicon.json")["不好"].score == -1


def test_the_seeds_are_candidates_and_so_in_the_lexicon(reviews, write):
    texts = [*reviews, *(f"{number}楼很安静，就是陈旧" for number in range(30))]
    lexicon = lexc.build(texts, preset="cswp")
    seeds = lexicon.provenance["seeds"]
    assert [seed for seed in seeds["positive"] + seeds["negative"] if seed not in lexicon] == []
    assert "陈旧" not in seeds["negative"], "jieba takes it for a name"
    own = lexc.build(texts, preset="cswp", rules=write("my.rules", "import cswp\nlist negative_seeds += 陈旧\n"))
    assert "陈旧" in own.provenance["seeds"]["negative"] and own["陈旧"].score < 0


@pytest.mark.parametrize("text", ["也不贵，很贵的", "也 不贵 ， 很贵 的"])
def test_a_word_has_the_tag_that_it_has_in_its_text(text):
    corpus = count_corpus([Document(text, "", " " in text)], (), Workers(), silent, tagged=True)
    assert set(corpus.adjectives()) == {"不贵", "很贵"}


def test_the_two_methods_share_a_cache_and_not_their_tags(reviews, write):
    corpus = write("a.txt", "\n".join([*reviews, *(f"{number}楼，也不贵" for number in range(5))]))
    lexc.build(corpus, cache="cache")
    assert lexc.build(corpus, preset="cswp", cache="cache")["不贵"].frequency
