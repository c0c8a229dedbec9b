"""How a corpus spells its words in traditional script, which no converter can know: 偏干 is 偏乾, and 能干 is 能幹."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate

from lexc.runtime.files.reading.documents import Document
from lexc.runtime.text.script import is_han, is_traditional, normalize, to_traditional
from lexc.runtime.text.segmenter import UserDictionary, segmenter

SAMPLE_CHARACTERS = 10_000_000


class TraditionalSample:
    """The distinct traditional texts with the lowest hashes, so that their order makes no difference."""

    def __init__(self) -> None:
        self._texts: set[str] = set()
        self._size = 0

    def taken_from(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            text = "".join(document.text.encode(errors="replace").decode().split())
            if text not in self._texts and is_traditional(text):
                self._texts.add(text)
                self._size += len(text)
                if self._size > 3 * SAMPLE_CHARACTERS:
                    self._texts = set(self._lowest())
                    self._size = sum(map(len, self._texts))
            yield document

    def text(self) -> str:
        return "\n".join(self._lowest())

    def _lowest(self) -> list[str]:
        texts = sorted(self._texts, key=lambda text: (zlib.crc32(text.encode()), text))
        # The text that crosses the limit stays, so that sampling in steps picks what sampling once would.
        starts = accumulate(map(len, texts), initial=0)
        return [text for text, start in zip(texts, starts, strict=False) if start < SAMPLE_CHARACTERS]


def traditional_spellings(words: Collection[str], sample: str, dictionary: UserDictionary) -> dict[str, str]:
    """For each normalized word, its commonest spelling in the sample, or else Taiwan's."""
    uses = _uses(words, sample, dictionary) if sample and words else {}
    spellings = {}
    for word in words:
        usual = to_traditional(word)
        ranked = sorted(uses.get(word, {}).items(), key=lambda use: (-use[1], use[0] != usual, use[0]))
        # Capitals and radicals are not spellings, and out of its text a spelling may read as another word.
        found = (
            "".join(old if is_han(old) else new for old, new in zip(written, word, strict=True))
            for written, _ in ranked
        )
        spellings[word] = next((spelling for spelling in found if normalize(spelling) == word), usual)
    return spellings


def _uses(words: Collection[str], sample: str, dictionary: UserDictionary) -> dict[str, Counter[str]]:
    """A word's uses as whole tokens; only if it has none, those inside other tokens. 乾 owes nothing to 幹部."""
    import ahocorasick

    automaton = ahocorasick.Automaton()
    for word in words:
        automaton.add_word(word, word)
    automaton.make_automaton()
    whole: defaultdict[str, Counter[str]] = defaultdict(Counter)
    inside: defaultdict[str, Counter[str]] = defaultdict(Counter)
    cut = segmenter(dictionary).cut
    for text in sample.split("\n"):
        normal = normalize(text)
        edges = set(accumulate(map(len, cut(normal)), initial=0))
        for last, word in automaton.iter(normal):
            start, end = last + 1 - len(word), last + 1
            (whole if start in edges and end in edges else inside)[word][text[start:end]] += 1
    return {**inside, **whole}
