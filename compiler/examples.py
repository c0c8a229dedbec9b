"""Runs the `like`, `unlike` and `expect` examples of a rule file, through the reader that scores texts."""

from collections.abc import Iterator
from functools import cached_property

from lexc.compiler.diagnostics import Diagnostic, warning
from lexc.compiler.linking import Definitions
from lexc.compiler.rules import RuleSource
from lexc.compiler.syntax import Item
from lexc.runtime.engine.interpreter import Interpreter
from lexc.runtime.engine.sentences.runs import takes_runs
from lexc.runtime.engine.words.engine import Engine
from lexc.runtime.model.evidence import sign
from lexc.runtime.model.method import DEFAULT
from lexc.runtime.model.program import LONGEST_WORD, Program, Rule, lists_seen, named_in
from lexc.runtime.model.sentence_rules import SentenceRule

_POLARITIES = {1: "positive", -1: "negative", 0: "neutral"}


class Examples:
    """The examples in the user's own files. A pack's are run only on request, since a user may overrule them."""

    def __init__(self, made: Definitions, program: Program, with_packs: bool) -> None:
        def is_run(source: RuleSource[Rule] | RuleSource[SentenceRule]) -> bool:
            is_whole = all(made.lists.broken.isdisjoint(step.names) for step in source.rule.pattern)
            return is_whole and (with_packs or not source.span.source.bundled)

        self._program = program
        self._word_rules, self._sentence_rules = [*filter(is_run, made.rules)], [*filter(is_run, made.sentence_rules)]
        self._file_order = {source.rule.place: made.files.index(source.span.source) for source in made.rules}
        self._expectations = [pair for pair in made.expectations if with_packs or not pair[1].span.source.bundled]

    def __len__(self) -> int:
        shown = [len(s.like) + len(s.unlike) for s in self._word_rules]
        return len(self._expectations) + sum(shown) + sum(len(s.like) + len(s.unlike) for s in self._sentence_rules)

    def failures(self) -> Iterator[Diagnostic]:
        for word_rule in self._word_rules:
            yield from self._word_rule_failures(word_rule)
        for source in self._sentence_rules:
            rule = source.rule
            for item in source.like:
                if not self._interpreter.scorer.applies(rule, item.text):
                    yield _failure(f"`{rule.name}` does not match {item.text}", item, self._as_read(item.text))
            for item in source.unlike:
                if self._interpreter.scorer.applies(rule, item.text):
                    hint = "narrow the pattern, with `!` or a gap's `stop`"
                    yield _failure(f"`{rule.name}` matches {item.text}, and should not", item, hint)
        for polarity, item in self._expectations:
            entry = self._interpreter.judge(item.text)
            found = _POLARITIES[sign(entry.score) if entry.kind == "sentiment" else 0]
            if found != polarity:
                message = f"{item.text} should be {polarity}, and is {found} ({entry.score:+.2f}, {entry.decided_by})"
                yield _failure(message, item, f"see why with: lexc explain {item.text}")

    @cached_property
    def _interpreter(self) -> Interpreter:
        return Interpreter(DEFAULT, self._program)

    def _word_rule_failures(self, source: RuleSource[Rule]) -> Iterator[Diagnostic]:
        rule = source.rule
        for item in source.like:
            engine, text = self._interpreter.engine, item.text
            if takes_runs(rule) and self._interpreter.scorer.applies(rule, text):
                continue
            if not (len(text) <= LONGEST_WORD and engine.fits(rule, text)):
                yield _failure(f"`{rule.name}` does not match {text}", item, _as_scanned(rule, text, engine))
            elif rival := _earlier_rule(rule, text, engine):
                # A file that comes later has the right to overrule this one.
                if self._file_order[rival.place] <= self._file_order[rule.place]:
                    message = f"`{rival.name}` ({rival.place}) takes {text} before `{rule.name}` can"
                    yield _failure(message, item, f"put `{rule.name}` first, or give `{rival.name}` an `except`")
            elif takes_runs(rule) and not engine.firing(rule, text) and not source.span.source.bundled:
                message = f"`{rule.name}` matches {text} and gives it no score, since its part has none"
                yield warning("idle-example", message, item.span, "give the part a `word` line")
        for item in source.unlike:
            engine, text = self._interpreter.engine, item.text
            is_taken = len(text) <= LONGEST_WORD and engine.fits(rule, text) and not _earlier_rule(rule, text, engine)
            if is_taken or (" " in text and self._interpreter.scorer.applies(rule, text)):
                hint = f"narrow the pattern, or add `except {text}` or `opaque {text}`"
                yield _failure(f"`{rule.name}` matches {text}, and should not", item, hint)

    def _as_read(self, text: str) -> str:
        reader = self._interpreter.scorer.reader
        reading = reader.read(reader.tokens(text), explains=True)
        rules = dict.fromkeys(f"`{rule.name}`" for rule in reading.rules())
        return f"its words are {' / '.join(u.text for u in reading.units)}" + f"; {', '.join(rules)} applied" * bool(
            rules
        )


def _earlier_rule(rule: Rule, word: str, engine: Engine) -> Rule | None:
    firing, order = engine.first_firing(word), engine.program.rules
    return firing.rule if firing and order.index(firing.rule) < order.index(rule) else None


def _as_scanned(rule: Rule, word: str, engine: Engine) -> str:
    if word in rule.exceptions:
        return "it is one of the rule's exceptions"
    if rule.when and (found := engine.analyser.type_of(word)) not in rule.when:
        return f"its type is {found}" if found else "only a word of two Chinese characters has a type"
    scan = engine.scan(word)
    relevant = frozenset(named_in([rule])) if rule.kind == "shape" else lists_seen(rule)
    seen = [
        f"{morpheme.text} ({', '.join(lists)})"
        for morpheme in (scan.morphemes if rule.kind == "shape" else scan.sequence(relevant))
        if (lists := sorted(relevant.intersection(morpheme.weights)))
    ]
    return f"{word} reads as: {' '.join(seen)}" if seen else f"no morpheme of {word} is in the pattern's lists"


def _failure(message: str, item: Item, hint: str) -> Diagnostic:
    return Diagnostic("failing-example", message, item.span, hint)
