"""Types two-character words as ACBiMA does: derived words by shape, and compounds by a model."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from lexc.runtime.rules.matcher import Scan
from lexc.runtime.rules.patterns import matches
from lexc.runtime.rules.program import DERIVING_SHAPES, Program, Rule
from lexc.runtime.structure.model import WORD_LENGTH, is_typable

if TYPE_CHECKING:
    from lexc.runtime.structure.network import Network


class Analysis(Struct, frozen=True, gc=False):
    type: str
    probability: float | None = None
    """None where the type is stated, by a shape or by the model's word list."""
    shape: Rule | None = None


class Analyser:
    """Words must be normalized."""

    def __init__(self, program: Program, scan: Callable[[str], Scan]) -> None:
        self._model, self._scan = program.types, scan
        self._shapes = [(rule, _quick_test(rule, program)) for rule in program.rules if rule.name in DERIVING_SHAPES]

    def analyse(self, words: Iterable[str]) -> dict[str, Analysis]:
        """The analysis of each word that has one."""
        pending = dict.fromkeys(filter(is_typable, words))
        found: dict[str, Analysis] = {}
        for shape, may_match in self._shapes:
            for word in filter(may_match, pending):
                # `opaque` speaks of polarity: a word that it hides is built like any other.
                if word not in found and matches(shape, self._scan(word)._replace(opaque=[])):
                    found[word] = Analysis(DERIVING_SHAPES[shape.name], shape=shape)
        if self._model:
            listed = self._listed
            found = {word: listed[word] for word in pending if word in listed} | found
            if unlisted := [word for word in pending if word not in found]:
                predicted = zip(unlisted, self._network.predict(unlisted), strict=True)
                found.update({word: Analysis(name, chance) for word, (name, chance) in predicted})
        return found

    def type_of(self, word: str) -> str:
        analysis = self.analyse([word]).get(word)
        return analysis.type if analysis else ""

    @cached_property
    def _listed(self) -> dict[str, Analysis]:
        listed: dict[str, Analysis] = {}
        for name, words in (self._model.listed if self._model else {}).items():
            starts = range(0, len(words), WORD_LENGTH)
            listed.update(dict.fromkeys([words[start : start + WORD_LENGTH] for start in starts], Analysis(name)))
        return listed

    @cached_property
    def _network(self) -> "Network":
        from lexc.runtime.structure.network import Network

        assert self._model
        return Network(self._model)


def _quick_test(rule: Rule, program: Program) -> Callable[[str], bool]:
    """Passes every two-character word that the rule matches, and few others, since matching is slow."""
    needed = [step for step in rule.pattern if not step.optional]
    for step in needed:
        if step.kind == "lists":
            characters = frozenset("".join(text for name in step.names for text in program.members(name)))
            if len(needed) == WORD_LENGTH:
                place = needed.index(step)
                return lambda word: word[place] in characters
            return lambda word: word[0] in characters or word[1] in characters
    repeats = len({step.names for step in needed}) < len(needed)
    return lambda word: not repeats or word[0] == word[1]
