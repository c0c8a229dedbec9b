"""The words that the files give a score. The packs' 50,000 are worked out once, and a user's lines lie over them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import compress, count
from operator import not_

from msgspec import Struct
from msgspec.structs import replace

from lexc.compiler.diagnostics import Source, Span
from lexc.runtime.model.program import Listing

Said = tuple[Listing, Span]
Turns = tuple[int, ...]
"""For each word of a listing, when it was first listed. A program holds its words in that order."""


class PackWords(Struct, frozen=True, dict=True):
    """As plain data, which can be stored."""

    listings: tuple[Listing, ...] = ()
    turns: tuple[Turns, ...] = ()
    spans: dict[str, tuple[str, int, int, int]] = {}
    """Of the words that are not rows of a table, with the file by its name."""

    @cached_property
    def holders(self) -> dict[str, int]:
        """The index of each word's listing."""
        return {word: number for number, listing in enumerate(self.listings) for word in listing.words}


class Listed:
    """`sources` are the packs' files, by name."""

    def __init__(self, pack: PackWords, sources: Mapping[str, Source]) -> None:
        self._pack, self._sources = pack, sources
        self._later: dict[str, Said] = {}
        self._removed: set[str] = set()

    def __contains__(self, word: str) -> bool:
        return word in self._later or (word in self._pack.holders and word not in self._removed)

    def get(self, word: str) -> Said | None:
        if word not in self:
            return None
        return self[word]

    def __getitem__(self, word: str) -> Said:
        if word in self._later:
            return self._later[word]
        listing = self._pack.listings[self._pack.holders[word]]
        if listing.lines:
            name, _, row = listing.place_of(word).rpartition(":")
            return listing, Span(self._sources[name], int(row), 1, len(word))
        name, line, column, length = self._pack.spans[word]
        return listing, Span(self._sources[name], line, column, length)

    def __setitem__(self, word: str, said: Said) -> None:
        self._later[word] = said

    def __delitem__(self, word: str) -> None:
        self._later.pop(word, None)
        self._removed.add(word)

    def update(self, said: Mapping[str, Said]) -> None:
        self._later.update(said)

    def own_words(self) -> set[str]:
        """The user's, as against a pack's."""
        return {word for word, (_, span) in self._later.items() if not span.source.bundled}

    def listings(self) -> tuple[Listing, ...]:
        """As a program holds them."""
        return tuple(listing for _, listing in self._in_turn())

    def packed(self) -> PackWords:
        in_turn = self._in_turn()
        spans = {word: self[word][1] for _, listing in in_turn if not listing.lines for word in listing.words}
        return PackWords(
            tuple(listing for _, listing in in_turn),
            tuple(turns for turns, _ in in_turn),
            {word: (source.name, line, column, length) for word, (source, line, column, length) in spans.items()},
        )

    def _in_turn(self) -> list[tuple[Turns, Listing]]:
        pack, changed = self._pack, self._later.keys() | self._removed
        found = list(zip(pack.turns, pack.listings, strict=True))
        turn_of = dict(zip(self._later, count(len(pack.holders))))
        for number in {pack.holders[word] for word in changed & pack.holders.keys()}:
            turns, listing = found[number]
            kept = [word not in changed for word in listing.words]
            words, lines = tuple(compress(listing.words, kept)), tuple(compress(listing.lines, kept))
            found[number] = tuple(compress(turns, kept)), replace(listing, words=words, lines=lines)
            # A word that is scored again keeps its turn, unless it was removed first.
            for word, turn in compress(zip(listing.words, turns, strict=True), map(not_, kept)):
                if word not in self._removed:
                    turn_of[word] = turn
        found += self._later_listings(turn_of)
        return sorted((pair for pair in found if pair[0]), key=lambda pair: pair[0][0])

    def _later_listings(self, turn_of: Mapping[str, int]) -> Iterator[tuple[Turns, Listing]]:
        later = self._later
        grouped: dict[Listing, list[str]] = defaultdict(list)
        for word in sorted(later, key=turn_of.__getitem__):
            grouped[later[word][0]].append(word)
        for listing, words in grouped.items():
            is_table = listing.place == later[words[0]][1].source.name
            lines = tuple([later[word][1].line for word in words]) if is_table else ()
            yield tuple(map(turn_of.__getitem__, words)), replace(listing, words=tuple(words), lines=lines)


Scoring = Callable[[Listed], None]
"""What a statement does to the words."""
