"""Which aspect an opinion belongs to: that of its target, or the one that it implies."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from lexc.runtime.model.aspect import Aspect
from lexc.runtime.model.opinion import Opinion
from lexc.runtime.model.program import LONGEST_WORD, WORD_START
from lexc.runtime.text.script import normalize

_REMEMBERED = 50_000


class Membership(NamedTuple):
    aspect: str
    weight: float
    is_own: bool


class Groups:
    """The aspects of one field."""

    def __init__(self, aspects: Iterable[Aspect]) -> None:
        self._members: dict[str, Membership] = {}
        for aspect in aspects:
            for word, weight in aspect.members.items():
                self._members.pop(WORD_START + word, None)
                self._members[word] = Membership(aspect.name, weight, aspect.origin == "own")
        self.of_target = lru_cache(_REMEMBERED)(self._of_target)
        self.of_word = lru_cache(_REMEMBERED)(self._of_word)

    def aspect(self, opinion: Opinion) -> str:
        implied = self.of_word(opinion.word)
        named = self.of_target(opinion.target) if opinion.target else None
        if not (named and implied):
            found = named or implied
            return found.aspect if found else ""
        if named.is_own and not implied.is_own:
            return named.aspect
        # A target from another clause is only a guess.
        is_sure = opinion.target in opinion.clause
        wins = named.weight >= implied.weight if is_sure else named.weight > implied.weight
        return named.aspect if wins else implied.aspect

    def _of_target(self, target: str) -> Membership | None:
        return self._heaviest_part(normalize(target), has_head=True)

    def _of_word(self, word: str) -> Membership | None:
        return self._heaviest_part(normalize(word), has_head=False)

    def _heaviest_part(self, text: str, has_head: bool) -> Membership | None:
        """Of the members that lie in no longer one. Among equals it is the last, since a compound ends in its head."""
        best, covered = None, len(text)
        for end in range(len(text), 0, -1):
            for start in range(max(end - LONGEST_WORD, 0), min(end, covered)):
                found = self._member(text, start, end)
                # One character says little, unless it is the whole word or the head.
                if found and (end - start > 1 or len(text) == 1 or (has_head and end == len(text))):
                    best, covered = found if not best or found.weight > best.weight else best, start
                    break
        return best

    def _member(self, text: str, start: int, end: int) -> Membership | None:
        part = text[start:end]
        if _cuts_latin(text, start) or _cuts_latin(text, end):
            return None
        return (None if start else self._members.get(WORD_START + part)) or self._members.get(part)


def _cuts_latin(text: str, at: int) -> bool:
    """`app` is no part of `apple`."""
    pair = text[at - 1 : at + 1] if 0 < at < len(text) else ""
    return pair.isascii() and pair.isalpha()


def by_field(aspects: Sequence[Aspect]) -> dict[str, Groups]:
    """The last field comes first. With no starting groups of a field, there is one, which has no name."""
    fields = list(dict.fromkeys(aspect.field for aspect in reversed(aspects) if aspect.field)) or [""]
    return {field: Groups(aspect for aspect in aspects if aspect.field in ("", field)) for field in fields}


class AspectFinder:
    def __init__(self, aspects: Sequence[Aspect]) -> None:
        self._fields = list(by_field(aspects).values())

    def with_aspects(self, opinions: Sequence[Opinion]) -> tuple[Opinion, ...]:
        """The opinions of one text. Where fields differ, as on 速度, the one that knows most of this text wins."""
        readings = [list(map(groups.aspect, opinions)) for groups in self._fields]
        names = readings[0]
        if len(readings) > 1:
            readings.sort(key=lambda reading: reading.count(""))
            names = [next(filter(None, offered), "") for offered in zip(*readings, strict=True)]
        return tuple(one._replace(aspect=name) if name else one for one, name in zip(opinions, names, strict=True))
