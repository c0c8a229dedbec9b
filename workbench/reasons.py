"""Why a word has its score, in plain sentences, in Chinese or English. `lexc explain` gives the figures."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lexc.runtime.building.deciding.weighed import OVERTURNED
from lexc.runtime.engine.sentences.meanings import COMPOSED
from lexc.runtime.engine.weighing.mild import is_mild
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.evidence import Evidence
from lexc.runtime.model.pairs import LEARNED
from lexc.runtime.model.program import unanchored
from lexc.workbench.languages import Both
from lexc.workbench.review.cues import lean_of
from lexc.workbench.review.ownership import is_own
from lexc.workbench.review.set_aside import is_topic

_SENTENCES = {
    "own": ("Your line at {place} gives its score.", "分数来自你写的一行（{place}）。"),
    "word": ("The general vocabulary lists it.", "通用词表收录了这个词。"),
    "mild": ("It is mild, so it counts for little in a text.", "它的感情色彩较淡，在文本中分量很轻。"),
    "rule": ("The rule at {place} gives its score.", "分数来自一条规则（{place}）。"),
    COMPOSED: ("It is a phrase, which the rules read from its words.", "这是一个短语，由规则根据其中的词算出。"),
    "morphemes": ("Its characters suggest it: {support}.", "由其中的字推断：{support}。"),
    "parts": ("The words inside it suggest it: {support}.", "由其中包含的词推断：{support}。"),
    "synonyms": ("Its synonyms suggest it: {support}.", "由近义词推断：{support}。"),
    "variants": ("It resembles listed words: {support}.", "它与词表中的词相近：{support}。"),
    "pair": (
        "Your texts mostly say this beside other opinions of that side.",
        "在你的文本中，这个搭配多与同一倾向的评价一起出现。",
    ),
    "vectors": ("General Chinese uses it like words of this kind.", "在通用汉语中，它的用法与这类词相近。"),
    "embedding": ("Your texts use it like {support}.", "在你的文本中，它的用法接近{support}。"),
    "name": ("It looks like a name.", "它看起来是一个名称。"),
    "cue": ("It is no opinion, and only hints at a text's side.", "它本身不是评价，只是文本倾向的线索。"),
    "topic": (
        "It was set aside: your texts use it as a subject, a name or a term.",
        "已搁置：在你的文本中，它是话题、名称或术语。",
    ),
    "overturned": (
        "It was set aside: your labels put it clearly on the other side.",
        "已搁置：按你的标签，它明显用在相反的一方。",
    ),
    "aside": (
        "It was set aside: the rules alone give {meaning:+.2f}.",
        "已搁置：单看规则，它的分数是 {meaning:+.2f}。",
    ),
    "positive": ("Its texts are more often positive than is usual.", "含有它的文本比一般文本更偏正面。"),
    "negative": ("Its texts are more often negative than is usual.", "含有它的文本比一般文本更偏负面。"),
    "even": ("Its texts lean neither way.", "含有它的文本没有明显倾向。"),
    "none": ("Nothing suggests that it takes a side.", "没有证据表明它带有褒贬。"),
}
_NAMED_SUPPORT = 4
_LEAST_SHARE, _LEAST_LEAN = 0.15, 0.1


class _Ground(NamedTuple):
    """One of the sentences, with what fills it in."""

    key: str
    place: str = ""
    support: tuple[str, ...] = ()
    meaning: float = 0.0


def plain_reason(entry: Entry, meaning: Entry | None = None) -> Both:
    """`meaning` is what the rules alone make of a word that the build set aside."""
    return _worded(tuple(_grounds(entry, meaning)))


def _grounds(entry: Entry, meaning: Entry | None) -> Iterator[_Ground]:
    if is_topic(entry):
        yield _Ground("topic")
    elif meaning:
        yield _Ground("aside", meaning=meaning.score)
    if any(piece.note.startswith(OVERTURNED) for piece in entry.evidence):
        yield _Ground("overturned")
    if entry.kind == "cue":
        yield _Ground("cue")
    yield from (_ground_of(piece) for piece in entry.evidence if piece.share >= _LEAST_SHARE)
    if is_mild(entry):
        yield _Ground("mild")
    if entry.kind != "neutral" and any(piece.source == "corpus" for piece in entry.evidence):
        lean = lean_of(entry)
        yield _Ground("even" if abs(lean) < _LEAST_LEAN else "positive" if lean > 0 else "negative")


def _ground_of(piece: Evidence) -> _Ground:
    if piece.place.startswith(LEARNED):
        return _Ground("pair")
    if piece.source == "word":
        return _Ground("own", piece.place) if is_own(piece.place) else _Ground("word")
    named = tuple(dict.fromkeys(unanchored(text) for text, _ in piece.support))
    return _Ground(piece.source, piece.place, named[:_NAMED_SUPPORT])


@lru_cache
def _worded(grounds: tuple[_Ground, ...]) -> Both:
    """Remembered, since most of a lexicon's words share a few reasons."""
    known = [ground for ground in grounds if ground.key in _SENTENCES] or [_Ground("none")]

    def said(language: int, comma: str, space: str) -> str:
        sentences = (
            _SENTENCES[key][language].format(place=place, support=comma.join(support), meaning=meaning)
            for key, place, support, meaning in known
        )
        return space.join(dict.fromkeys(sentences))

    return Both(said(0, ", ", " "), said(1, "、", ""))
