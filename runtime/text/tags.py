"""What jieba's part-of-speech tags mean to lexc."""

ADJECTIVE_TAGS = frozenset(("a", "ad", "ag", "an"))
NAME_TAGS = frozenset(("nr", "nrfg", "nrt", "ns", "nt"))
NOUN_TAGS = frozenset(("n", "nz"))
_FUNCTION_TAGS = frozenset("cefhkpruy") | {"mq", "rr", "rz", "tg", "ud", "ug", "uj", "ul", "uv", "uz"}
_MEASURE_TAGS = frozenset("mqt")


def is_functional(word: str, tag: str) -> bool:
    """Alone, a numeral or a measure is grammar; in 半天 and 五星 it is content."""
    return tag in _FUNCTION_TAGS or (tag in _MEASURE_TAGS and len(word) == 1)
