"""Finds where a seller replies, within the text of a review."""

import re

from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.text.script import HAN, normalize

_REPLY, _AFTERWORD = ("|".join(knowledge("replies")[name]) for name in ("reply", "afterword"))
_HEADING = re.compile(rf"(?:{_REPLY})\s*(\d[\d年月日./ -]{{4,20}})?\s*[:：\]】]")
_END = re.compile(rf"{_AFTERWORD}|\Z")
_MID_SENTENCE = re.compile(f"[{HAN},，]")


def reply_spans(text: str) -> list[tuple[int, int]]:
    """In 问了前台，酒店回复：没房了 it is the customer who writes."""
    spans: list[tuple[int, int]] = []
    if not any(mark in text for mark in ":：]】"):
        return spans
    normal, at = normalize(text), 0
    while heading := _HEADING.search(normal, at):
        start, at = heading.span()
        if (heading[1] or not (start and _MID_SENTENCE.match(normal, start - 1))) and (end := _END.search(normal, at)):
            at = end.start()
            spans.append((start, at))
    return spans
