"""Whether a phrase may be a rare idiom, which the segmenter has cut in pieces."""

from lexc.runtime.engine.sentences.meanings import COMPOSED
from lexc.runtime.model.entry import Entry
from lexc.runtime.model.program import CHARGE, DEGREE, NEGATIVE, NEGATOR, POSITIVE, TILT, Program
from lexc.runtime.text.script import is_han

IDIOM_LENGTH = 4
_MORPHEMES = (POSITIVE, NEGATIVE, TILT, CHARGE)


def may_be_idiom(phrase: Entry, program: Program) -> bool:
    word = phrase.word
    is_short = len(word) <= IDIOM_LENGTH and is_han(word) is not None
    return is_short and _is_blank(phrase) and not _is_modified_word(word, program)


def _is_blank(phrase: Entry) -> bool:
    """Whether it holds no opinion, and no rule has silenced one."""
    return phrase.kind == "neutral" and all(
        piece.source == COMPOSED and all(step.name == "word" for step in piece.steps) for piece in phrase.evidence
    )


def _is_modified_word(word: str, program: Program) -> bool:
    """不小心 is a true phrase. As a word of its own, 很低 would hide its 低 from the rule that reads 价格很低."""
    negators, degrees = program.members(NEGATOR), program.members(DEGREE)
    rests = (word[end:] for end in range(1, len(word)) if word[:end] in negators or word[:end] in degrees)
    return any(rest in program.words or _is_in_a_list(rest, program) for rest in rests)


def _is_in_a_list(word: str, program: Program) -> bool:
    return any(word in members for name, members in program.lists.items() if name not in _MORPHEMES)
