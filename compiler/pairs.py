"""Lowers the lines that give a word a score about some targets, such as `word 大 ~> +0.5 about 屏幕`."""

from collections.abc import Iterator, Mapping
from itertools import product

from lexc.compiler import syntax
from lexc.compiler.diagnostics import Diagnostic, Span, warning
from lexc.compiler.listed import Listed
from lexc.compiler.lists import Lists
from lexc.compiler.loading import Loader
from lexc.compiler.rules import RuleSource
from lexc.runtime.model import pairs
from lexc.runtime.model.program import DEGREE, NEGATOR
from lexc.runtime.model.sentence_rules import SentenceRule

_WHOLE_WORDS = "<the words of pairs>"


class Pairs:
    def __init__(
        self, loader: Loader, lists: Lists, listed: Listed, numbers: Mapping[str, float], problems: list[Diagnostic]
    ) -> None:
        self._loader, self._lists, self._listed, self._problems = loader, lists, listed, problems
        self._numbers = numbers
        self._lines: list[tuple[pairs.PairLine, Span]] = []
        self._said: dict[tuple[str, str], tuple[float, Span]] = {}
        self.lists: pairs.Lists = {}

    def lowered(self, statement: syntax.PairLine) -> list[RuleSource[SentenceRule]]:
        """The lines must come in the order that they are tried."""
        span = statement.name.span
        if abs(statement.score) > 1:
            message = f"{statement.score:g} is not a score"
            self._problems.append(Diagnostic("out-of-range", message, span, "a score is from -1 to 1"))
            return []
        words, targets = self._texts(statement.items), self._texts(statement.targets)
        if is_own := not span.source.bundled:
            self._take_over(words, targets, statement.score, span)
        else:
            words = tuple(word for word in words if word not in self._listed or self._listed[word][1].source.bundled)
        if not (words and targets):
            return []
        line = pairs.PairLine(words, targets, statement.score + 0.0, span.place, statement.text, is_own)
        line = line._replace(graded=tuple(self._graded(line)))
        self._lines.append((line, span))
        return [RuleSource(rule, span, [], []) for rule in line.lowered(self.lists)]

    def splits(self) -> Iterator[RuleSource[SentenceRule]]:
        spans = {line.place: span for line, span in self._lines}
        for rule in pairs.pair_splits((line for line, _ in self._lines), self.lists):
            yield RuleSource(rule, spans[rule.place], [], [])

    def _graded(self, line: pairs.PairLine) -> Iterator[tuple[str, float]]:
        denial = self._numbers["negated_praise" if line.score > 0 else "negated_blame"]
        allowed = self._lists.members.get(line.degrees, {})
        for name, factor in ((DEGREE, 1.0), (NEGATOR, denial)):
            for (operator, item), word in product(self._lists.members.get(name, {}).items(), line.words):
                if (name == NEGATOR or operator in allowed) and operator + word in self._listed:
                    yield operator + word, round(factor * (item.weight or 1.0), 3)

    def _texts(self, items: syntax.Items) -> tuple[str, ...]:
        found = self._loader.words(items)
        if weighted := next((item for item in found if item.weight is not None), None):
            message, hint = f"{weighted.text} takes no weight here", "give it a line of its own"
            self._problems.append(Diagnostic("stray-weight", message, weighted.span, hint))
        return tuple(dict.fromkeys(item.text for item in found))

    def _take_over(self, words: tuple[str, ...], targets: tuple[str, ...], score: float, span: Span) -> None:
        """The user's words are kept whole, and no word of a pack hides a pair of them, as 肉柴 would."""
        self.lists.setdefault(_WHOLE_WORDS, {}).update({word: 1.0 for word in (*words, *targets) if len(word) > 1})
        self._lists.classes[_WHOLE_WORDS] = None
        for word in words:
            for target in targets:
                if (found := self._listed.get(target + word)) and found[1].source.bundled:
                    del self._listed[target + word]
                first, place = self._said.setdefault((word, target), (score, span))
                if first != score and place.source is span.source:
                    message = f"{word} has two scores about {target}, and this one does not count"
                    self._problems.append(warning("repeated-word", message, span, "remove one of the two", place))
