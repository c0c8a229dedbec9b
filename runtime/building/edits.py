"""What an edit to the rules can touch, so that a rebuild need not redo the rest."""

from collections.abc import Collection, Iterable, Iterator, Sequence

import ahocorasick
from msgspec.structs import replace

from lexc.runtime.model.numbers import NEUTRAL_BAND
from lexc.runtime.model.program import NUMERALS, Program, Rule, SynonymGroup, unanchored
from lexc.runtime.model.sentence_rules import BUILT_IN_ELEMENTS, SentenceRule, takes_a_word

AnyRule = Rule | SentenceRule
Needs = list[list[str]]
"""All that a rule matches holds a text from each of these. The rarest come first."""

_NEARBY = 20
"""In characters. A rule seldom reaches further."""


class Edit:
    """The two programs make the same of any word or text that holds none of the `triggers`."""

    def __init__(self, words: Iterable[str], rules: Iterable[Needs]) -> None:
        others: dict[str, list[Needs]] = {}
        for rarest, *rest in ([_as_in_texts(words)], *rules):
            for trigger in rarest:
                others.setdefault(trigger, []).append(rest)
        self.triggers = others.keys() - {""}
        self._automaton = ahocorasick.Automaton()
        for trigger in self.triggers:
            self._automaton.add_word(trigger, others[trigger])
        self._automaton.make_automaton()

    def ends_in(self, text: str) -> Iterator[int]:
        """The last character of each trigger in a text that has no spaces."""
        return (end for end, _ in self._found_in(text))

    def likely_ends_in(self, text: str) -> Iterator[int]:
        """Only of those that have the other words of their rule nearby."""
        for end, rules in self._found_in(text):
            is_nearby = text[max(end - _NEARBY, 0) : end + _NEARBY].__contains__
            if any(all(any(map(is_nearby, texts)) for texts in needs) for needs in rules):
                yield end

    def touches(self, text: str) -> bool:
        return next(self.ends_in(text.replace(" ", "")), None) is not None

    def _found_in(self, text: str) -> Iterable[tuple[int, list[Needs]]]:
        return self._automaton.iter(text) if self.triggers else ()


def edit_between(old: Program, new: Program, synonyms: Sequence[SynonymGroup] = ()) -> Edit | None:
    """None if anything at all may have changed."""
    if _remainder(old) != _remainder(new):
        return None
    rescored = set(_rescored(old, new))
    stated = {*rescored, *_moved_members(old, new)}
    triggers = {*stated, *_scattered(stated, new)}
    for group in (*new.thesaurus, *synonyms) if rescored else ():
        if not rescored.isdisjoint(members := (*group.words, *group.antonyms)):
            triggers.update(members)
    before, after = _rules(old), _rules(new)
    if [rule for rule in before if rule in after] != [rule for rule in after if rule in before]:
        return None
    rules = [_needs(rule, old) for rule in before if rule not in after]
    rules += [_needs(rule, new) for rule in after if rule not in before]
    return Edit(triggers, rules) if all(rules) else None


def _remainder(program: Program) -> Program:
    """Without the parts that are compared one by one, and those that no opinion depends on."""
    program = replace(program, listings=(), lists={}, rules=(), sentence_rules=(), classes=())
    program = replace(program, targets={}, numbers=program.numbers | {NEUTRAL_BAND: 0.0})
    return replace(program, aspects=(), categories={}, choices={}, target_rules=())


def _rescored(old: Program, new: Program) -> Iterator[str]:
    for word in {word for listing in set(old.listings) ^ set(new.listings) for word in listing.words}:
        before, after = (
            (listing.score, listing.decides) if (listing := program.words.get(word)) else None for program in (old, new)
        )
        if before != after:
            yield word


def _moved_members(old: Program, new: Program) -> Iterator[str]:
    for name in old.lists.keys() | new.lists.keys():
        before, after = old.members(name), new.members(name)
        # A quoted text is a list that comes and goes with its rule.
        if before != after and name[0] != '"':
            moved = [member for member, _ in before.items() ^ after.items()]
            # A figure is any run of the numerals' characters.
            yield from "".join(moved) if name == NUMERALS else moved
    for name in set(old.classes) ^ set(new.classes):
        yield from (*old.members(name), *new.members(name))


def _scattered(words: Collection[str], program: Program) -> Iterator[str]:
    """A shape may take its score from a word that it holds only in pieces, as 不干不净 does from 干净."""
    for rule in program.rules:
        spelled = rule.result.variables
        steps = tuple(step.names[0] if step.kind == "variable" else "" for step in rule.pattern)
        if any(steps[at : at + len(spelled)] == spelled for at in range(len(steps))):
            continue
        first, *later = rule.pattern[steps.index(spelled[0]) :]
        endings = [""]
        if later and later[0].kind == "lists" and not (first.repeats or later[0].optional):
            endings = [unanchored(member) for name in later[0].names for member in program.members(name)]
        yield from (unanchored(word)[:1] + ending for word in words for ending in endings)


def _rules(program: Program) -> dict[AnyRule, None]:
    """In their order. A rule that has only moved down its file is the same rule."""
    rules: tuple[AnyRule, ...] = (*program.rules, *program.sentence_rules)
    return dict.fromkeys(replace(rule, place="", text="") for rule in rules)


def _needs(rule: AnyRule, program: Program) -> Needs:
    if isinstance(rule, Rule):
        choices = [step.names for step in rule.pattern if step.kind == "lists" and not step.optional]
    else:
        unspelled = {*BUILT_IN_ELEMENTS.values(), *(other.becomes for other in program.sentence_rules)}
        choices = [step.names for step in rule.pattern if takes_a_word(step) and unspelled.isdisjoint(step.names)]
    members = (_as_in_texts(member for name in names for member in program.members(name)) for names in choices)
    # A guess at the rarest: a longer text is a rarer one.
    return sorted(members, key=lambda texts: sum(max(len(text), 1) ** -3 for text in texts))


def _as_in_texts(members: Iterable[str]) -> list[str]:
    return [unanchored(member).replace(" ", "") for member in members]
