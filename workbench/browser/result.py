"""One finished build. What the page may want of it is worked out when it is first asked for, and only once."""

import threading
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from lexc.runtime.building.build import Build
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.opinion import Polarity
from lexc.workbench.browser.sample import Sample
from lexc.workbench.review.survey import Survey

Value = TypeVar("Value")


class Verdict(NamedTuple):
    score: float
    polarity: Polarity


class Memo:
    """Requests come on several threads, and one that wants what another is making waits for it."""

    def __init__(self) -> None:
        self._values: dict[object, Any] = {}
        self._locks: dict[object, threading.Lock] = defaultdict(threading.Lock)

    def get(self, key: object, make: Callable[[], Value]) -> Value:
        with self._locks[key]:
            if key not in self._values:
                self._values[key] = make()
        value: Value = self._values[key]
        return value


class Result:
    def __init__(self, number: int, job: Build, lexicon: Lexicon, messages: list[str], last: "Result | None") -> None:
        self.number, self.lexicon, self.messages = number, lexicon, messages
        self.settings, self._corpus = job.settings, job.corpus
        self.memo, self.previous = Memo(), last
        has_same_texts = last is not None and last._corpus is job.corpus and last.settings == job.settings
        self._of_texts: Memo = last._of_texts if last and has_same_texts else Memo()
        if last:
            last.previous = None

    def sample(self) -> Sample:
        return self._of_texts.get(Sample, lambda: Sample(self.settings))

    def survey(self) -> Survey | None:
        """It serves later builds of the same texts too, so that a list under review keeps its order."""
        return self._of_texts.get(Survey, lambda: Survey(self.lexicon, self._corpus) if self._corpus else None)

    def verdicts(self, sample: Sample) -> list[Verdict]:
        def scored() -> list[Verdict]:
            scores = map(self.lexicon.score, sample.texts)
            return [Verdict(result.score or 0.0, result.polarity or "neutral") for result in scores]

        return self.memo.get(sample, scored)
