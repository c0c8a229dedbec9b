"""Moves one number at a time, and only for a gain that is clearly more than noise."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from refitting.figures import Figure, gain_and_noise
from refitting.objectives import Objective
from refitting.pack import Number, Pack, Values

# A search makes hundreds of trials, so some would pass the usual two standard errors by luck.
_STANDARD_ERRORS = 3
_LEAST_GAIN = 0.0005


class Trial(NamedTuple):
    value: float
    gain: float
    noise: float

    @property
    def is_clear(self) -> bool:
        return self.gain >= max(_LEAST_GAIN, _STANDARD_ERRORS * self.noise)


def steps(value: float, ratios: Sequence[float], is_whole: bool) -> tuple[list[float], list[float]]:
    """The smaller values to try and the larger, nearest first. They have two digits, and the sign of `value`."""

    def tidy(size: float) -> float:
        if is_whole:
            return math.ceil(size) if size > abs(value) else math.floor(size)
        return float(f"{size:.2g}")

    def signed(sizes: list[float]) -> list[float]:
        return [math.copysign(size, value) for size in dict.fromkeys(map(tidy, sizes)) if size not in (0, abs(value))]

    return signed([abs(value) / ratio for ratio in ratios]), signed([abs(value) * ratio for ratio in ratios])


class Search:
    def __init__(self, pack: Pack, objective: Objective, ratios: Sequence[float]) -> None:
        self._pack, self._objective, self._ratios = pack, objective, ratios
        self._measured: dict[tuple[float, ...], dict[str, Figure]] = {}

    def figures(self, values: Values) -> dict[str, Figure]:
        """Empty where the values do not compile."""
        if (key := tuple(values.values())) not in self._measured:
            program = self._pack.program(values)
            self._measured[key] = self._objective(program) if program else {}
        return self._measured[key]

    def trials(self, number: Number, values: Values) -> list[Trial]:
        """The best first; among equals, the nearest."""
        now = values[number.name]
        ways = steps(now, self._ratios, number.is_whole)
        tried = (trial for way in ways for trial in self._walk(number.name, way, values))
        return sorted(tried, key=lambda trial: (-round(trial.gain, 9), abs(trial.value - now)))

    def choice(self, number: Number, trials: list[Trial], values: Values) -> Trial | None:
        """The best clear gain that breaks none of the pack's examples."""
        clear = (trial for trial in trials if trial.is_clear)
        return next((t for t in clear if self._pack.keeps_examples({**values, number.name: t.value})), None)

    def _walk(self, name: str, way: list[float], values: Values) -> Iterator[Trial]:
        """Stops at a bound, or after a loss."""
        before = _total(self.figures(values))
        for value in way:
            if not (figures := self.figures({**values, name: value})):
                return
            yield (trial := Trial(value, *gain_and_noise(before, _total(figures))))
            if trial.gain < -trial.noise:
                return


def _total(figures: dict[str, Figure]) -> Figure:
    total: Figure = np.sum(list(figures.values()), axis=0)
    return total
