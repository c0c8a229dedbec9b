"""What a word's synonyms and antonyms say of it."""

from collections.abc import Iterable
from functools import cached_property

from lexc.runtime.model.program import SynonymGroup


class Thesaurus:
    def __init__(self, groups: Iterable[SynonymGroup]) -> None:
        self._groups = tuple(groups)

    def synonyms(self, word: str) -> list[str]:
        return sorted({other for same, _ in self._sides.get(word, ()) for other in same} - {word})

    def antonyms(self, word: str) -> list[str]:
        return sorted({other for _, opposite in self._sides.get(word, ()) for other in opposite} - {word})

    def __contains__(self, word: str) -> bool:
        return word in self._sides

    @cached_property
    def _sides(self) -> dict[str, list[tuple[tuple[str, ...], tuple[str, ...]]]]:
        sides: dict[str, list[tuple[tuple[str, ...], tuple[str, ...]]]] = {}
        for group in self._groups:
            for pair in ((group.words, group.antonyms), (group.antonyms, group.words)):
                for word in pair[0]:
                    sides.setdefault(word, []).append(pair)
        return sides
