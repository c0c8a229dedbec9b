"""Which aspect an opinion belongs to: that of its target, or the one that it implies."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from lexc.runtime.model.aspect import Aspect
from lexc.runtime.model.opinion import Opinion
from lexc.runtime.model.program import LONGEST_WORD, WORD_START, Program
from lexc.runtime.text.replies import reply_spans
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
                holder = self._members.get(word)
                # A word that one aspect gives up may still belong to another.
                if weight or not holder or holder.aspect == aspect.name:
                    self._members.pop(WORD_START + word, None)
                    self._members[word] = Membership(aspect.name if weight else "", weight, aspect.origin == "own")
        self._last_characters = {word[-1] for word in self._members}
        self.of_target = lru_cache(_REMEMBERED)(self._of_target)
        self.of_word = lru_cache(_REMEMBERED)(self._of_word)

    def aspect(self, opinion: Opinion, slack: int) -> str:
        implied = self.of_word(opinion.word)
        named = self.of_target(opinion.target)
        if not (named and named.aspect):
            return implied.aspect if implied else ""
        # A target from an earlier clause is a guess, and a poor one where this clause says more than the opinion.
        is_sure = opinion.target in opinion.clause
        if implied and implied.aspect and not is_sure:
            return implied.aspect
        if not is_sure and len(opinion.clause) - len(opinion.opinion) > slack:
            return ""
        outranks_packs = named.is_own and named.weight >= 1
        if implied and implied.weight > named.weight and (implied.is_own or not outranks_packs):
            return implied.aspect
        return named.aspect

    def knowledge_of(self, opinions: Sequence[Opinion]) -> tuple[int, int]:
        """How many of their targets are in these groups, and how many of their words."""
        targets = sum(self.of_target(opinion.target) is not None for opinion in opinions)
        return targets, sum(self.of_word(opinion.word) is not None for opinion in opinions)

    def _of_target(self, target: str) -> Membership | None:
        return self._heaviest_part(normalize(target), has_head=True)

    def _of_word(self, word: str) -> Membership | None:
        return self._heaviest_part(normalize(word), has_head=False)

    def _heaviest_part(self, text: str, has_head: bool) -> Membership | None:
        """Of the members that lie in no longer one. Among equals it is the last, since a compound ends in its head."""
        members, best, covered = self._members, None, len(text)
        for end in range(len(text), 0, -1):
            if text[end - 1] not in self._last_characters:
                continue
            for start in range(max(end - LONGEST_WORD, 0), min(end, covered)):
                part = text[start:end]
                found = members.get(part) if start else members.get(WORD_START + part) or members.get(part)
                if not found or _cuts_latin(text, start) or _cuts_latin(text, end):
                    continue
                # One character says little, unless it is the whole word or the head.
                if len(part) > 1 or part == text or (has_head and end == len(text)):
                    best, covered = found if not best or found.weight > best.weight else best, start
                    break
        return best


def _cuts_latin(text: str, at: int) -> bool:
    """`app` is no part of `apple`."""
    pair = text[at - 1 : at + 1] if 0 < at < len(text) else ""
    return pair.isascii() and pair.isalpha()


def fields_of(aspects: Sequence[Aspect]) -> list[Groups]:
    """The last field comes first. With no starting groups of any field, there is still one."""
    fields = list(dict.fromkeys(aspect.field for aspect in reversed(aspects) if aspect.field)) or [""]
    return [Groups(aspect for aspect in aspects if aspect.field in ("", field)) for field in fields]


class AspectFinder:
    def __init__(self, program: Program) -> None:
        self._fields, self._slack = fields_of(program.aspects), program.tuned.aspect_slack

    def with_aspects(self, text: str, opinions: Sequence[Opinion]) -> tuple[Opinion, ...]:
        """The opinions of one text. Where fields differ, as on 速度, the one that knows most of this text wins."""
        fields, replies = self._fields, reply_spans(text)
        if len(fields) > 1:
            fields = sorted(fields, key=lambda groups: groups.knowledge_of(opinions), reverse=True)
        found = []
        for opinion in opinions:
            groups = fields[0]
            if len(fields) > 1 and opinion.target:
                groups = next((other for other in fields if other.of_target(opinion.target)), groups)
            name = groups.aspect(opinion, self._slack)
            is_reply = replies and any(start <= opinion.start < end for start, end in replies)
            found.append(Opinion._make((*opinion[:-1], name)) if name and not is_reply else opinion)
        return tuple(found)
