"""What a compiled program would be with a few more lines in the user's rule file. The compiler's linker decides."""

from collections.abc import Collection, Iterable
from pathlib import Path

from msgspec.structs import replace

from lexc.compiler.diagnostics import Diagnostic, Source
from lexc.compiler.linking import Linker
from lexc.compiler.loading import Loader
from lexc.compiler.sources import Sources
from lexc.runtime.model.program import NEGATIVE, OPAQUE, POSITIVE, Program
from lexc.workbench.review.ownership import is_own
from lexc.workbench.review.spelling import spelled, word_line

_LISTS = (POSITIVE, NEGATIVE, OPAQUE)
_PACK, _OWN = "pack.rules", "own.rules"
_OPENING = "opening.rules"
"""The linker stores the words of the packs that come before any file of the user's, and this stand-in is no pack."""


class _UnsavedSources(Sources):
    def __init__(self, files: dict[str, list[str]]) -> None:
        super().__init__(Path(_OWN), None)
        self._files = files

    def read(self, path: Path) -> Source:
        return Source(path.name, path.name, self._files[path.name] or [""], bundled=path.name == _PACK)


def pasted(program: Program, lines: Iterable[str], words: Collection[str]) -> Program:
    """`lines` list `words`, or move them in and out of `positive`, `negative` and `opaque`.

    Linking a whole pack takes too long to try hundreds of lines, so only what it says of those words is linked again.
    """
    files: dict[str, list[str]] = {_OPENING: [], _PACK: [], _OWN: [f'import "{_PACK}"']}
    for word in words:
        held = {name: program.members(name)[word] for name in _LISTS if word in program.members(name)}
        files[_PACK] += [f"list {name} += {spelled(word)}:{weight:f}" for name, weight in held.items()]
        if listing := program.words.get(word):
            files[_OWN if is_own(listing.place) else _PACK].append(word_line(word, listing.score, listing.decides))
    files[_OWN] += lines
    problems: list[Diagnostic] = []
    loader = Loader(_UnsavedSources(files), problems)
    loader.load(Path(_OPENING))
    loader.load(Path(_OWN))
    return _merged(program, Linker(loader, problems).link().program(), set(words))


def _merged(program: Program, linked: Program, words: set[str]) -> Program:
    lists = {
        name: {text: weight for text, weight in program.members(name).items() if text not in words}
        | linked.members(name)
        for name in _LISTS
    }
    others = (
        line if words.isdisjoint(line.words) else replace(line, words=tuple(w for w in line.words if w not in words))
        for line in program.listings
    )
    return replace(program, lists=program.lists | lists, listings=(*others, *linked.listings))
