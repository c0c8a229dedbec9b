"""Applies the statements of all files in order, and makes the program."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, takewhile

import msgspec

from lexc.compiler import fixes, syntax
from lexc.compiler.aspects import link_aspects
from lexc.compiler.categories import Categories, CategoryExample
from lexc.compiler.choices import link_choices
from lexc.compiler.diagnostics import Diagnostic, Source, Span, warning
from lexc.compiler.listed import Listed, PackWords, Scoring
from lexc.compiler.lists import SEEDS, SIDES, Lists
from lexc.compiler.loading import Loader
from lexc.compiler.ordering import RuleOrder
from lexc.compiler.overruling import with_own_words_first
from lexc.compiler.pairs import Pairs
from lexc.compiler.rules import RuleSource, lower_rule
from lexc.compiler.scored_words import read_scored
from lexc.compiler.sentence_rules import lower_sentence_rule
from lexc.compiler.stored import stored_words
from lexc.compiler.target_rules import lower_target_rule
from lexc.compiler.word_contexts import context_rules
from lexc.runtime.model import program as names
from lexc.runtime.model.aspect import Aspect
from lexc.runtime.model.categories import Category
from lexc.runtime.model.choices import Choice
from lexc.runtime.model.evidence import sign
from lexc.runtime.model.numbers import checked_numbers
from lexc.runtime.model.program import Listing, Program, Rule, SynonymGroup
from lexc.runtime.model.sentence_rules import SentenceRule
from lexc.runtime.model.targets import TargetRule
from lexc.runtime.model.type_model import COMPOUND_TYPES, TypeModel

_LARGEST_NUMBER = 1000


@dataclass
class Definitions:
    """What the files define, with the places that checks point at."""

    files: list[Source]
    lists: Lists
    words: Listed
    rules: list[RuleSource[Rule]] = field(default_factory=list)
    sentence_rules: list[RuleSource[SentenceRule]] = field(default_factory=list)
    target_rules: list[RuleSource[TargetRule]] = field(default_factory=list)
    """Each in the order that they are tried."""
    pair_lists: dict[str, dict[str, float]] = field(default_factory=dict)
    numbers: dict[str, float] = field(default_factory=dict)
    own_numbers: set[str] = field(default_factory=set)
    expectations: list[tuple[str, syntax.Item]] = field(default_factory=list)
    thesaurus: list[SynonymGroup] = field(default_factory=list)
    types: TypeModel | None = None
    aspects: tuple[Aspect, ...] = ()
    categories: dict[str, Category] = field(default_factory=dict)
    choices: dict[str, Choice] = field(default_factory=dict)
    category_examples: list[CategoryExample] = field(default_factory=list)

    def program(self) -> Program:
        lists = {
            name: {text: 1.0 if item.weight is None else item.weight for text, item in members.items()}
            for name, members in self.lists.members.items()
        }
        lists.update({text: {text[1:-1]: 1.0} for text in sorted(self.lists.used) if text[0] == '"'})
        program = Program(
            lists | self.pair_lists,
            self.words.listings(),
            tuple(source.rule for source in self.rules),
            tuple(self.thesaurus),
            self.types,
            tuple(source.rule for source in self.sentence_rules),
            tuple(self.lists.classes),
            self.numbers,
            tuple(sorted(self.own_numbers)),
            aspects=self.aspects,
            categories=self.categories,
            target_rules=tuple(source.rule for source in self.target_rules),
            choices=self.choices,
        )
        packs_places = {source.rule.place for source in self.sentence_rules if source.span.source.bundled}
        return with_own_words_first(program, self.words.own_words(), packs_places)


class Linker:
    def __init__(self, loader: Loader, problems: list[Diagnostic]) -> None:
        self._loader, self._problems = loader, problems
        self._made = Definitions(
            list(loader.files), Lists(problems, loader.lost_import), Listed(PackWords(), loader.bundled)
        )
        self._order = RuleOrder(problems, self._made.lists, loader.lost_import)
        self._categories = Categories(loader, self._made.lists, problems)
        self._settings: dict[str, syntax.Setting] = {}
        self._scorings: list[Scoring] = []
        """They wait until it is known whether their result is stored."""

    def link(self) -> Definitions:
        made = self._made
        # A number has one value in a program, even for the statements that stand before its `set`.
        for statement in chain.from_iterable(self._loader.files.values()):
            if isinstance(statement, syntax.Setting):
                self._set(statement)
        packs = [*takewhile(lambda source: source.bundled, made.files)]
        self._apply_files(packs)
        self._take_pack_words(packs)
        self._apply_files(made.files[len(packs) :])
        self._score_words()
        pairs = Pairs(self._loader, made.lists, made.words, made.numbers, self._problems)
        for rule in self._order.tried():
            if isinstance(rule, syntax.PairLine):
                made.sentence_rules += pairs.lowered(rule)
            elif isinstance(rule, syntax.SentenceStatement) and rule.kind == "target":
                made.target_rules += lower_target_rule(rule, made.lists, self._loader, self._problems)
            elif isinstance(rule, syntax.SentenceStatement):
                if lowered := lower_sentence_rule(rule, made.lists, self._settings, self._loader, self._problems):
                    made.sentence_rules.append(lowered)
            elif (found := lower_rule(rule, made.lists, self._loader, self._problems)) and self._has_types(found):
                made.rules.append(found)
        made.sentence_rules += pairs.splits()
        made.pair_lists = pairs.lists
        made.categories, made.category_examples = self._categories.finished(), self._categories.examples
        made.choices = link_choices(self._loader, made.categories, self._categories.dropped, self._problems)
        made.aspects = link_aspects(self._loader, self._problems, bool(made.numbers.get("automatic_aspects")))
        return made

    def _apply_files(self, files: Iterable[Source]) -> None:
        for source in files:
            statements = self._loader.files[source]
            # What a file says of a word outranks the rows that it takes from another lexicon, wherever it stands.
            for statement in sorted(statements, key=lambda statement: not isinstance(statement, syntax.ScoredWords)):
                self._apply(statement)
            self._made.lists.close_file(source)
            self._order.close_file()

    def _take_pack_words(self, packs: list[Source]) -> None:
        """Of the packs that come before the user's first file. The key holds all that their scorings depend on."""

        def link() -> PackWords | None:
            before = len(self._problems)
            self._score_words()
            return self._made.words.packed() if len(self._problems) == before else None

        if not self._scorings:
            return
        digests = {name: source.digest for name, source in self._loader.bundled.items()}
        key = [source.name for source in packs], digests, self._made.numbers["seed_strength"]
        if words := stored_words(key, link):
            self._made.words = Listed(words, self._loader.bundled)
            self._scorings.clear()

    def _score_words(self) -> None:
        for scoring in self._scorings:
            scoring(self._made.words)
        self._scorings.clear()

    def _apply(self, statement: syntax.Statement) -> None:
        made = self._made
        match statement:
            case syntax.ListChange():
                self._scorings += (
                    partial(self._overrule_listing, key, item)
                    for key, item in made.lists.change(statement, self._loader.words(statement.items))
                    if key in SIDES or key == names.OPAQUE
                )
            case syntax.CategoryStatement() | syntax.CategoryFile():
                self._categories.apply(statement)
            case syntax.BrokenList(name):
                made.lists.broken.add(name)
            case syntax.WordLine():
                if not any(context.wanted for context in statement.contexts):
                    self._read_words(statement)
                if statement.contexts:
                    self._order.add_unnamed(context_rules(statement, self._loader.words(statement.items)))
            case syntax.ScoredWords():
                self._scorings += read_scored(statement, self._loader, self._problems)
            case syntax.RuleStatement() | syntax.SentenceStatement():
                self._order.add(statement)
            case syntax.PairLine():
                self._order.add_unnamed([statement])
            case syntax.Removal(removed):
                self._order.remove(n for n in removed if self._order.has(n) or not self._categories.drop(n))
            case syntax.Expectation(polarity, items):
                made.expectations += [(polarity, item) for item in self._loader.examples(items)]
            case syntax.Thesaurus(file):
                made.thesaurus += self._loader.thesaurus(file)
            case syntax.Types(file):
                made.types = self._loader.type_model(file)

    def _has_types(self, source: RuleSource[Rule]) -> bool:
        """Whether some word can have each type that the rule asks for."""
        if not source.rule.when:
            return True
        derived = (names.DERIVING_SHAPES.get(rule.name.text) for rule in self._order.tried())
        given = {*derived, *(COMPOUND_TYPES if self._made.types else ())}
        missing = [name for name in source.rule.when if name not in given]
        if missing and not self._loader.lost_import:
            message = f"nothing here gives a word the type `{missing[0]}`"
            hint, ways = "add this line: import zh.derived", fixes.importing("zh.derived", source.span)
            self._problems.append(Diagnostic("no-types", message, source.span, hint, fixes=ways))
        return not missing

    def _set(self, setting: syntax.Setting) -> None:
        """Only a pack brings in a new number, so that one which it gains never meets one of the user's."""
        (name, span), numbers = setting.name, self._made.numbers
        if span.source.bundled:
            numbers[name], self._settings[name] = setting.value, setting
        elif name not in numbers:
            hint = "the numbers are those of the packs' `set` lines"
            unknown = Diagnostic("unknown-name", f"no number is called `{name}`", span, hint)
            self._problems.append(fixes.with_guess(unknown, name, numbers))
        elif abs(setting.value) > _LARGEST_NUMBER:
            hint = f"no number is beyond {_LARGEST_NUMBER:,}"
            self._problems.append(Diagnostic("out-of-range", f"{setting.value:g} is too large", span, hint))
        else:
            try:
                checked_numbers(numbers | {name: setting.value})
                numbers[name], self._settings[name] = setting.value, setting
                self._made.own_numbers.add(name)
            except msgspec.ValidationError as error:
                bound = re.search(r"[<>]=? \S+", str(error))
                hint = f"it must be {bound[0]}" if bound else "it must be a whole number"
                self._problems.append(Diagnostic("out-of-range", f"{setting.value:g} does not fit here", span, hint))

    def _overrule_listing(self, name: str, item: syntax.Item, words: Listed) -> None:
        """What a user says of a morpheme or a seed outranks an imported lean on the very same word."""
        side = SIDES.get(name, 0)
        listing, span = words.get(item.text) or (None, item.span)
        if listing and (listing.decides or span.source is item.span.source):
            return
        agrees = listing and sign(round(listing.score * 2)) == side != 0
        if name in SEEDS and not agrees and not (listing and item.span.source.bundled):
            strength = self._made.numbers["seed_strength"]
            words[item.text] = Listing((), side * strength, False, item.span.place), item.span
        elif listing and not agrees and not item.span.source.bundled:
            del words[item.text]

    def _read_words(self, line: syntax.WordLine) -> None:
        if abs(line.score) > 1:
            message = f"{line.score:g} is not a score"
            self._problems.append(Diagnostic("out-of-range", message, line.score_span, "a score is from -1 to 1"))
        else:
            self._scorings.append(partial(self._list_words, line, self._loader.words(line.items)))

    def _list_words(self, line: syntax.WordLine, items: list[syntax.Item], words: Listed) -> None:
        listing, row = None, None
        scored_files: set[Source] = set()
        for text, weight, span in items:
            # A word's place is its own line; a word from a file takes the place of the statement.
            at = span if span.source is line.score_span.source else line.score_span
            if listing is None or at.line != row:
                listing, row = Listing((), line.score + 0.0, line.decides, at.place), at.line
            if weight is not None:
                hint = "a `word` line gives all its words the score after the arrow"
                if span.source not in scored_files:
                    hint += "" if at is span else "; to keep this file's own scores, write `score` there"
                    self._problems.append(Diagnostic("stray-weight", f"{text} takes no weight here", span, hint))
                if at is not span:
                    scored_files.add(span.source)
            elif earlier := words.get(text):
                self._compare_listings(text, listing, span, *earlier, line.score_span)
            words[text] = listing, span

    def _compare_listings(self, word: str, new: Listing, span: Span, old: Listing, old_span: Span, line: Span) -> None:
        same_file = old.place.rpartition(":")[0] == line.source.name
        if same_file and old_span.source is not line.source:
            # Published lists overlap, and a line of the user's own may correct them.
            if span.source is not line.source and new.score * old.score < 0:
                message = f"{word} is both positive and negative, and this later one counts"
                self._problems.append(warning("both-sides", message, span, "remove one of the two rows", old_span))
        elif same_file and new.score * old.score < 0:
            message = f"{word} is both positive and negative"
            self._problems.append(Diagnostic("both-sides", message, span, "remove one of the two", (old_span,)))
        elif same_file and new.score != old.score and old.decides == new.decides:
            message = f"{word} has two scores, and this later one counts"
            self._problems.append(warning("repeated-word", message, span, "remove one of the two", old_span))
