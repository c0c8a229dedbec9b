"""From a column of labels, of whatever kind, to positive, negative and neither."""

import math
import unicodedata
from collections.abc import Collection, Iterable, Mapping

from lexc.runtime.model.errors import InputError
from lexc.runtime.model.evidence import sign
from lexc.runtime.model.knowledge import knowledge
from lexc.runtime.text.listing import first_few
from lexc.runtime.text.script import normalize

_ADVICE = "Say which are which with --positive-label and --negative-label."
# The top of each rating scale, with the highest bad rating and the lowest good one.
_SCALES = ((5, 2.5, 4), (10, 4, 7), (50, 25, 40), (100, 40, 70))
_TOPS = (1, *(top for top, _, _ in _SCALES))
_MOST_CODES = 12
_FULL_SCALE = 4
"""With this many distinct values under one top, the scale is plain, and what lies beyond it is odd."""
LABELS_READ = "Labels read"
"""How the note begins of a build that used labels."""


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


def neutral_labels(sides: Mapping[str, int]) -> set[str]:
    """Those that say "neither good nor bad", as against "not rated": a neutral word, or a number between the sides."""
    values = {label: _value(label) for label in sides}
    polar = [value for label, value in values.items() if sides[label] and isinstance(value, float)]
    return {
        label
        for label, value in values.items()
        if not sides[label]
        and (
            min(polar, default=0) < value < max(polar, default=0)
            if isinstance(value, float)
            else value in knowledge("headings")["labels"]["neutral"]
        )
    }


def reading_of(sides: Mapping[str, int]) -> str:
    """Tells the user how the labels were read."""
    order = {label: (0, value) if isinstance(value := _value(label), float) else (1, value) for label in sides if label}
    labels = sorted(order, key=lambda label: (order[label], label))
    named = (
        f"as {name}: {first_few(found)}"
        for name, side in (("positive", 1), ("negative", -1), ("neither", 0))
        if (found := [label for label in labels if sides[label] == side])
    )
    return f"{LABELS_READ} {'; '.join(named)}"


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
    _refuse_odd(numbers, _odd_below(sorted(numbers)))
    # On a lopsided scale of whole numbers, such as -2 to 1, the middle need not be 0.
    if low < 0 and (-low == high or high <= 0 or not all(map(float.is_integer, numbers)) or len(numbers) > _MOST_CODES):
        return {number: sign(number) for number in numbers}
    _refuse_odd(numbers, _odd_above(sorted(numbers)))
    if low >= 0 and high <= 1:
        return {number: (number > 0.5) - (number < 0.5) for number in numbers}
    for top, bad, good in _SCALES:
        # On 0/1/2 or 1/2/3 nothing says which end is good; beside ratings, 0 means "not rated" as often as "worst".
        if low >= 0 and 0.8 * top <= high <= top and numbers - {0} != {1, 2, 3, 4}:
            return {number: (number >= good) - (0 < number <= bad) for number in numbers}
    listed = ", ".join(f"{number:g}" for number in sorted(numbers)[:8])
    raise InputError(f"the labels {listed} could mean more than one thing. {_ADVICE}")


def _refuse_odd(numbers: set[float], odd: list[float]) -> None:
    """A code for "not rated" would otherwise pass for the end of another scale, and turn four stars negative."""
    if odd:
        rest, named = numbers.difference(odd), " and ".join(f"{number:g}" for number in odd)
        subject = f"the label {named} does" if len(odd) == 1 else f"the labels {named} do"
        raise InputError(
            f"{subject} not fit the others, which run from {min(rest):g} to {max(rest):g}. "
            'Empty the cells that mean "not rated", or name the labels that count with --positive-label and '
            "--negative-label."
        )


def _odd_below(numbers: list[float]) -> list[float]:
    """One or two negative codes, such as -1 or -9, under a scale that has no negative side."""
    below, above = [n for n in numbers if n < 0], [n for n in numbers if n > 0]
    if not (0 < len(below) <= 2 and all(map(float.is_integer, below))):
        return []
    # With one more value above than below, the scale may be signed: -1, 0.5 and 1, or -1, 1 and a 9 that is odd itself.
    signed = len(above) <= len(below) or (len(above) == len(below) + 1 and -below[0] in above and above[-1] % 1 == 0)
    return [] if signed else below


def _odd_above(numbers: list[float]) -> list[float]:
    """One or two codes, such as 9 or 99, beyond the top of the scale that the rest are on."""
    for count in (2, 1):
        rest, odd = numbers[:-count], numbers[-count:]
        if len(rest) < 2 or not (top := next((top for top in _TOPS if rest[-1] <= top), None)):
            continue
        # A small sample of a wider scale, such as 1, 4 and 10, has gaps too.
        if odd[0] > top and (len(rest) >= _FULL_SCALE or odd[0] > 10 * top or (count == 1 and odd[0] not in _TOPS)):
            return odd
    # Six or seven points and a 9 would pass for a scale of ten.
    return [9.0] if numbers[-1:] == [9] and numbers[:-1] in ([*range(1, 7)], [*range(1, 8)]) else []
