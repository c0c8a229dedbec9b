"""Turns the context of a `word` line, such as `not after sim`, into phrase rules."""

from collections.abc import Iterator
from typing import Literal

from lexc.compiler import syntax
from lexc.runtime.model.program import DEGREE, NEGATOR


def context_rules(line: syntax.WordLine, items: list[syntax.Item]) -> Iterator[syntax.SentenceStatement]:
    span = line.score_span
    word = syntax.SentenceStep("units", [syntax.Name(f'"{item.text}"', item.span) for item in items], span)

    def neighbour(comes_after: bool, wanted: bool, kind: Literal["units", "absent"]) -> list[syntax.SentenceStep]:
        words = [w for c in line.contexts if (c.comes_after, c.wanted) == (comes_after, wanted) for w in c.words]
        return [syntax.SentenceStep(kind, words, span)] if words else []

    def rule(
        before: list[syntax.SentenceStep], after: list[syntax.SentenceStep], score: float
    ) -> syntax.SentenceStatement:
        steps, focus = [*before, word, *after], (len(before), len(before) + 1)
        outcome = syntax.Outcome(line.decides, score, [], span)
        return syntax.SentenceStatement("phrase", syntax.Name("word", span), steps, [focus], outcome, {}, line.text)

    if not items:
        return
    before, after = neighbour(True, True, "units"), neighbour(False, True, "units")
    if before:
        # 屏幕不太大 has 大 after 屏幕 too, and the usual rules then apply 不太 to it.
        before.append(syntax.SentenceStep("units", [syntax.Name(NEGATOR, span), syntax.Name(DEGREE, span)], span, "*"))
    if before or after:
        # Anywhere else the word keeps the score that it has from another line.
        yield rule(neighbour(True, False, "absent") + before, neighbour(False, False, "absent") + after, line.score)
        return
    if barring := neighbour(True, False, "units"):
        yield rule(barring, [], 0.0)
    if barring := neighbour(False, False, "units"):
        yield rule([], barring, 0.0)
