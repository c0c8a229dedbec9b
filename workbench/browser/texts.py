"""What a build makes of texts: one sentence in full, the corpus by aspect, and what the last edit moved."""

from typing import Any

from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.opinion import Match
from lexc.workbench.browser.result import Result, Verdict
from lexc.workbench.evaluation import Outcome, balanced_accuracy
from lexc.workbench.highlights import discussed_aspects
from lexc.workbench.review.changes import compare
from lexc.workbench.review.ownership import is_own
from lexc.workbench.sample import LONGEST_QUOTED, Sample

Shown = dict[str, Any]

_CHANGES_SHOWN = 50


def reading(lexicon: Lexicon, text: str) -> Shown:
    result = lexicon.score(text)
    opinions = lexicon.opinions(text)

    def described(match: Match) -> Shown:
        uses = [*match.rules, *filter(None, [match.target_rule])]
        around = [one for one in opinions if one.opinion == match.phrase and one.start <= match.start < one.end]
        span = (around[0].start, around[0].end) if around else (match.start, match.end)
        return {
            **{name: getattr(match, name) for name in ("score", "value", "kind", "targets", "modifiers")},
            **{"word": match.text, "phrase": match.phrase or match.text, "span": span},
            "weight": entry.weight if (entry := lexicon.get(match.text)) and entry.score == match.score else None,
            "aspects": [*dict.fromkeys(one.aspect for one in around if one.aspect)],
            "rules": [{"place": u.place, "text": u.text or u.name, "own": is_own(u.place)} for u in uses],
        }

    return {
        **{"text": text, "score": result.score, "polarity": result.polarity, "choices": result.choices},
        "matches": [*map(described, result.matches)],
        "categories": [(use.category, use.text, use.place) for use in result.category_matches],
    }


def by_aspect(result: Result) -> Shown:
    sample = result.sample()
    totals = discussed_aspects(result.lexicon, sample.texts)
    aspects = [{"name": a.aspect, "praise": a.praise._asdict(), "blame": a.blame._asdict()} for a in totals]
    return {"aspects": aspects, "texts": len(sample.texts), "total": sample.total}


def changed_words(result: Result) -> Shown | None:
    if (baseline := result.baseline) is None:
        return None
    _, changes, grammar, categories = compare(baseline.lexicon, result.lexicon)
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
    """The accuracy, and the texts whose polarity differs from the baseline's, the furthest moved first."""
    sample, baseline = result.sample(), result.baseline
    after = result.verdicts()
    before = baseline.verdicts() if baseline else after
    turned = [at for at, (old, new) in enumerate(zip(before, after, strict=True)) if old.polarity != new.polarity]
    turned.sort(key=lambda at: -abs(after[at].score - before[at].score))
    rows = [
        {"text": sample.texts[at][:LONGEST_QUOTED], "old": before[at], "new": after[at], "label": sample.sides[at]}
        for at in turned[:_CHANGES_SHOWN]
    ]
    return {
        **{"rows": rows, "count": len(turned) if baseline else None, "texts": len(after), "total": sample.total},
        **{"accuracy": _accuracy(sample, after), "earlier_accuracy": baseline and _accuracy(sample, before)},
    }


def _accuracy(sample: Sample, verdicts: list[Verdict]) -> float | None:
    """The figure that `lexc eval` gives."""
    outcomes = [Outcome("", side, verdict.score) for side, verdict in zip(sample.sides, verdicts, strict=True) if side]
    return balanced_accuracy(outcomes) if outcomes else None
