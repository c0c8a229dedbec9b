"""Writes a sentence rule's pattern as a regular expression, with a group for each step."""

from collections.abc import Iterable
from functools import cache

from lexc.runtime.engine.sentences.alphabet import HANDED_ON, PAUSE, Alphabet
from lexc.runtime.model.program import NEGATOR
from lexc.runtime.model.sentence_rules import BLAME, END, OPINION, PRAISE, START, SentenceRule, Step

_NEVER = "(?!)"


class Expressions:
    def __init__(self, alphabet: Alphabet) -> None:
        # Many rules share a step, such as an opinion or a short gap.
        self._step = cache(lambda step, looks_behind: _step(step, alphabet, looks_behind))

    def of(self, rule: SentenceRule) -> str:
        leading = next(at for at, step in enumerate(rule.pattern) if step.kind != "absent")
        behind = min(leading, rule.focus[0])
        return "".join(f"({self._step(step, at < behind)})" for at, step in enumerate(rule.pattern))


def character_set(codes: Iterable[str], negated: bool = False) -> str:
    numbers = set(map(ord, codes))
    firsts, lasts = (sorted([number for number in numbers if number + step not in numbers]) for step in (-1, 1))
    ranges = [f"{first:c}-{last:c}" if first < last else chr(first) for first, last in zip(firsts, lasts, strict=True)]
    return f"[{'^' * negated}{''.join(ranges)}]"


def _step(step: Step, alphabet: Alphabet, looks_behind: bool) -> str:
    if step.kind == "gap":
        passed = {PRAISE, BLAME, *step.over} if OPINION in step.over else set(step.over)
        singles, runs = _members((PAUSE, *({PRAISE, BLAME, NEGATOR} - passed), *step.names), alphabet)
        guard = f"(?!{'|'.join(runs)})" if runs else ""
        return f"(?:{guard}{character_set(singles, negated=True)}){{0,{step.most}}}?"
    singles, choices = _members(step.names, alphabet)
    has_runs = bool(choices)
    choices += [character_set(singles)] if singles else []
    if has_runs and step.kind == "units":
        # An element takes its longest member and never gives it back, which bounds the ways to match.
        choices = [f"(?>{'|'.join(choices)})"]
    if END in step.names:
        choices.append(f"(?={character_set(alphabet.members[PAUSE])}|$)")
    if START in step.names:
        handed_on = alphabet.members.get(HANDED_ON)
        choices += ["^", f"(?<={character_set(handed_on)})"] if handed_on else ["^"]
    if step.kind == "absent":
        return "".join(f"(?{'<' * looks_behind}!{choice})" for choice in choices)
    either = "|".join(choices) or _NEVER
    return either if step.least == step.most == 1 else f"(?:{either}){{{step.least},{step.most}}}"


def _members(names: Iterable[str], alphabet: Alphabet) -> tuple[list[str], list[str]]:
    """Those of one unit, and those of several, longest first."""
    spelled = alphabet.spelled(names)
    runs = sorted((codes for codes in spelled if len(codes) > 1), key=lambda codes: (-len(codes), codes))
    return [code for code in spelled if len(code) == 1], runs
