"""Lets the page's search take either script, as lexc does."""

from functools import cache

from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.text.script import normalize_all

_HAN_BLOCKS = range(0x3400, 0xA000)


@cache
def folding() -> dict[str, str]:
    """Each character's simplified form. Where that depends on the word, as with 乾, all its forms become one."""
    merged = {form: min(forms) for forms in knowledge("characters")["by_word"].values() for form in forms}
    characters = list(map(chr, _HAN_BLOCKS))
    forms = zip(characters, normalize_all(characters), strict=True)
    folded = ((character, merged.get(form, form)) for character, form in forms)
    return {character: form for character, form in folded if form != character}
