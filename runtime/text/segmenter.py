"""jieba, with the user's dictionary if there is one."""

from functools import lru_cache
from typing import Any

from lexc.runtime.text.script import is_han

UserDictionary = tuple[tuple[str, int | None, str | None], ...]


@lru_cache(maxsize=2)
def segmenter(dictionary: UserDictionary) -> Any:
    """An object with rjieba's `cut`, `tag` and `has_word`."""
    import rjieba

    if not dictionary:
        return rjieba
    jieba = rjieba.Jieba()
    for word, frequency, part_of_speech in dictionary:
        # A character cannot be split, and with no frequency it would leave no way through its sentence.
        jieba.add_word(word, 1 if frequency == 0 and len(word) == 1 else frequency, part_of_speech)
    last = {word: frequency for word, frequency, _ in dictionary}
    removed = frozenset(word for word, frequency in last.items() if frequency == 0)
    return _WithoutWords(jieba, removed) if removed else jieba


class _WithoutWords:
    """A frequency of 0 removes a word. jieba then keeps its HMM from joining it again, and rjieba does not."""

    def __init__(self, jieba: Any, removed: frozenset[str]) -> None:
        self._jieba, self._removed = jieba, removed
        self._split = frozenset(filter(is_han, removed))

    def cut(self, text: str, hmm: bool = True) -> list[str]:
        words = self._jieba.cut(text, hmm)
        return [part for word in words for part in (word if word in self._split else (word,))]

    def tag(self, text: str, hmm: bool = True) -> list[tuple[str, str]]:
        tagged: list[tuple[str, str]] = []
        for word, tag in self._jieba.tag(text, hmm):
            tagged += [self._jieba.tag(part)[0] for part in word] if word in self._split else [(word, tag)]
        return tagged

    def has_word(self, word: str) -> bool:
        return word not in self._removed and bool(self._jieba.has_word(word))
