"""What a corpus may do to a lexicon, and what it may not."""

from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexc
from lexc.runtime.engine.weighing.mild import is_mild

# The general words that a corpus lacks take most of a small build's time.
build = partial(lexc.build, corpus_only=True)
CUES = st.lists(st.sampled_from(["彩蛋", "退票", "看"]), max_size=30)


@pytest.fixture(scope="module")
def saved(films, tmp_path_factory):
    path = tmp_path_factory.mktemp("weights") / "films.json"
    films.save(path)
    return path


def test_no_corpus_changes_what_a_listed_word_means(general, hotel, films):
    for lexicon in (hotel, films):
        listed = [e for e in lexicon.values() if e.frequency and e.kind == "sentiment" and e.word in general]
        assert {e.word: e.score for e in listed} == {e.word: general[e.word].score for e in listed}
        assert all(0 < entry.weight / entry.score <= lexicon.program.tuned.most_weight + 0.01 for entry in listed)
        assert sum(entry.weight != entry.score for entry in listed) >= 10


def test_a_word_that_no_text_speaks_of_weighs_what_it_means(general, films):
    unheard = [*general.values(), *(entry for entry in films.values() if not entry.frequency)]
    assert all(entry.weight == entry.score for entry in unheard if not is_mild(entry))


def test_a_weight_follows_the_texts_and_a_text_is_scored_with_it(general, films):
    entry = films["有趣"]
    assert entry.weight > entry.score == general["有趣"].score
    (match,) = films.score("他说有趣。").matches
    assert (match.score, match.value) == (entry.score, entry.weight)
    damping = films.program.tuned.damping
    assert films.score("他说有趣。").score == pytest.approx(entry.weight / (entry.weight + damping), abs=1e-4)


def test_a_cue_has_a_weight_and_no_meaning(films):
    assert [(films[word].kind, films[word].frequency) for word in ("彩蛋", "退票")] == [("cue", 80)] * 2
    assert films["彩蛋"].weight > 0.3 and films["退票"].weight < -0.3
    assert all(abs(entry.score) < 0.2 for entry in films.values() if entry.kind == "cue")


@given(CUES.filter(bool))
def test_cues_alone_give_no_opinion(films, cues):
    result = films.score("，".join(cues) + "。")
    assert (result.polarity, result.positive, result.negative) == ("neutral", 0, 0) and abs(result.score) < 0.1


@given(CUES, st.sampled_from([("还行", 1), ("很精彩，真有趣", 1), ("有点贵", -1), ("不好看", -1)]))
def test_cues_never_reverse_a_text_whose_opinions_agree(films, cues, opinion):
    text, side = opinion
    assert films.score("，".join([*cues, text])).score * side > 0


def test_cues_tip_a_balanced_text_and_strengthen_another(films):
    balanced = "配乐漂亮，台词不漂亮"
    plain, pleased, angry = (films.score(balanced + cue) for cue in ("", "，彩蛋", "，退票"))
    assert (plain.polarity, pleased.polarity) == ("neutral", "positive")
    assert angry.score < 0 < plain.score
    assert films.score("好看，彩蛋").score > films.score("好看。").score == films.score("好看，退票").score


def test_scoring_without_cues(films, run, saved):
    plain = films.without_cues()
    assert plain.score("好看，彩蛋").score == plain.score("好看。").score == films.score("好看。").score
    assert plain.score("退票。").score == 0 > films.score("退票。").score
    rows = run("score", saved, "-", "--no-cues", input="好看，彩蛋\n").stdout.splitlines()
    assert float(rows[1].split("\t")[1]) == plain.score("好看。").score
    assert "cue" in run("score", saved, "--text", "好看，彩蛋").stdout
    assert "cue" not in run("score", saved, "--text", "好看，彩蛋", "--no-cues").stdout


def test_polarity_in_python_tables_and_groups(films, run, write, saved):
    texts, expected = (
        ["很精彩", "很无聊", "有彩蛋", "很无聊", ""],
        ["positive", "negative", "neutral", "negative", None],
    )
    assert [films.score(text).polarity for text in texts] == films.score_many(texts)["polarity"] == expected
    write("in.tsv", "film\ttext\n" + "".join(f"{film}\t{text}\n" for film, text in zip("aabcd", texts, strict=True)))

    def polarities(*flags):
        header, *rows = (line.split("\t") for line in run("score", saved, "in.tsv", *flags).stdout.splitlines())
        return [row[header.index("polarity")] or None for row in rows]

    assert polarities() == expected
    assert polarities("--group-by", "film") == ["neutral", "neutral", "negative", None]


def test_the_subjects_of_a_field_are_set_aside_and_named(general, films):
    text = "讲的是战争，凶手是他的邻居"
    assert (general.score(text).polarity, films.score(text).polarity) == ("negative", "neutral")
    assert films.judge("战争").kind != "sentiment" != films.judge("凶手").kind
    (note,) = (note for note in films.provenance["notes"] if note.startswith("Set aside"))
    assert set(note.partition(": ")[2].split()) == {"战争", "凶手"}
    assert "subject" in films.explain("战争") and f"{general['战争'].score:+.3f}" in films.explain("战争")


def test_a_noun_that_keeps_to_its_side_is_no_topic(film_reviews):
    texts = [text if number % 2 else f"一部烂片，{text}" for number, text in enumerate(film_reviews)]
    assert build(texts)["烂片"].kind == "sentiment"


def test_a_deciding_line_keeps_a_topic_in(write, film_reviews):
    lexicon = build(film_reviews, rules=write("my.rules", "import zh\nword 战争 -> -0.7"))
    assert (lexicon["战争"].score, lexicon["战争"].weight) == (-0.7, -0.7)


@pytest.fixture(scope="module")
def rated(film_reviews):
    """Those who call a film passable give it three stars."""
    texts = [*film_reviews, *(f"第{number}场，还行" for number in range(1000, 1060))]
    return texts, [5 if number % 2 else 1 for number in range(len(film_reviews))] + [3] * 60


def test_neutral_labels_teach_the_band(write, films, rated):
    texts, stars = rated
    build(texts, labels=stars, output="rated.json")
    lexicon = lexc.load("rated.json")
    assert films.score(texts[-1]).polarity == "positive"
    assert lexicon.score_many(texts)["polarity"] == [{1: "negative", 3: "neutral", 5: "positive"}[n] for n in stars]
    band = lexicon.program.tuned.neutral_band
    assert any("neutral band" in note and f"{band:g}" in note for note in lexicon.provenance["notes"])


def test_an_unrated_text_is_not_a_neutral_one(rated):
    texts, stars = rated
    lexicon = build(texts, labels=[None if number == 3 else number for number in stars])
    assert not any("neutral band" in note for note in lexicon.provenance["notes"])


def test_the_band_grows_as_much_as_the_weights(general, films):
    used = [entry for entry in films.values() if entry.kind == "sentiment"]
    growth = sum(e.frequency * abs(e.weight) for e in used) / sum(e.frequency * abs(e.score) for e in used)
    assert growth > 1.2
    assert films.program.tuned.neutral_band == round(general.program.tuned.neutral_band * growth, 2)


def test_the_users_own_band_wins(write, rated):
    texts, stars = rated
    lexicon = build(texts, labels=stars, rules=write("my.rules", "import zh\nset neutral_band = 0.1"))
    assert lexicon.program.tuned.neutral_band == 0.1 and lexicon.score(texts[-1]).polarity == "positive"


def test_no_cue_stands_in_for_what_a_rule_scores(general):
    pleased = [f"房间{praise}，偏高，服务很好。" for praise in ("很干净", "很舒服", "不错")] * 40
    lexicon = build([*pleased, *["房间很脏，服务太差。"] * 120])
    entry = lexicon["偏高"]
    assert (entry.kind, entry.score) == ("sentiment", general.judge("偏高").score) and entry.weight < 0


def test_topics_do_not_vouch_for_each_other(film_reviews):
    plots = [f"第{number}幕是战争，有凶手，有暴力，有灾难。" for number in range(300)]
    lexicon = build([*film_reviews, *plots])
    assert lexicon.score("战争里有凶手和灾难").polarity == "neutral"


def test_a_word_that_only_stands_in_one_term_is_set_aside(general, film_reviews):
    texts = [f"在豪华影厅，{text}" if number % 3 == 0 else text for number, text in enumerate(film_reviews)]
    assert general.score("在豪华影厅").polarity == "positive"
    assert build(texts).score("在豪华影厅").polarity == "neutral"


@pytest.mark.parametrize(("second", "band"), [(("结实", "难看"), 0.35), (("结实", "漂亮"), 0.08)])
def test_the_band_widens_where_opinions_seldom_agree(second, band):
    texts = [f"{number}号耐用，{second[number % 2]}。" for number in range(600)]
    assert build(texts).program.tuned.neutral_band == band


def test_only_labels_make_a_function_word_a_cue(film_reviews):
    texts = [text if number % 2 else f"你们，{text}" for number, text in enumerate(film_reviews)]
    assert "你们" not in build(texts)
    entry = build(texts, labels=[number % 2 for number in range(len(texts))])["你们"]
    assert entry.kind == "cue" and entry.weight < 0


def test_an_emoticon_with_no_opinion_can_be_a_cue(film_reviews):
    entry = build([text if number % 2 else f"{text}[微笑]" for number, text in enumerate(film_reviews)])["[微笑]"]
    assert entry.kind == "cue" and entry.weight < -0.3


def test_of_two_words_that_lean_alike_the_stronger_weighs_more():
    pleased, angry = "第{}次来，很满意，很开心，不错，完美。", "第{}次来，很失望，很生气。"
    lexicon = build([text.format(number) for number in range(400) for text in (pleased, angry)])
    assert lexicon["不错"].score + 0.3 < lexicon["不错"].weight < lexicon["完美"].weight < 1


def test_a_neutral_word_that_a_rule_scores_is_judged_as_it_is_scored(general):
    pleased = [f"第{number}次来，房间很干净，服务很好，早餐一般。" for number in range(60)]
    for lexicon in (general, build([*pleased, *(f"第{number}次来，房间很脏。" for number in range(60))])):
        assert lexicon.judge("一般").score == lexicon.score("一般").matches[0].value == -0.3
        assert lexicon.score("一般的人都去").polarity == "neutral"


def test_a_build_makes_no_sentiment_word_of_a_class_member(write, film_reviews):
    texts = [text if number % 2 else f"有腐臭味，{text}" for number, text in enumerate(film_reviews)]
    assert build(texts)["腐臭味"].kind == "sentiment"
    lexicon = build(texts, rules=write("my.rules", "import zh\nclass ledger = 腐臭味"))
    assert lexicon.score("有腐臭味").polarity == "neutral"


def test_a_new_word_that_nobody_grades_is_no_sentiment_word(general, film_reviews):
    texts = [f"悦华，{text}" if number % 50 == 1 else text for number, text in enumerate(film_reviews)]
    assert general.judge("悦华").kind == "sentiment"
    assert build(texts)["悦华"].kind == "cue"
