"""Runs the `like`, `unlike` and `expect` examples of a rule file."""

from collections.abc import Iterator

from lexc.compiler.diagnostics import Diagnostic
from lexc.compiler.linking import Definitions
from lexc.compiler.rules import RuleSource
from lexc.compiler.syntax import Item
from lexc.runtime.engine.weighing.judge import Judge
from lexc.runtime.engine.words.engine import Engine
from lexc.runtime.model.evidence import sign
from lexc.runtime.model.program import Program, Rule, named_in

_POLARITIES = {1: "positive", -1: "negative", 0: "neutral"}


class Examples:
    """The examples in the user's own files. A pack's are run only on request, since a user may overrule them."""

    def __init__(self, made: Definitions, with_packs: bool) -> None:
        self._rules = [
            source
            for source in made.rules
            if (with_packs or not source.span.source.bundled)
            and not any(name in made.broken_lists for step in source.rule.pattern for name in step.names)
        ]
        self._file_order = {source.rule.name: made.files.index(source.span.source) for source in made.rules}
        self._expectations = [pair for pair in made.expectations if with_packs or not pair[1].span.source.bundled]

    def __len__(self) -> int:
        return len(self._expectations) + sum(len(source.like) + len(source.unlike) for source in self._rules)

    def failures(self, program: Program) -> Iterator[Diagnostic]:
        if not self:
            return
        judge = Judge(program)
        for source in self._rules:
            yield from _rule_failures(source, judge.engine, self._file_order)
        for polarity, item in self._expectations:
            entry = judge.judge(item.text)
            found = _POLARITIES[sign(entry.score) if entry.kind == "sentiment" else 0]
            if found != polarity:
                message = f"{item.text} should be {polarity}, and is {found} ({entry.score:+.2f}, {entry.decided_by})"
                yield _failure(message, item, f"see why with: lexc explain {item.text}")


def _rule_failures(source: RuleSource, engine: Engine, file_order: dict[str, int]) -> Iterator[Diagnostic]:
    rule = source.rule
    for item in source.like:
        if not engine.fits(rule, item.text):
            yield _failure(f"`{rule.name}` does not match {item.text}", item, _reading(rule, item.text, engine))
        # A file that comes later has the right to overrule this one.
        elif (rival := _earlier_rule(rule, item.text, engine)) and file_order[rival.name] <= file_order[rule.name]:
            message = f"`{rival.name}` ({rival.place}) takes {item.text} before `{rule.name}` can"
            yield _failure(message, item, f"put `{rule.name}` first, or give `{rival.name}` an `except`")
    for item in source.unlike:
        if engine.fits(rule, item.text) and not _earlier_rule(rule, item.text, engine):
            hint = f"narrow the pattern, or add `except {item.text}` or `opaque {item.text}`"
            yield _failure(f"`{rule.name}` matches {item.text}, and should not", item, hint)


def _earlier_rule(rule: Rule, word: str, engine: Engine) -> Rule | None:
    firing, order = engine.first_firing(word), engine.program.rules
    return firing.rule if firing and order.index(firing.rule) < order.index(rule) else None


def _reading(rule: Rule, word: str, engine: Engine) -> str:
    if word in rule.exceptions:
        return "it is one of the rule's exceptions"
    if rule.when and (found := engine.analyser.type_of(word)) not in rule.when:
        return f"its type is {found}" if found else "only a word of two Chinese characters has a type"
    scan = engine.scan(word)
    relevant = named_in([rule]) if rule.kind == "shape" else engine.program.sequenced_lists()
    seen = [
        f"{morpheme.text} ({', '.join(lists)})"
        for morpheme in (scan.morphemes if rule.kind == "shape" else scan.sequence)
        if (lists := sorted(relevant.intersection(morpheme.weights)))
    ]
    return f"{word} reads as: {' '.join(seen)}" if seen else f"no morpheme of {word} is in the pattern's lists"


def _failure(message: str, item: Item, hint: str) -> Diagnostic:
    return Diagnostic("failing-example", message, item.span, hint)
