"""Checks one split, phrase or clause rule, and lowers it to the program's form."""

import math
from collections.abc import Callable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

from lexc.compiler import fixes, syntax
from lexc.compiler.diagnostics import Diagnostic, Span
from lexc.compiler.lists import Lists
from lexc.compiler.loading import Loader
from lexc.compiler.rules import AnyRule, RuleSource
from lexc.runtime.model.program import LONGEST_PATTERN, NEGATOR
from lexc.runtime.model.sentence_rules import (
    BUILT_IN_ELEMENTS,
    LONG,
    LONGEST_GAP,
    MOST_READINGS,
    MOST_REPEATED,
    OPINIONS,
    PHRASE,
    SentenceRule,
    Step,
    readings,
    takes_a_word,
)

TARGET = "target"
_LARGEST_FACTOR = 10
_last_lowered = WeakKeyDictionary[syntax.SentenceStatement, tuple[object, SentenceRule]]()


class Mistake(Exception):
    """Stops the lowering of one rule. It holds the diagnostic, unless that has been given already."""


class Lowering:
    def __init__(
        self, statement: syntax.SentenceStatement, lists: Lists, numbers: Mapping[str, syntax.Setting]
    ) -> None:
        self._statement, self._lists, self._numbers = statement, lists, numbers
        self._span = statement.name.span
        named = [name for step in statement.steps for name in (*step.names, *step.over)]
        self._keys = {name.text: lists.use(name, elements=True) for name in named}
        if not all(self._keys.values()):
            raise Mistake
        for name in named:
            if not name.text.strip('" '):
                raise bad_pattern("the quotation is empty", name.span, "remove it")
            if self._keys[name.text] == LONG and statement.kind != "split":
                raise bad_pattern("only a `split` can ask for `long`", name.span, "use `any`, or a list")

    def _pattern(self) -> tuple[tuple[Step, ...], tuple[int, int]]:
        """With its focus."""
        statement = self._statement
        pattern = tuple(map(self._step, statement.steps))
        if len(pattern) > LONGEST_PATTERN or readings(pattern) > MOST_READINGS:
            message = (
                f"a pattern has at most {LONGEST_PATTERN} elements, and {MOST_READINGS:,} ways to match in a place"
            )
            raise Mistake(Diagnostic("pattern-too-long", message, self._span, "shorten its gaps, or make two rules"))
        if unfit := statement.clauses.keys() - {"like", "unlike"}:
            raise bad_pattern(f"a {statement.kind} takes no `{min(unfit)}`", self._span, "keep a word out with `!`")
        if len(statement.focuses) > (statement.kind in ("phrase", TARGET)):
            raise bad_pattern(
                "only a phrase or a target has square brackets, and one pair at most", self._span, "remove them"
            )
        leading = next((at for at, step in enumerate(pattern) if step.kind != "absent"), 0)
        focus = statement.focuses[0] if statement.focuses else (leading, len(pattern))
        if not any(map(takes_a_word, pattern[slice(*focus)])):
            raise bad_pattern("this could match no word at all", self._span, "give it an element with no `?` or `*`")
        return pattern, focus

    def rule(self) -> SentenceRule:
        """A pack's statements outlive a compile, and seldom mean anything else in the next."""
        operands = self._statement.outcome.operands if self._statement.outcome else ()
        numbers = (self._numbers[text].value if text in self._numbers else None for text, _ in operands)
        meanings = (*self._keys.values(), *numbers)
        last = _last_lowered.get(self._statement)
        if last is None or last[0] != meanings:
            last = _last_lowered[self._statement] = meanings, self._rule()
        return last[1]

    def _rule(self) -> SentenceRule:
        statement, (pattern, focus) = self._statement, self._pattern()
        labels: dict[str, int] = {}
        for at, step in enumerate(statement.steps):
            if step.label and labels.setdefault(step.label, at) != at:
                raise bad_pattern(f"two elements have the label `{step.label}`", step.span, "rename or remove one")
        target = labels.get(TARGET)
        if target is not None and statement.kind == "clause" and not takes_a_word(pattern[target]):
            raise bad_pattern(
                "this target could be no word at all", statement.steps[target].span, "remove its `?` or `*`"
            )
        name, kind, text = statement.name.text, statement.kind, statement.text
        return SentenceRule(name, kind, pattern, focus, text, self._span.place, target=target, **self._outcome(focus))

    def _step(self, step: syntax.SentenceStep) -> Step:
        keys, over = (tuple(self._keys[name.text] for name in named) for named in (step.names, step.over))
        if step.kind != "gap":
            return Step(
                step.kind, keys, int(step.repeat in ("", "+")), MOST_REPEATED if step.repeat in ("+", "*") else 1
            )
        if not 0 < step.reach <= LONGEST_GAP:
            message = f"a gap is from 1 to {LONGEST_GAP} words long"
            raise Mistake(Diagnostic("out-of-range", message, step.span, "write it as ..3"))
        if not {*OPINIONS, NEGATOR}.issuperset(over):
            raise bad_pattern(
                "`over` takes opinion, praise, blame or negator", step.span, "a gap passes all other words anyway"
            )
        return Step("gap", keys, 0, step.reach, over)

    def _outcome(self, focus: tuple[int, int]) -> dict[str, Any]:
        """The rule's fields that its result sets."""
        kind, outcome = self._statement.kind, self._statement.outcome
        if kind == "split":
            if outcome:
                raise bad_pattern("a split has no result", outcome.span, "remove the arrow and what follows it")
            return {}
        if outcome is None or math.isnan(outcome.factor):
            raise bad_pattern(f"a {kind} needs a result", self._span, "add one, such as ~> -0.5")
        fields = self._product(outcome, focus)
        becomes = self._list(outcome.becomes) if outcome.becomes else ""
        if kind == "phrase" and outcome.scope:
            raise bad_pattern("only a clause rule has `in`", outcome.span, "write `clause` in place of `phrase`")
        hands_on = outcome.scope == "next" and becomes and not outcome.operands
        scales = outcome.scope not in ("", "next") and fields.get("scaled") and not becomes
        if kind == "clause" and not (hands_on or scales):
            hint = "write it like `0.5 * opinion in rest`, or `as LIST in next`"
            raise bad_pattern(
                "a clause rule multiplies the opinions in a scope, or hands a word on", outcome.span, hint
            )
        return fields | {"decides": outcome.decides, "becomes": becomes, "scope": outcome.scope}

    def _product(self, outcome: syntax.Outcome, focus: tuple[int, int]) -> dict[str, Any]:
        steps, is_clause = self._statement.steps, self._statement.kind == "clause"
        fields: dict[str, Any] = {"factor": outcome.factor + 0.0, "weights": ()}
        settings: list[Span] = []
        for text, span in outcome.operands:
            holders = [
                at
                for at, step in enumerate(steps)
                if step.kind == "units" and (step.label == text or any(name.text == text for name in step.names))
            ]
            inside = [at for at in holders if at in range(*focus)]
            labelled = next((steps[at] for at in holders if steps[at].label == text), None)
            is_opinion = self._holds_opinion(labelled) if labelled else self._key(text) in OPINIONS
            if is_opinion and is_clause:
                if labelled or "scaled" in fields:
                    hint = "name `opinion`, `praise` or `blame`, once and with no label"
                    raise bad_pattern("a clause rule multiplies all the opinions of one kind in its scope", span, hint)
                fields["scaled"] = BUILT_IN_ELEMENTS[text]
            elif is_opinion and holders:
                if not inside or "source" in fields or steps[inside[0]].repeat:
                    hint = "label the one that counts, as in `kept:praise`, and keep it inside any square brackets"
                    raise bad_pattern("a result takes the value of one opinion, which the phrase must hold", span, hint)
                fields["source"] = inside[0]
            elif holders:
                fields["weights"] += (holders[0],)
            elif text in self._numbers:
                fields["factor"] *= self._numbers[text].value
                settings.append(self._numbers[text].name.span)
            else:
                hint = "a result can name the lists and labels of its pattern, and the packs' numbers"
                unknown = Diagnostic("unknown-name", f"`{text}` is not in this pattern", span, hint)
                raise Mistake(fixes.with_guess(unknown, text, {*self._keys, *self._numbers}))
        is_score = not (outcome.becomes or fields["weights"] or fields.keys() & {"source", "scaled"})
        if not abs(fields["factor"]) <= (1 if is_score else _LARGEST_FACTOR):
            hint = "a score is from -1 to 1" if is_score else f"a factor is at most {_LARGEST_FACTOR}"
            # The user's `set` line is the one to mend, and not the pack's rule.
            first, *related = sorted([outcome.span, *settings], key=lambda span: span.source.bundled)
            raise Mistake(Diagnostic("out-of-range", f"{fields['factor']:g} is too large", first, hint, (*related,)))
        return fields

    def _list(self, name: syntax.Name) -> str:
        if not (key := self._lists.use(name)):
            raise Mistake
        return key

    def _key(self, name: str) -> str | None:
        return self._keys.get(name, BUILT_IN_ELEMENTS.get(name))

    def _holds_opinion(self, step: syntax.SentenceStep) -> bool:
        """A label stands for an opinion's value. On an element of lists alone, it stands for their weight."""
        return any(name.text[0] == '"' or self._key(name.text) in (*OPINIONS, PHRASE) for name in step.names)


def lower_sentence_rule(
    statement: syntax.SentenceStatement,
    lists: Lists,
    numbers: Mapping[str, syntax.Setting],
    loader: Loader,
    problems: list[Diagnostic],
) -> RuleSource[SentenceRule] | None:
    return with_examples(statement, lambda: Lowering(statement, lists, numbers).rule(), loader, problems)


def with_examples(
    statement: syntax.SentenceStatement, lower: Callable[[], AnyRule], loader: Loader, problems: list[Diagnostic]
) -> RuleSource[AnyRule] | None:
    like, unlike = (loader.examples(statement.clauses.get(key, [])) for key in ("like", "unlike"))
    try:
        return RuleSource(lower(), statement.name.span, like, unlike)
    except Mistake as mistake:
        problems += mistake.args
        return None


def bad_pattern(message: str, span: Span, hint: str) -> Mistake:
    return Mistake(Diagnostic("bad-pattern", message, span, hint))
