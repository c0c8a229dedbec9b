"""The kinds of part-of-speech tag, as lexicons/tags.toml lists them."""

from lexc.runtime.model.knowledge import knowledge

_TAGS: dict[str, frozenset[str]] = {kind: frozenset(tags) for kind, tags in knowledge("tags").items()}
ADJECTIVE_TAGS, NAME_TAGS, NOUN_TAGS = _TAGS["adjective"], _TAGS["name"], _TAGS["noun"]
IDIOM_FREE_TAGS, PROPER_NOUN_TAGS = _TAGS["idiom_free"], _TAGS["proper_noun"]
IDIOM_TAGS, SET_PHRASE_TAGS = _TAGS["idiom"], _TAGS["set_phrase"]
VERB_TAGS, BEFORE_NOUN_TAGS = _TAGS["verb"], _TAGS["before_noun"]
_FUNCTION_TAGS, _MEASURE_TAGS = _TAGS["function"], _TAGS["measure"]


def is_functional(word: str, tag: str) -> bool:
    """Alone, a numeral or a measure is grammar; in 半天 and 五星 it is content."""
    return tag in _FUNCTION_TAGS or (tag in _MEASURE_TAGS and len(word) == 1)
