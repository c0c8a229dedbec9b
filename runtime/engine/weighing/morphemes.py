"""What a word's morphemes say of it. `lexc learn` fits the weights to exactly this reading."""

from msgspec import Struct

from lexc.runtime.engine.words.matcher import Morpheme, Scan
from lexc.runtime.model.numbers import Numbers
from lexc.runtime.model.program import CHARGE, NEGATIVE, POSITIVE, PRIVATIVE, TILT


class Reading(Struct, frozen=True, gc=False):
    direction: float
    """Log-odds of positive against negative."""
    charge: float
    """What the morphemes add to the log-odds of sentiment against neutral."""
    written: bool
    """Whether a morpheme has the full weight, which a person gives and learning never does."""
    support: tuple[tuple[str, float], ...]


def signed_morphemes(scan: Scan) -> list[tuple[Morpheme, int]]:
    """Each visible morpheme, with -1 where a privative stands right before it."""
    morphemes = scan.visible()
    negated = [morpheme.end for morpheme in morphemes if PRIVATIVE in morpheme.weights]
    return [(morpheme, -1 if morpheme.start in negated else 1) for morpheme in morphemes]


def length_scale(word: str, numbers: Numbers) -> float:
    """Each morpheme says less of a long word than of a short one."""
    return float((2 / max(len(word), 2)) ** numbers.morpheme_fading)


def read_morphemes(scan: Scan, numbers: Numbers) -> Reading:
    direction = charge = 0.0
    written = False
    support: dict[str, float] = {}
    for morpheme, flip in signed_morphemes(scan):
        weights = morpheme.weights
        side = weights.get(POSITIVE, 0.0) - weights.get(NEGATIVE, 0.0)
        charge += weights.get(CHARGE, 0.0)
        if weight := flip * (side + weights.get(TILT, 0.0)):
            direction += weight
            written = written or abs(side) == 1
            label = morpheme.text if flip > 0 else f"not {morpheme.text}"
            support[label] = support.get(label, 0.0) + weight
    scale = numbers.morpheme_odds * length_scale(scan.word, numbers)
    return Reading(
        scale * direction, scale * charge, written, tuple(sorted(support.items(), key=lambda pair: -abs(pair[1])))
    )
