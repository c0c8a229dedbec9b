"""Quick tests on a word's characters, which spare most rules the matching."""

from collections.abc import Iterable

from lexc.runtime.model.program import LONGEST_WORD, Element, Program, Rule, unanchored
from lexc.runtime.model.type_model import WORD_LENGTH


class Needs:
    """What every word that a rule matches must have."""

    def __init__(self, rule: Rule, program: Program) -> None:
        def texts(step: Element) -> list[str]:
            members = [text for name in step.names for text in program.members(name)]
            return [*members, *map(unanchored, members)]

        def edge(steps: Iterable[Element], place: int) -> frozenset[str] | None:
            characters: set[str] = set()
            for step in steps:
                if step.kind == "variable" or rule.kind == "rule":
                    return None
                characters.update(text[place] for text in texts(step))
                if not step.optional:
                    break
            return frozenset(characters)

        needed = [step for step in rule.pattern if not step.optional]
        variables = [step.names for step in needed if step.kind == "variable"]
        fixed = rule.kind == "shape" and all(step.kind == "variable" and not step.repeats for step in rule.pattern)
        self.rule = rule
        self.first, self.last = edge(rule.pattern, 0), edge(reversed(rule.pattern), -1)
        self.inside = sorted((frozenset(t[0] for t in texts(step)) for step in needed if step.kind == "lists"), key=len)
        self.repeats = len(set(variables)) < len(variables)
        ends = ((0, rule.pattern[0]), (-1, rule.pattern[-1]))
        self.echoed = [at for at, step in ends if step.kind == "variable" and variables.count(step.names) > 1]
        """The ends of the word whose character must come again."""
        self.lengths = range(len(needed), (WORD_LENGTH if rule.when else len(needed) if fixed else LONGEST_WORD) + 1)

    def met_by(self, word: str) -> bool:
        if len(word) not in self.lengths:
            return False
        for at in self.echoed:
            if word.count(word[at]) < 2:
                return False
        return (
            (self.first is None or word[0] in self.first)
            and (self.last is None or word[-1] in self.last)
            and not (self.repeats and len(set(word)) == len(word))
            and not any(map(frozenset.isdisjoint, self.inside, (word,) * len(self.inside)))
        )


class Sieve:
    """Rules in order, indexed by a character that each one needs."""

    def __init__(self, rules: Iterable[Rule], program: Program) -> None:
        self._needs = [Needs(rule, program) for rule in rules]
        self._by_first: dict[str, list[int]] = {}
        self._by_character: dict[str, list[int]] = {}
        self._on_repeats: list[int] = []
        self._always: list[int] = []
        for number, needs in enumerate(self._needs):
            if needs.first is not None or needs.inside:
                index, keys = (
                    (self._by_character, needs.inside[0]) if needs.first is None else (self._by_first, needs.first)
                )
                for character in keys:
                    index.setdefault(character, []).append(number)
            else:
                (self._on_repeats if needs.repeats else self._always).append(number)
        self._keys = {*self._by_first, *self._by_character}

    def possible(self, word: str) -> list[Rule]:
        has_repeats = self._on_repeats and len(set(word)) < len(word)
        if not word or (self._keys.isdisjoint(word) and not (self._always or has_repeats)):
            return []
        numbers = {*self._always, *self._by_first.get(word[0], ()), *(self._on_repeats if has_repeats else ())}
        for character in word:
            if character in self._by_character:
                numbers.update(self._by_character[character])
        return [needs.rule for number in sorted(numbers) if (needs := self._needs[number]).met_by(word)]
