"""What a build makes of texts: one sentence in full, the corpus by aspect, and what the last edit moved."""

from collections import Counter
from typing import Any

from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.lexicon.summary import LEFT_OVER, Summary
from lexc.runtime.model.opinion import Match
from lexc.workbench.browser.result import Result, Verdict
from lexc.workbench.browser.sample import Sample
from lexc.workbench.evaluation import Outcome, balanced_accuracy
from lexc.workbench.review.changes import compare
from lexc.workbench.review.ownership import is_own

Shown = dict[str, Any]

_CHANGES_SHOWN, _ASPECTS_SHOWN = 50, 15
LONGEST_QUOTED = 1000


def reading(lexicon: Lexicon, text: str) -> Shown:
    result = lexicon.score(text)
    aspects = {opinion.target: opinion.aspect for opinion in lexicon.opinions(text) if opinion.target}

    def described(match: Match) -> Shown:
        uses = [*match.rules, *filter(None, [match.target_rule])]
        # A match gives its phrase, and the place only of its word.
        start = text.rfind(match.phrase, 0, match.start + len(match.phrase)) if match.phrase else -1
        span = (start, start + len(match.phrase)) if start >= 0 else (match.start, match.end)
        return {
            **{"word": match.text, "phrase": match.phrase or match.text, "span": span, "value": match.value},
            **{"kind": match.kind, "targets": match.targets, "aspect": aspects.get(match.target, "")},
            "rules": [{"place": u.place, "text": u.text or u.name, "own": is_own(u.place or "zh/")} for u in uses],
        }

    return {
        **{"text": text, "score": result.score, "polarity": result.polarity, "choices": result.choices},
        "matches": [*map(described, result.matches)],
        "categories": [(use.category, use.text, use.place) for use in result.category_matches],
    }


def by_aspect(result: Result) -> Shown:
    sample, summary = result.sample(), Summary()
    for text in sample.texts if result.lexicon.program.aspects else ():
        summary.add(result.lexicon.opinions(text))
    totals = [aspect for aspect in summary.totals().get((), []) if aspect.aspect not in LEFT_OVER]
    aspects = [{"name": a.aspect, "praise": a.praise._asdict(), "blame": a.blame._asdict()} for a in totals]
    return {"aspects": aspects[:_ASPECTS_SHOWN], "texts": len(sample.texts), "total": sample.total}


def changed_words(result: Result) -> Shown | None:
    if (previous := result.previous) is None:
        return None
    _, changes, grammar, categories = compare(previous.lexicon, result.lexicon)
    own = [change for change in changes if change.edited]
    rows = [
        {
            **{"word": change.word, "movement": change.movement, "cause": change.cause},
            **{"old": change.old and change.old.score, "new": change.new and change.new.score},
        }
        for change in own[:_CHANGES_SHOWN]
    ]
    counts = {"count": len(own), "side_effects": len(changes) - len(own), "categories": len(categories)}
    return {"rows": rows, "grammar": grammar, **counts}


def changed_texts(result: Result) -> Shown:
    """The figures of the corpus, and the texts whose polarity the last build changed, the furthest moved first."""
    sample, previous = result.sample(), result.previous
    after = result.verdicts(sample)
    before = previous.verdicts(sample) if previous else after
    turned = [at for at, (old, new) in enumerate(zip(before, after, strict=True)) if old.polarity != new.polarity]
    turned.sort(key=lambda at: -abs(after[at].score - before[at].score))
    rows = [
        {"text": sample.texts[at][:LONGEST_QUOTED], "old": before[at], "new": after[at], "label": sample.sides[at]}
        for at in turned[:_CHANGES_SHOWN]
    ]
    return {
        **{"rows": rows, "count": len(turned) if previous else None, "texts": len(after), "total": sample.total},
        **{"accuracy": _accuracy(sample, after), "earlier_accuracy": previous and _accuracy(sample, before)},
        "polarities": Counter(verdict.polarity for verdict in after),
    }


def _accuracy(sample: Sample, verdicts: list[Verdict]) -> float | None:
    """The figure that `lexc eval` gives."""
    outcomes = [Outcome("", side, verdict.score) for side, verdict in zip(sample.sides, verdicts, strict=True) if side]
    return balanced_accuracy(outcomes) if outcomes else None
