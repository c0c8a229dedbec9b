"""One finished build. What the page may want of it is worked out when it is first asked for, and only once."""

import threading
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from lexc.runtime.building.build import Build
from lexc.runtime.lexicon.lexicon import Lexicon
from lexc.runtime.model.opinion import Polarity
from lexc.runtime.model.program import Program
from lexc.workbench.first_look import FirstLook, LastBuild
from lexc.workbench.review.survey import Survey
from lexc.workbench.sample import Sample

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
        self.program = job.program
        """As it was compiled. The lexicon's also has what the build learned."""
        self.memo, self._of_texts = Memo(), Memo()
        self._looking = threading.Lock()
        self._look: tuple[Program, FirstLook] | None = None
        self.is_compared = False
        """Whether the page has shown what it changed."""
        self.baseline: Result | None = None
        """What it is compared with: the last build of these texts whose changes were shown, or else the first."""
        if last and last._corpus is job.corpus and last.settings == job.settings:
            self._of_texts = last._of_texts
            self.baseline = last.next_baseline
            self.baseline.baseline = None

    @property
    def next_baseline(self) -> "Result":
        return self if self.is_compared else self.baseline or self

    def sample(self) -> Sample:
        return self._of_texts.get(Sample, lambda: Sample(self.settings))

    def as_last_build(self) -> LastBuild:
        return self.memo.get(LastBuild, lambda: LastBuild(self.program, self.lexicon, self.sample()))

    def first_look(self, program: Program) -> FirstLook:
        """At what the next build will change."""
        with self._looking:
            if not self._look or self._look[0] is not program:
                self._look = program, self.next_baseline.as_last_build().first_look(program)
            return self._look[1]

    def survey(self) -> Survey | None:
        """It serves later builds of the same texts too, so that a list under review keeps its order."""
        return self._of_texts.get(Survey, lambda: Survey(self.lexicon, self._corpus) if self._corpus else None)

    def verdicts(self) -> list[Verdict]:
        def scored() -> list[Verdict]:
            scores = self.lexicon.rules.score_many(self.sample().texts)
            return [Verdict(result.score or 0.0, result.polarity or "neutral") for result in scores]

        return self.memo.get(Verdict, scored)
