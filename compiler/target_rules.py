"""Checks one `target` rule and lowers it, and runs its examples."""

import re
from collections.abc import Iterator

from lexc.compiler import fixes, syntax
from lexc.compiler.diagnostics import Diagnostic
from lexc.compiler.lists import Lists
from lexc.compiler.loading import Loader
from lexc.compiler.rules import RuleSource
from lexc.compiler.sentence_rules import TARGET, Lowering, Mistake, bad_pattern, with_examples
from lexc.runtime.engine.interpreter import Interpreter
from lexc.runtime.model.sentence_rules import OPINIONS, PHRASE, PLEASANT, UNPLEASANT, Step, takes_a_word
from lexc.runtime.model.targets import TargetRule

_RIVAL, _TOPIC, _NOTHING = "rival", "topic", "nothing"
_LABELS = (TARGET, _RIVAL, _TOPIC)
_BRACKETED = re.compile(r"\[([^\[\]]+)\]")


def lower_target_rule(
    statement: syntax.SentenceStatement, lists: Lists, loader: Loader, problems: list[Diagnostic]
) -> list[RuleSource[TargetRule]]:
    """Empty after a mistake."""
    found = with_examples(statement, lambda: _TargetLowering(statement, lists, {}).rule(), loader, problems)
    return [found] if found else []


class _TargetLowering(Lowering):
    def rule(self) -> TargetRule:
        statement, (pattern, focus) = self._statement, self._pattern()
        self._check_elements()
        targets, rivals, topics = (
            tuple(at for at, step in enumerate(statement.steps) if step.label == label) for label in _LABELS
        )
        becomes, result = self._result()
        source = None if becomes or topics else self._opinion(pattern, focus)
        if becomes:
            fits = not (rivals or topics) and all(at in range(*focus) for at in targets)
            hint = "with `as`, only `target:` is a label, and it stands inside any square brackets"
        elif source is None:
            fits = not (targets or rivals) and (result == _NOTHING) != bool(topics) and result != _TOPIC
            hint = "add `opinion` to the pattern; or to say what a clause is about, label an element `topic:`"
        else:
            fits = bool(targets) != bool(result) and source not in (*targets, *rivals)
            hint = "label an element `target:`, or else end the rule with `-> topic` or `-> nothing`"
        if not fits:
            raise bad_pattern("this does not say what the target is", self._span, hint)
        return TargetRule(
            statement.name.text,
            "target",
            pattern,
            focus,
            statement.text,
            self._span.place,
            source=source,
            becomes=becomes,
            targets=targets or topics,
            rivals=rivals,
            takes_topic=result == _TOPIC,
        )

    def _check_elements(self) -> None:
        for step in self._statement.steps:
            if step.label and step.label not in _LABELS:
                hint = "the labels are `target:`, `rival:` and `topic:`"
                unknown = Diagnostic("bad-pattern", f"a target rule has no label `{step.label}`", step.span, hint)
                raise Mistake(fixes.with_guess(unknown, step.label, _LABELS))
            for name in step.names:
                if self._keys[name.text] in (PHRASE, PLEASANT, UNPLEASANT):
                    raise bad_pattern(f"a target rule cannot ask for `{name.text}`", name.span, "use a list")

    def _result(self) -> tuple[str, str]:
        """The list after `as`, or else `topic` or `nothing`."""
        if not (outcome := self._statement.outcome):
            return "", ""
        words = [name.text for name in outcome.operands]
        is_plain = outcome.factor == 1 and not outcome.scope
        if is_plain and outcome.becomes and not words:
            return self._list(outcome.becomes), ""
        if is_plain and not outcome.becomes and words in ([_TOPIC], [_NOTHING]):
            return "", words[0]
        raise bad_pattern("a target rule gives no score", outcome.span, "write `as LIST`, `topic` or `nothing` here")

    def _opinion(self, pattern: tuple[Step, ...], focus: tuple[int, int]) -> int | None:
        """The element that the rule finds a target for."""
        if self._statement.focuses:
            found = [*range(*focus)]
        else:
            found = [at for at, step in enumerate(pattern) if _is_an_opinion(step)]
        if len(found) > 1 or any(pattern[at].most > 1 or not takes_a_word(pattern[at]) for at in found):
            hint = "put that one element in square brackets, with no `+` or `*`"
            raise bad_pattern("a target rule finds the target of one opinion", self._span, hint)
        return found[0] if found else None


def _is_an_opinion(step: Step) -> bool:
    return takes_a_word(step) and set(step.names) <= set(OPINIONS)


def target_failures(source: RuleSource[TargetRule], interpreter: Interpreter) -> Iterator[Diagnostic]:
    """In an example, square brackets mark all the targets that its opinions must have."""
    rule, scorer = source.rule, interpreter.scorer
    for item, is_like in [*((item, True) for item in source.like), *((item, False) for item in source.unlike)]:
        text, wanted = _BRACKETED.sub(r"\1", item.text), _BRACKETED.findall(item.text)
        reading = scorer.reader.read(scorer.reader.tokens(text))
        applied = {used.place: used.name for used in scorer.targets.rules(reading)}
        found = sorted({(one.target_start, one.target) for one in scorer.opinions(text) if one.target})
        if (rule.place in applied) != is_like:
            message = f"does not match {text}" if is_like else f"matches {text}, and should not"
        elif wanted and wanted != [target for _, target in found]:
            message = f"should make {text} about {' and '.join(wanted)}"
            message += f", and it is about {' and '.join(target for _, target in found) or 'nothing'}"
        else:
            continue
        words = " / ".join(unit.text for unit in reading.units)
        hint = f"its words are {words}" + "; it has no opinion" * (not any(reading.values))
        hint += f"; {', '.join(f'`{name}`' for name in applied.values())} applied" * bool(applied)
        yield Diagnostic("failing-example", f"`{rule.name}` {message}", item.span, hint)
