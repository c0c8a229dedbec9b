"""Checks one rule or shape, and lowers it to the program's form."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from lexc.compiler import fixes, syntax
from lexc.compiler.diagnostics import Diagnostic, Span
from lexc.compiler.lists import Lists
from lexc.compiler.loading import Loader
from lexc.runtime.model.program import (
    DERIVED_TYPES,
    DERIVING_SHAPES,
    LONGEST_PATTERN,
    MOST_REPEATS,
    MOST_VARIABLES,
    Element,
    Result,
    Rule,
)
from lexc.runtime.model.sentence_rules import SentenceRule
from lexc.runtime.model.type_model import COMPOUND_TYPES

AnyRule = TypeVar("AnyRule", bound=Rule | SentenceRule, covariant=True)
_ONE_WORD = "word"


@dataclass(frozen=True)
class RuleSource(Generic[AnyRule]):
    rule: AnyRule
    span: Span
    like: list[syntax.Item]
    unlike: list[syntax.Item]


def lower_rule(
    statement: syntax.RuleStatement, lists: Lists, loader: Loader, problems: list[Diagnostic]
) -> RuleSource[Rule] | None:
    limits = loader.words(statement.clauses.get("when", []))
    types = [item for item in limits if item.text != _ONE_WORD]
    found = [*_pattern_problems(statement), *_result_problems(statement), *_type_problems(statement, types)]
    problems += found
    like, unlike = (loader.examples(statement.clauses.get(key, [])) for key in ("like", "unlike"))
    excepted = tuple(sorted({item.text for item in loader.words(statement.clauses.get("except", []))}))
    named = (name for step in statement.steps for name in step.names)
    keys = {name.text: name.text if _is_variable(name) else lists.use(name) for name in named}
    if found or not all(keys.values()):
        return None
    pattern = tuple(
        Element(
            "variable" if _is_variable(step.names[0]) else "lists", tuple(keys[n.text] for n in step.names), step.repeat
        )
        for step in statement.steps
    )
    result = Result(
        statement.factor + 0.0,
        tuple(keys[name.text] for name in statement.operands if not _is_variable(name)),
        tuple(name.text for name in statement.operands if _is_variable(name)),
    )
    name, span = statement.name
    when = tuple(dict.fromkeys(item.text for item in types))
    text = f"{statement.text} when {' '.join(when)}" if when else statement.text
    one_word = len(types) < len(limits)
    rule = Rule(name, statement.kind, pattern, result, statement.decides, excepted, text, span.place, when, one_word)
    return RuleSource(rule, span, like, unlike)


def _is_variable(name: syntax.Name) -> bool:
    return name.text.startswith("$")


def _pattern_problems(statement: syntax.RuleStatement) -> Iterator[Diagnostic]:
    variables = [step for step in statement.steps if _is_variable(step.names[0])]
    if len(statement.steps) > LONGEST_PATTERN or len({step.names[0].text for step in variables}) > MOST_VARIABLES:
        message = f"a pattern has at most {LONGEST_PATTERN} elements and {MOST_VARIABLES} variables"
        yield Diagnostic("pattern-too-long", message, statement.name.span, "split it into simpler ones")
    elif variables and sum(step.repeat in ("+", "*") for step in statement.steps) > MOST_REPEATS:
        message = f"a shape with variables has at most {MOST_REPEATS} elements that repeat"
        yield Diagnostic("pattern-too-long", message, statement.name.span, "split it into simpler ones")
    for step in variables:
        span = step.names[0].span
        if statement.kind == "rule":
            hint = "write `shape` in place of `rule` to match characters by position"
            yield Diagnostic("bad-pattern", "a `rule` has no variables", span, hint)
        elif step.repeat in ("?", "*"):
            hint = "$x is one character, and $x+ is one or more"
            yield Diagnostic("bad-pattern", f"a variable cannot take `{step.repeat}`", span, hint)
    for name in (name for step in statement.steps for name in step.names if name.text == '""'):
        yield Diagnostic("bad-pattern", "the quotation is empty", name.span, "remove it")


def _type_problems(statement: syntax.RuleStatement, types: list[syntax.Item]) -> Iterator[Diagnostic]:
    known = (*DERIVED_TYPES, *COMPOUND_TYPES)
    if types and statement.name.text in DERIVING_SHAPES:
        message = f"`{statement.name.text}` gives words their type, so it cannot ask for one"
        yield Diagnostic("bad-pattern", message, types[0].span, "rename it, or remove `when`")
    for text, _, span in types:
        if text not in known:
            hint = f"the types are {', '.join(known)}"
            yield fixes.with_guess(Diagnostic("unknown-name", f"no type is called `{text}`", span, hint), text, known)


def _result_problems(statement: syntax.RuleStatement) -> Iterator[Diagnostic]:
    in_pattern = {name.text for step in statement.steps for name in step.names}
    for text, span in statement.operands:
        if text not in in_pattern:
            hint = "a result can name only the lists and variables of its pattern"
            unknown = Diagnostic("unknown-name", f"`{text}` is not in this pattern", span, hint)
            yield fixes.with_guess(unknown, text, in_pattern)
    limit = 10 if statement.operands else 1
    if not abs(statement.factor) <= limit:
        what = "a factor is at most 10" if statement.operands else "a score is from -1 to 1"
        yield Diagnostic("out-of-range", f"{statement.factor:g} is too large", statement.result_span, what)
