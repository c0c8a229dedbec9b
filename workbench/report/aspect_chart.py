"""Praise and blame by aspect, in a sample of the corpus."""

from typing import NamedTuple

from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.lexicon.summary import LEFT_OVER, AspectTotals, Summary
from lexc.runtime.text.script import to_traditional
from lexc.workbench.report.findings import TOKENS_TRACED
from lexc.workbench.review.survey import Survey

_ASPECTS_SHOWN = 20


class AspectChart(NamedTuple):
    aspects: list[AspectTotals]
    longest: int
    """The most opinions in one bar."""
    opinions: int
    """All that were found, with those that are not shown."""


def aspect_chart(lexicon: Lexicon, survey: Survey) -> AspectChart | None:
    is_traditional = lexicon.compiled.provenance.settings.get("script") == "traditional"
    summary = Summary()
    for tokens in survey.passages(TOKENS_TRACED) if lexicon.program.aspects else ():
        text = "".join(tokens)
        summary.add(lexicon.opinions(to_traditional(text) if is_traditional else text))
    totals = summary.totals().get((), [])
    shown = [aspect for aspect in totals if aspect.aspect not in LEFT_OVER][:_ASPECTS_SHOWN]
    if not shown:
        return None
    longest = max(side.opinions for aspect in shown for side in (aspect.praise, aspect.blame))
    return AspectChart(shown, longest, sum(aspect.opinions for aspect in totals))
