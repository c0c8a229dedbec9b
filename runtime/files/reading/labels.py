"""From a column of labels, of whatever kind, to positive, negative and neither."""

import math
import unicodedata
from collections.abc import Collection, Iterable

from lexc.runtime.model.errors import InputError
from lexc.runtime.model.evidence import sign
from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.text.script import normalize

_ADVICE = "Say which are which with --positive-label and --negative-label."
# The top of each rating scale, with the highest bad rating and the lowest good one.
_SCALES = ((5, 2.5, 4), (10, 4, 7), (50, 25, 40), (100, 40, 70))
_MOST_CODES = 12


def label_polarities(
    labels: Iterable[str], positive: Collection[str] = (), negative: Collection[str] = ()
) -> dict[str, int]:
    """1, -1 or 0 for each distinct label. The scale is read off all of them together."""
    values = {label: _value(label) for label in labels}
    if positive or negative:
        if not (positive and negative):
            raise InputError("--positive-label and --negative-label go together.")
        sides = {**{_value(label): 1 for label in positive}, **{_value(label): -1 for label in negative}}
        return {label: sides.get(value, 0) for label, value in values.items()}
    known = knowledge("headings")["labels"]
    sides = {
        word: side
        for name, side in (("positive", 1), ("negative", -1), ("neutral", 0), ("missing", 0))
        for word in known[name]
    }
    if unknown := sorted(label for label, value in values.items() if isinstance(value, str) and value not in sides):
        raise InputError(
            f"these labels are not understood: {', '.join(label[:20] for label in unknown[:8])}. {_ADVICE}"
        )
    sides.update(_numeric_sides({value for value in values.values() if isinstance(value, float)}))
    return {label: sides[value] for label, value in values.items()}


def _value(label: str) -> str | float:
    text = bare = normalize(unicodedata.normalize("NFKC", label).strip()).replace("\u2212", "-")
    ratings = knowledge("headings")["ratings"]
    if stars := sum(map(text.count, ratings["stars"])):
        return float(stars)
    for unit in ratings["units"]:
        bare = bare.removesuffix(unit).strip()
    if len(bare) == 1 and bare != text and bare in ratings["numerals"]:
        return float(ratings["numerals"].index(bare))
    try:
        number = float(bare.replace(",", "."))
    except ValueError:
        return text
    return number if math.isfinite(number) else text


def _numeric_sides(numbers: set[float]) -> dict[str | float, int]:
    low, high = min(numbers, default=0), max(numbers, default=0)
    # On a lopsided scale of whole numbers, such as -1 beside 1 to 5, the odd end is often a code for "not rated".
    if low < 0 and (-low == high or high <= 0 or not all(map(float.is_integer, numbers)) or len(numbers) > _MOST_CODES):
        return {number: sign(number) for number in numbers}
    if low >= 0 and high <= 1:
        return {number: (number > 0.5) - (number < 0.5) for number in numbers}
    for top, bad, good in _SCALES:
        # On 0/1/2 or 1/2/3 nothing says which end is good; beside ratings, 0 means "not rated" as often as "worst".
        if low >= 0 and 0.8 * top <= high <= top and numbers - {0} != {1, 2, 3, 4}:
            return {number: (number >= good) - (0 < number <= bad) for number in numbers}
    listed = ", ".join(f"{number:g}" for number in sorted(numbers)[:8])
    raise InputError(f"the labels {listed} could mean more than one thing. {_ADVICE}")
