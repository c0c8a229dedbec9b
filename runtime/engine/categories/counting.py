"""Which uses each category counts in a text."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import accumulate, chain
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from lexc.runtime.engine.categories.choosing import Ballot, Chooser, TermUse
from lexc.runtime.engine.categories.passage import Marks, Passage
from lexc.runtime.engine.categories.terms import Finder, Seams
from lexc.runtime.engine.sentences.reading import Reading
from lexc.runtime.engine.sentences.scoring import Scorer
from lexc.runtime.model.categories import CategoryMatch, Context, Members, is_wildcard
from lexc.runtime.model.opinion import TextScore
from lexc.runtime.text.script import normalize

if TYPE_CHECKING:
    from lexc.runtime.engine.categories.negation import Negation
    from lexc.runtime.engine.categories.patterns import CategoryPatterns


class _Member(NamedTuple):
    term: str
    line: Members
    """Of a rule, a line with no terms."""


_Use = tuple[int, int, _Member]
_Slot = str | tuple[str, ...]
"""What a term is looked for as: a member of the category of that name, or one of some exceptions or of a context."""
_Found = dict[_Slot, list[_Use]]
_NO_MEMBER = _Member("", Members({}, ""))


class Categorizer:
    """Each category is counted as if there were no other but its rivals in a choice. It is safe across threads."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer, self._reader = scorer, scorer.reader
        self._program = program = scorer.reader.meanings.program
        self._categories, self._marks = program.categories, Marks(program)
        self._finder = Finder(self._terms(), Seams(scorer.reader))
        self._rules = [(name, rule) for name, category in self._categories.items() for rule in category.rules]
        self._parents = {name: category.includes for name, category in self._categories.items() if category.includes}
        self._choosers = [Chooser(name, choice, program.tuned) for name, choice in program.choices.items()]
        self._is_limited = {
            name: category.exceptions or category.removed or not all(line.is_plain for line in category.lines)
            for name, category in self._categories.items()
        }

    def _terms(self) -> Iterator[tuple[str, tuple[_Slot, _Member]]]:
        limits: set[tuple[str, ...]] = set()
        for name, category in self._categories.items():
            limits.update((category.exceptions, *(c.terms for line in category.lines for c in line.contexts)))
            # Of two lines that give one use, the later has its say.
            for line in reversed(category.lines):
                yield from ((term, (name, _Member(term, line))) for term in line.weights)
                if line.negated:
                    fused, plain = self._negation.fused(line.weights), replace(line, negated=False)
                    yield from ((word, (name, _Member(term, plain))) for word, term in fused)
        yield from ((term, (terms, _NO_MEMBER)) for terms in limits for term in terms)

    def score(self, text: str) -> TextScore:
        """With a count for each category."""
        normal = normalize(text)
        tokens = self._reader.tokens(normal)
        passage, reading = self._read(tokens)
        result = self._scorer.score(text, tokens, reading)
        uses = self._uses(passage, reading)
        counts = dict.fromkeys(self._categories, 0)
        counts.update((name, len(counted)) for name, counted in uses.items())
        result.add_categories(counts, partial(self._matches, text, normal, passage, uses))
        if reading and self._choosers:
            cast = [*zip(self._choosers, self._ballots(passage, reading, uses), strict=True)]
            result.choices = {chooser.name: chooser.winner(ballot.votes, result.tokens) for chooser, ballot in cast}
            result.votes = tuple(vote for _, ballot in cast for vote in ballot.votes)
        return result

    def ballots(self, tokens: list[str]) -> list[Ballot]:
        """One for each choice."""
        passage, reading = self._read(tokens)
        return self._ballots(passage, reading, self._uses(passage, reading)) if reading else []

    def _read(self, tokens: list[str]) -> tuple[Passage, Reading | None]:
        """Only rules and choices need the reading."""
        return Passage(tokens, self._marks), self._reader.read(tokens) if self._rules or self._choosers else None

    def _ballots(self, passage: Passage, reading: Reading, uses: dict[str, list[_Use]]) -> list[Ballot]:
        def of(name: str) -> Iterator[TermUse]:
            for start, end, (term, line) in uses.get(name, ()):
                yield TermUse(start, end, name, term or passage.text[start:end], line.weights.get(term, 1.0))

        return [c.ballot(chain.from_iterable(map(of, c.categories)), passage, reading) for c in self._choosers]

    def _part_rivals(self, own: dict[str, list[_Use]]) -> None:
        """Among the categories of one choice, the longest use wins: 笑哭 is no use of 哭."""
        for chooser in self._choosers:
            rivals = {inner for name in chooser.categories for inner in (name, *self._categories[name].includes)}
            if len(present := rivals & own.keys()) > 1:
                kept = {use[:2] for use in _apart([use for name in present for use in own[name]])}
                own.update((name, [use for use in own[name] if use[:2] in kept]) for name in present)

    def passed_over(self, text: str) -> Iterator[tuple[CategoryMatch, str]]:
        """The terms that stand in the text and are no part of a use, each with the reason."""
        normal = normalize(text)
        passage, reading = self._read(self._reader.tokens(normal))
        uses, found = self._uses(passage, reading), self._found(passage, reading)
        anywhere = self._found(passage, reading, anywhere=True)
        for name in filter(anywhere.__contains__, self._categories):
            taken = {offset for start, end, _ in uses.get(name, ()) for offset in range(start, end)}
            left = _apart([use for use in anywhere[name] if taken.isdisjoint(range(*use[:2]))])
            whole = {use[:2] for use in found[name]}
            allowed = {use[:2] for use in self._within_limits(name, passage, found)}
            negated = self._negation.negated(passage, [use[:2] for use in left])
            matches = self._matches(text, normal, passage, {name: left})
            for (start, end, (term, line)), match, is_negated in zip(left, matches, negated, strict=True):
                if (start, end) not in whole:
                    # A character or a few letters are inside too many words to mention.
                    if len(term) > 1 and not term.isascii():
                        around = passage.tokens_in(passage.token_at(start)[0], passage.token_at(end - 1)[1])
                        yield match, f"it is inside {' / '.join(around)}"
                elif (start, end) not in allowed:
                    yield match, "its context, or an exception, rules it out" if line.contexts else "it is an exception"
                elif line.negated != is_negated:
                    yield match, "it is negated" if is_negated else "it counts only when negated"

    def _matches(self, text: str, normal: str, passage: Passage, uses: dict[str, list[_Use]]) -> list[CategoryMatch]:
        placed = passage.to_original(normal)
        matches = []
        for name in self._categories:
            for left, right, (term, line) in uses.get(name, ()):
                start, end = placed(left, right)
                weight, term = line.weights.get(term, 1.0), term or passage.text[left:right]
                matches.append(CategoryMatch(name, text[start:end], start, end, term, weight, line.place))
        return sorted(matches, key=lambda match: match.start)

    def _uses(self, passage: Passage, reading: Reading | None) -> dict[str, list[_Use]]:
        found = self._found(passage, reading)
        own = {name: self._counted(name, passage, found) for name in found if isinstance(name, str)}
        self._part_rivals(own)
        uses = dict(own)
        for name, inner in self._parents.items() if own else ():
            uses[name] = _apart([use for part in (name, *inner) for use in own.get(part, ())])
        return uses

    def _found(self, passage: Passage, reading: Reading | None, anywhere: bool = False) -> _Found:
        found: _Found = defaultdict(list)
        for start, end, meant in self._finder.find(passage, anywhere):
            for slot, member in meant:
                found[slot].append((start, end, member))
        for start, end, number in self._patterns.find(passage, reading.units) if reading and self._rules else ():
            name, rule = self._rules[number]
            found[name].append((start, end, _Member("", Members({}, rule.place))))
        return found

    def _counted(self, name: str, passage: Passage, found: _Found) -> list[_Use]:
        category, uses = self._categories[name], found[name]
        if self._is_limited[name]:
            uses = self._within_limits(name, passage, found)
        counted = _apart(uses)
        if not (category.skips_negated or (self._is_limited[name] and any(use[2].line.negated for use in uses))):
            return counted
        spans = [use[:2] for use in counted]
        negated = dict(zip(spans, self._negation.negated(passage, spans), strict=True))

        def fits(start: int, end: int, member: _Member) -> bool:
            if (is_negated := negated.get((start, end))) is None:
                return False
            return is_negated if member.line.negated else not (is_negated and category.skips_negated)

        return _apart([use for use in uses if fits(*use)])

    def _within_limits(self, name: str, passage: Passage, found: _Found) -> list[_Use]:
        category = self._categories[name]
        excepted = sorted(use[:2] for use in found.get(category.exceptions, ()))
        starts, reaches = [start for start, _ in excepted], list(accumulate((end for _, end in excepted), max))
        tests: dict[Context, Callable[[int, int], bool]] = {}
        kept = []
        for use in found[name]:
            start, end, (term, line) = use
            text, before = passage.text[start:end], bisect_left(starts, end)
            # A member that is written out outranks a shorter exception inside it.
            is_inside = before and start <= starts[before - 1] and reaches[before - 1] <= end
            outranks = is_inside and term == text and excepted[before - 1] != (start, end)
            if before and reaches[before - 1] > start and not outranks:
                continue
            if is_wildcard(term) and text in self._removed[name]:
                continue
            for context in line.contexts:
                if context not in tests:
                    tests[context] = _context_test(context, found.get(context.terms, []), passage)
            if all(tests[context](start, end) == context.wanted for context in line.contexts):
                kept.append(use)
        return kept

    @cached_property
    def _removed(self) -> dict[str, frozenset[str]]:
        return {name: frozenset(category.removed) for name, category in self._categories.items()}

    @cached_property
    def _negation(self) -> "Negation":
        from lexc.runtime.engine.categories.negation import Negation

        return Negation(self._program.negation or self._program, self._reader.meanings.segmenter)

    @cached_property
    def _patterns(self) -> "CategoryPatterns":
        from lexc.runtime.engine.categories.patterns import CategoryPatterns

        return CategoryPatterns([rule for _, rule in self._rules], self._reader)


def _apart(uses: list[_Use]) -> list[_Use]:
    """The leftmost-longest, so that 数字化转型 is not also a use of 数字化."""
    if len(uses) < 2:
        return uses
    kept, done = [], 0
    for use in sorted(uses, key=lambda use: (use[0], -use[1])):
        if use[0] >= done:
            kept.append(use)
            done = use[1]
    return kept


def _context_test(context: Context, neighbours: list[_Use], passage: Passage) -> Callable[[int, int], bool]:
    text = passage.text

    def is_latin_space(offset: int) -> bool:
        return text[offset : offset + 1] == " " and text[offset - 1].isascii()

    if context.relation == "after":
        ends = {end + is_latin_space(end) for _, end, _ in neighbours}
        return lambda start, end: start in ends
    if context.relation == "before":
        starts = {start for start, _, _ in neighbours}
        return lambda start, end: end + is_latin_space(end) in starts
    sentences = defaultdict(list)
    for left, right, _ in neighbours:
        sentences[passage.sentence_at(left)].append((left, right))
    return lambda start, end: any(
        right <= start or end <= left for left, right in sentences.get(passage.sentence_at(start), ())
    )
