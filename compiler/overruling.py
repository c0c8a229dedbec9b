"""Keeps a pack's phrase rules from giving a score of their own to a word that the user has scored."""

from collections.abc import Container

from msgspec.structs import replace

from lexc.runtime.model.program import LONGEST_PATTERN, Program
from lexc.runtime.model.sentence_rules import SentenceRule, Step, takes_a_word


def with_own_words_first(program: Program, own_words: Container[str], packs_places: Container[str]) -> Program:
    """Only a rule that scores one word yields. Negation and degree still apply, and so does a rule on several words."""
    lists, rules = dict(program.lists), []
    for rule in program.sentence_rules:
        if rule.place in packs_places and (at := _scored_step(rule)) is not None:
            members = (word for name in rule.pattern[at].names for word in program.members(name))
            if quoted := {f'"{word}"': {word: 1.0} for word in members if word in own_words}:
                lists.update(quoted)
                rule = _with_step(rule, at, Step("absent", tuple(quoted)))
        rules.append(rule)
    return replace(program, lists=lists, sentence_rules=tuple(rules))


def _scored_step(rule: SentenceRule) -> int | None:
    gives_a_score = rule.kind == "phrase" and rule.factor and rule.source is None and not rule.becomes
    needed = [at for at, step in enumerate(rule.pattern) if takes_a_word(step)]
    return needed[0] if gives_a_score and len(needed) == 1 and len(rule.pattern) < LONGEST_PATTERN else None


def _with_step(rule: SentenceRule, at: int, step: Step) -> SentenceRule:
    return replace(
        rule,
        pattern=(*rule.pattern[:at], step, *rule.pattern[at:]),
        focus=(rule.focus[0], rule.focus[1] + 1),
        weights=tuple(index + (index >= at) for index in rule.weights),
        target=None if rule.target is None else rule.target + (rule.target >= at),
    )
