"""Applies the statements of all files in order, and makes the program."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from msgspec.structs import replace

from lexc.compiler import syntax
from lexc.compiler.diagnostics import Diagnostic, Source, Span, did_you_mean, warning
from lexc.compiler.loading import Loader
from lexc.compiler.rules import RuleSource, lower_rule
from lexc.compiler.scored_words import scored_listings
from lexc.runtime.model import program as names
from lexc.runtime.model.evidence import sign
from lexc.runtime.model.program import Listing, Program, SynonymGroup
from lexc.runtime.model.type_model import COMPOUND_TYPES, TypeModel

_SIDES = {names.POSITIVE: 1, names.NEGATIVE: -1, names.POSITIVE_SEEDS: 1, names.NEGATIVE_SEEDS: -1}
_SEEDS = (names.POSITIVE_SEEDS, names.NEGATIVE_SEEDS)
_SEED_STRENGTH = 0.6
_STRAY_WEIGHT = re.compile(r"[+-]?\d*\.\d+")


@dataclass
class Definitions:
    """What the files define, with the places that checks point at."""

    files: list[Source]
    lists: dict[str, dict[str, syntax.Item]] = field(default_factory=dict)
    list_spans: dict[str, Span] = field(default_factory=dict)
    used_lists: set[str] = field(default_factory=set)
    broken_lists: set[str] = field(default_factory=set)
    words: dict[str, tuple[Listing, Span]] = field(default_factory=dict)
    rules: list[RuleSource] = field(default_factory=list)
    """In the order that they are tried."""
    expectations: list[tuple[str, syntax.Item]] = field(default_factory=list)
    thesaurus: list[SynonymGroup] = field(default_factory=list)
    types: TypeModel | None = None

    def program(self) -> Program:
        lists = {
            name: {text: 1.0 if item.weight is None else item.weight for text, item in members.items()}
            for name, members in self.lists.items()
        }
        for source in self.rules:
            lists.update(
                {text: {text[1:-1]: 1.0} for step in source.rule.pattern for text in step.names if text[0] == '"'}
            )
        lines: dict[Listing, list[str]] = {}
        for word, (listing, _) in self.words.items():
            lines.setdefault(listing, []).append(word)
        listings = tuple(self._filled(listing, tuple(words)) for listing, words in lines.items())
        return Program(lists, listings, tuple(source.rule for source in self.rules), tuple(self.thesaurus), self.types)

    def _filled(self, listing: Listing, words: tuple[str, ...]) -> Listing:
        is_table = listing.place == self.words[words[0]][1].source.name
        return replace(listing, words=words, lines=tuple(self.words[word][1].line for word in words if is_table))


class Linker:
    def __init__(self, loader: Loader, problems: list[Diagnostic]) -> None:
        self._loader, self._problems = loader, problems
        self._made = Definitions(list(loader.files))

    def link(self) -> Definitions:
        made = self._made
        rules: dict[str, syntax.RuleStatement] = {}
        for statements in self._loader.files.values():
            own_rules: dict[str, syntax.RuleStatement] = {}
            # What a file says of a word outranks the rows that it takes from another lexicon, wherever it stands.
            for statement in sorted(statements, key=lambda statement: not isinstance(statement, syntax.ScoredWords)):
                match statement:
                    case syntax.ListChange():
                        self._change_list(statement)
                    case syntax.BrokenList(name):
                        made.broken_lists.add(name)
                    case syntax.WordLine():
                        self._list_words(statement)
                    case syntax.ScoredWords():
                        made.words.update(scored_listings(statement, self._loader, self._problems))
                    case syntax.RuleStatement():
                        self._add_rule(statement, own_rules)
                    case syntax.Expectation(polarity, items):
                        made.expectations += [(polarity, item) for item in self._loader.words(items)]
                    case syntax.Thesaurus(file):
                        made.thesaurus += self._loader.thesaurus(file)
                    case syntax.Types(file):
                        made.types = self._loader.type_model(file)
            rules = own_rules | {name: rule for name, rule in rules.items() if name not in own_rules}
        for statement in sorted(rules.values(), key=lambda rule: not rule.decides):
            used = [name for step in statement.steps for name in step.names if name.text[0] not in '$"']
            known = [self._is_known(name) for name in used]
            lowered = lower_rule(statement, self._loader, self._problems)
            if lowered and all(known) and self._has_types(lowered, rules):
                made.rules.append(lowered)
            made.used_lists.update(name.text for name in used)
        return made

    def _has_types(self, source: RuleSource, rules: Collection[str]) -> bool:
        """Whether some word can have each type that the rule asks for."""
        given = {*map(names.DERIVING_SHAPES.get, rules), *(COMPOUND_TYPES if self._made.types else ())}
        missing = [name for name in source.rule.when if name not in given]
        if missing and not self._loader.lost_import:
            message = f"nothing here gives a word the type `{missing[0]}`"
            self._problems.append(Diagnostic("no-types", message, source.span, "add this line: import zh.derived"))
        return not missing

    def _is_known(self, name: syntax.Name) -> bool:
        made = self._made
        if name.text in made.lists or name.text in names.BUILT_IN_LISTS:
            return True
        # A list that failed to parse or to import has had its error already.
        if name.text not in made.broken_lists and not self._loader.lost_import:
            otherwise = f"define it first: list {name.text} = ..."
            if not name.text.isascii():
                otherwise += f', or quote it to match the text itself: "{name.text}"'
            hint = did_you_mean(name.text, {*made.lists, *names.BUILT_IN_LISTS}, otherwise)
            self._problems.append(Diagnostic("unknown-name", f"no list is called `{name.text}`", name.span, hint))
        return False

    def _change_list(self, change: syntax.ListChange) -> None:
        name, span = change.name
        made = self._made
        items = self._loader.words(change.items)
        if change.operator == "=":
            if made.lists.get(name) and name not in _SEEDS:
                earlier = next(iter(made.lists[name].values())).span
                message = f"this replaces the {len(made.lists[name]):,} members that `{name}` had"
                hint = f"to add to them, write: list {name} += ..."
                self._problems.append(warning("replaced-list", message, span, hint, earlier))
            made.lists[name], made.list_spans[name] = {}, span
        elif not self._is_known(change.name):
            return
        members = made.lists.setdefault(name, {})
        for item in items:
            if change.operator != "-=":
                self._add_member(name, item)
            elif not members.pop(item.text, None):
                holders = [other for other, held in made.lists.items() if item.text in held]
                hint = f"it is in: {', '.join(holders)}" if holders else "no list holds it; remove it here"
                self._problems.append(warning("not-in-list", f"`{name}` does not hold {item.text}", item.span, hint))

    def _add_member(self, name: str, item: syntax.Item) -> None:
        text, weight, span = item
        if weight is None and "." in text and _STRAY_WEIGHT.fullmatch(text):
            hint = f"join a weight to its morpheme with a colon: MORPHEME:{text}"
            self._problems.append(Diagnostic("syntax", f"`{text}` is a number, not a morpheme", span, hint))
        elif weight is not None and not (0 < weight <= 1 if name in _SIDES else abs(weight) <= names.HEAVIEST):
            bounds = "above 0 and at most 1" if name in _SIDES else f"from -{names.HEAVIEST} to {names.HEAVIEST}"
            self._problems.append(
                Diagnostic("out-of-range", f"{weight:g} is no weight for `{name}`", span, f"a weight here is {bounds}")
            )
        else:
            self._made.lists[name][text] = item
            if name in _SIDES or name == names.OPAQUE:
                self._overrule_listing(name, item)

    def _overrule_listing(self, name: str, item: syntax.Item) -> None:
        """What a user says of a morpheme or a seed outranks an imported lean on the very same word."""
        words, side = self._made.words, _SIDES.get(name, 0)
        listing, span = words.get(item.text, (None, item.span))
        if listing and (listing.decides or span.source is item.span.source):
            return
        agrees = listing and sign(round(listing.score * 2)) == side != 0
        if name in _SEEDS and not agrees and not (listing and item.span.source.bundled):
            words[item.text] = Listing((), side * _SEED_STRENGTH, False, item.span.place), item.span
        elif listing and not agrees and not item.span.source.bundled:
            del words[item.text]

    def _list_words(self, line: syntax.WordLine) -> None:
        if abs(line.score) > 1:
            message = f"{line.score:g} is not a score"
            self._problems.append(Diagnostic("out-of-range", message, line.score_span, "a score is from -1 to 1"))
            return
        listing, row = None, None
        scored_files: set[Source] = set()
        for text, weight, span in self._loader.words(line.items):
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
            elif earlier := self._made.words.get(text):
                self._compare_listings(text, listing, span, *earlier, line.score_span)
            self._made.words[text] = listing, span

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

    def _add_rule(self, statement: syntax.RuleStatement, own_rules: dict[str, syntax.RuleStatement]) -> None:
        name, span = statement.name
        if name in own_rules:
            message, related = f"this file has two rules called `{name}`", (own_rules[name].name.span,)
            self._problems.append(Diagnostic("duplicate-rule", message, span, "rename one of them", related))
        else:
            own_rules[name] = statement
