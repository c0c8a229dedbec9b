"""The corpus's texts as they were written, for quoting and for scoring. Of a large corpus, an even sample."""

import math
import random
import re
from collections.abc import Iterator
from functools import cached_property

from lexc.runtime.building.edits import Edit
from lexc.runtime.files.reading.documents import Document, read_documents
from lexc.runtime.files.reading.labels import label_polarities
from lexc.runtime.model.settings import Settings
from lexc.runtime.text.script import normalize_all

_CHARACTERS_KEPT, _CHARACTERS_SCORED = 5_000_000, 1_000_000
_STOPS = "。！？!?\n"
_SENTENCE = re.compile(f"[^{_STOPS}]+[。！？!?]*")
LONGEST_QUOTED = 1000
_REACH = 60
"""How much of a long sentence is quoted, on each side."""


class Sample:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._documents: list[Document] = []
        self._labels: set[str] = set()
        self.total, size, step = 0, 0, 1
        for document in read_documents(settings.corpus, settings.layout):
            if not document.text.strip():
                continue
            self._labels.add(document.label)
            if not self.total % step:
                self._documents.append(document)
                size += len(document.text)
            self.total += 1
            if size > _CHARACTERS_KEPT and len(self._documents) > 1:
                self._documents, step = self._documents[::2], step * 2
                size = sum(len(kept.text) for kept in self._documents)
        self._scored = self._documents[:: math.ceil(size / _CHARACTERS_SCORED) or 1]
        self.texts = [document.text for document in self._scored]
        """Those that are scored again after each build."""

    @cached_property
    def sides(self) -> list[int]:
        """What the label of each of `texts` says: 1, -1 or 0."""
        sides = label_polarities(self._labels - {""}, self._settings.positive_label, self._settings.negative_label)
        return [sides.get(document.label, 0) for document in self._scored]

    def pick(self) -> str:
        """A text at random, or one sentence of a long one."""
        text = random.choice(self._documents).text if self._documents else ""
        sentences: list[str] = _SENTENCE.findall(text) if len(text) > LONGEST_QUOTED else []
        return random.choice(sentences or [text])[:LONGEST_QUOTED]

    def sentences_with(self, word: str) -> Iterator[tuple[str, int]]:
        """One from each text that holds a normalized word, with where the word starts in it."""
        for document, normal in zip(self._documents, self.normal, strict=True):
            if (at := normal.find(word)) >= 0:
                yield _quoted(document.text, at, at + len(word))

    def sentences_touched(self, edit: Edit | None) -> Iterator[str]:
        """One from each text that the edit is likely to change."""
        for document, normal in zip(self._documents, self.normal, strict=True):
            if (last := next(edit.likely_ends_in(normal), None) if edit else 0) is not None:
                yield _quoted(document.text, last, last + 1)[0]

    @cached_property
    def normal(self) -> list[str]:
        return normalize_all(document.text for document in self._documents)


def _quoted(text: str, at: int, end: int) -> tuple[str, int]:
    """The sentence around a span, and where the span starts in it. An ellipsis shows where a long one was cut."""
    left, right = max(at - _REACH, 0), end + _REACH
    spans = [
        found.span() for found in _SENTENCE.finditer(text, left, right) if found.end() > at and found.start() < end
    ]
    start, stop = (min(spans[0][0], at), max(spans[-1][1], end)) if spans else (at, end)
    before = "…" * (0 < start == left and text[start - 1] not in _STOPS)
    after = "…" * (stop == right < len(text) and text[stop - 1] not in _STOPS and text[stop] != "\n")
    return before + text[start:stop] + after, at - start + len(before)
