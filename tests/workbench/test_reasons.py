from lexc.runtime.model.entry import make_entry
from lexc.runtime.model.evidence import Evidence
from lexc.workbench.reasons import plain_reason


def test_a_morpheme_is_named_once_and_without_its_anchor():
    evidence = Evidence("morphemes", -0.3, support=(("少", -0.4), ("了$", -0.1), ("了", -0.1)))
    entry = make_entry("少了", -0.3, "sentiment", 0.7, [evidence])
    assert plain_reason(entry).zh == "由其中的字推断：少、了。"
    assert plain_reason(entry).en == "Its characters suggest it: 少, 了."


def test_a_cue_and_a_topic_are_told_from_an_opinion(films):
    assert "It is no opinion" in (cue := plain_reason(films["退票"]).en) and "more often negative" in cue
    assert "as a subject" in plain_reason(films.judge("战争")).en
