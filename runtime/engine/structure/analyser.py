"""Types two-character words as ACBiMA does: derived words by shape, and compounds by a model."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from lexc.runtime.engine.words.matcher import Scan
from lexc.runtime.engine.words.patterns import matches
from lexc.runtime.engine.words.sieve import Sieve
from lexc.runtime.model.program import DERIVING_SHAPES, Program, Rule
from lexc.runtime.model.type_model import WORD_LENGTH
from lexc.runtime.text.script import is_han

if TYPE_CHECKING:
    from lexc.runtime.engine.structure.network import Network

_REMEMBERED = 1 << 10


class Analysis(Struct, frozen=True, gc=False):
    type: str
    probability: float | None = None
    """None where the type is stated, by a shape or by the model's word list."""
    shape: Rule | None = None


def is_typable(word: str) -> bool:
    return len(word) == WORD_LENGTH and bool(is_han(word))


class Analyser:
    """Words must be normalized."""

    def __init__(self, program: Program, scan: Callable[[str], Scan]) -> None:
        self._model, self._scan = program.types, scan
        self._shapes = Sieve((rule for rule in program.rules if rule.name in DERIVING_SHAPES), program)
        self.type_of = lru_cache(_REMEMBERED)(self._type_of)

    def analyse(self, words: Iterable[str]) -> dict[str, Analysis]:
        """The analysis of each word that has one."""
        pending = dict.fromkeys(filter(is_typable, words))
        found: dict[str, Analysis] = {}
        for word in pending:
            for shape in self._shapes.possible(word):
                # `opaque` speaks of polarity: a word that it hides is built like any other.
                if matches(shape, replace(self._scan(word), opaque=[])):
                    found[word] = Analysis(DERIVING_SHAPES[shape.name], shape=shape)
                    break
        if self._model:
            listed = self._listed
            found = {word: listed[word] for word in pending if word in listed} | found
            if unlisted := [word for word in pending if word not in found]:
                predicted = zip(unlisted, self._network.predict(unlisted), strict=True)
                found.update({word: Analysis(name, chance) for word, (name, chance) in predicted})
        return found

    def _type_of(self, word: str) -> str:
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
        from lexc.runtime.engine.structure.network import Network

        assert self._model
        return Network(self._model)
