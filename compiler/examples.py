"""Runs the `like`, `unlike` and `expect` examples of a rule file, through the reader that scores texts."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from lexc.compiler.diagnostics import Diagnostic, Source, warning
from lexc.compiler.linking import Definitions
from lexc.compiler.rules import RuleSource
from lexc.compiler.syntax import Item
from lexc.compiler.target_rules import target_failures
from lexc.runtime.engine.interpreter import Interpreter
from lexc.runtime.engine.words.engine import SENTIMENT_THRESHOLD, Engine
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.evidence import sign
from lexc.runtime.model.method import DEFAULT
from lexc.runtime.model.program import DERIVING_SHAPES, LONGEST_WORD, Program, Rule, lists_seen, named_in
from lexc.runtime.model.sentence_rules import SentenceRule

_POLARITIES = {1: "positive", -1: "negative", 0: "neutral"}


class Examples:
    """The examples in the user's own files. A pack's are run only on request, since a user may overrule them."""

    def __init__(self, made: Definitions, program: Program, with_packs: bool) -> None:
        # What one pack borrows from another has examples in the other's words.
        own_pack = made.files[-1].name.partition("/")[0]

        def is_checked(file: Source) -> bool:
            return not file.bundled or (with_packs and file.name.partition("/")[0] in (own_pack, "core"))

        def is_run(source: RuleSource[Rule] | RuleSource[SentenceRule]) -> bool:
            is_whole = all(made.lists.broken.isdisjoint(step.names) for step in source.rule.pattern)
            return is_whole and is_checked(source.span.source)

        self._program = program
        self._word_rules, self._sentence_rules = [*filter(is_run, made.rules)], [*filter(is_run, made.sentence_rules)]
        self._target_rules = [*filter(is_run, made.target_rules)]
        self._file_order = {source.rule.place: made.files.index(source.span.source) for source in made.rules}
        self._expectations = [pair for pair in made.expectations if is_checked(pair[1].span.source)]
        self._of_categories = [e for e in made.category_examples if is_checked(e.item.span.source)]

    def __len__(self) -> int:
        return len(self._items())

    def _items(self) -> list[Item]:
        sources: list[RuleSource[Any]] = [*self._word_rules, *self._sentence_rules, *self._target_rules]
        items = [item for source in sources for item in (*source.like, *source.unlike)]
        return items + [example.item for example in self._of_categories] + [item for _, item in self._expectations]

    def failures(self) -> Iterator[Diagnostic]:
        if texts := [item.text for item in self._items()]:
            self._interpreter.scorer.reader.expect("".join(texts))
        for word_rule in self._word_rules:
            yield from self._word_rule_failures(word_rule)
        for source in self._sentence_rules:
            rule = source.rule
            for item in source.like:
                if not self._interpreter.scorer.applies(rule, item.text):
                    yield _failure(f"`{rule.name}` does not match {item.text}", item, self._as_read(item.text))
                elif rule.scaled and not source.span.source.bundled and not self._is_shown(rule, item.text):
                    hint = f"give the example an opinion in the rule's scope, `{rule.scope}`"
                    yield _failure(f"`{rule.name}` changes no opinion in {item.text}", item, hint)
            for item in source.unlike:
                if self._interpreter.scorer.applies(rule, item.text):
                    hint = "narrow the pattern, with `!` or a gap's `stop`"
                    yield _failure(f"`{rule.name}` matches {item.text}, and should not", item, hint)
        for target_rule in self._target_rules:
            if target_rule.like or target_rule.unlike:
                yield from target_failures(target_rule, self._interpreter)
        for example in self._of_categories:
            yield from example.failures(self._interpreter)
        for polarity, item in self._expectations:
            entry = self._as_scored(item.text)
            found = _POLARITIES[sign(entry.score) if entry.kind == "sentiment" else 0]
            if found != polarity:
                message = f"{item.text} should be {polarity}, and is {found} ({entry.score:+.2f}, {entry.decided_by})"
                yield _failure(message, item, f"see why with: lexc explain {_for_a_shell(item.text)}")

    @cached_property
    def _interpreter(self) -> Interpreter:
        """It reads as a lexicon does that was built with no corpus."""
        judge = Interpreter(DEFAULT, self._program).words.judge
        entries = (judge(text) for text in self._program.whole_morphemes() if text not in self._program.words)
        return Interpreter(DEFAULT, self._program, {e.word: e for e in entries if e.kind == "sentiment"}.copy)

    def _is_shown(self, rule: SentenceRule, text: str) -> bool:
        return any(use.place == rule.place for match in self._interpreter.scorer.matches(text) for use in match.rules)

    def _as_scored(self, text: str) -> Entry:
        """A sentence rule can change even a listed word that stands alone."""
        scorer = self._interpreter.scorer
        is_changed = scorer.reader.read(scorer.reader.tokens(text)).uses
        return (scorer.composed(text) if is_changed else None) or self._interpreter.judge(text)

    def _word_rule_failures(self, source: RuleSource[Rule]) -> Iterator[Diagnostic]:
        rule, is_own = source.rule, not source.span.source.bundled
        for item in source.like:
            engine, text = self._interpreter.engine, item.text
            if self._interpreter.scorer.applies(rule, text):
                continue
            if not (len(text) <= LONGEST_WORD and engine.fits(rule, text)):
                yield _failure(f"`{rule.name}` does not match {text}", item, _as_scanned(rule, text, engine))
            elif rival := _earlier_rule(rule, text, engine):
                # A file that comes later has the right to overrule this one.
                if self._file_order[rival.place] <= self._file_order[rule.place]:
                    message = f"`{rival.name}` ({rival.place}) takes {text} before `{rule.name}` can"
                    yield _failure(message, item, f"put `{rule.name}` first, or give `{rival.name}` an `except`")
            elif is_own and rule.name not in DERIVING_SHAPES:
                yield from self._idle(rule, item)
        for item in source.unlike:
            engine, text = self._interpreter.engine, item.text
            message = f"`{rule.name}` matches {text}, and should not"
            is_word = len(text) <= LONGEST_WORD and text.isalnum()
            if is_word and engine.fits(rule, text) and not _earlier_rule(rule, text, engine):
                yield _failure(message, item, f"narrow the pattern, or add `except {text}` or `opaque {text}`")
            elif self._interpreter.scorer.applies(rule, text):
                hint = (
                    "it takes a part of it; narrow the pattern, or write a `phrase`, which can look at its neighbours"
                )
                # Format 1 tested an example only as one word, and such a file must still compile.
                yield warning("partial-example", message, item.span, hint) if is_word else _failure(message, item, hint)

    def _idle(self, rule: Rule, item: Item) -> Iterator[Diagnostic]:
        """The pattern fits the example, and yet the rule has no part in its score. Format 1 let that pass."""
        text, firing = item.text, self._interpreter.engine.firing(rule, item.text)
        matches = [match for match in self._interpreter.scorer.matches(text) if match.kind == "sentiment"]
        if firing is None:
            reason, hint = "its part has none", "give the part a `word` line"
        elif abs(firing.evidence.value) < SENTIMENT_THRESHOLD and not matches:
            return
        elif listing := self._program.words.get(text):
            reason = f"the line at {listing.place_of(text)} comes first"
            hint = "remove that line" if listing.decides else "write `->` in place of `~>`"
        else:
            reason, hint = "a text is not read that way", self._as_read(text)
        yield warning(
            "idle-example", f"`{rule.name}` matches {text} and gives it no score, since {reason}", item.span, hint
        )

    def _as_read(self, text: str) -> str:
        reader = self._interpreter.scorer.reader
        reading = reader.read(reader.tokens(text))
        rules = dict.fromkeys(f"`{use.rule.name}`" for use in reading.uses)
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


def _for_a_shell(text: str) -> str:
    return text if text.isalnum() else f'"{text}"'
