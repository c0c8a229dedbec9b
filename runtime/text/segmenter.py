"""jieba, with the user's dictionary if there is one."""

from functools import lru_cache
from typing import Any

UserDictionary = tuple[tuple[str, int | None, str | None], ...]


@lru_cache(maxsize=2)
def segmenter(dictionary: UserDictionary) -> Any:
    import rjieba

    if not dictionary:
        return rjieba
    jieba = rjieba.Jieba()
    for word, frequency, part_of_speech in dictionary:
        jieba.add_word(word, frequency, part_of_speech)
    return jieba
