"""The lists of a program: which one a name stands for in each file, and what they hold."""

import re
from collections.abc import Iterator

from lexc.compiler import fixes, syntax
from lexc.compiler.diagnostics import Diagnostic, Source, Span, warning
from lexc.runtime.model import program as names
from lexc.runtime.model.sentence_rules import BUILT_IN_ELEMENTS

SIDES = {names.POSITIVE: 1, names.NEGATIVE: -1, names.POSITIVE_SEEDS: 1, names.NEGATIVE_SEEDS: -1}
SEEDS = (names.POSITIVE_SEEDS, names.NEGATIVE_SEEDS)
OPPOSED = ((names.POSITIVE, names.NEGATIVE), SEEDS)
_OPPOSITE = {one: other for pair in OPPOSED for one, other in (pair, pair[::-1])}
_STRAY_WEIGHT = re.compile(r"[+-]?\d*\.\d+")


class Lists:
    """Lists are held by key: the name itself, or `name@file` for a later list of a name that is taken."""

    def __init__(self, problems: list[Diagnostic], lost_import: bool) -> None:
        self._problems, self._lost_import = problems, lost_import
        self.members: dict[str, dict[str, syntax.Item]] = {}
        self.spans: dict[str, Span] = {}
        self.classes: dict[str, None] = dict.fromkeys(names.OPERATORS)
        self.used: set[str] = set()
        self.broken: set[str] = set()
        """The names of lists that did not parse."""
        self._bundled: dict[str, str] = {}
        self._own: dict[str, str] = {}
        self._seen_by: dict[Source, dict[str, str]] = {}
        self._taken_sides: set[tuple[str, str]] = set()

    def close_file(self, source: Source) -> None:
        """After its last statement. No later file can change what its names mean."""
        self._seen_by[source] = self._visible(source)
        # A morpheme that this file put on one side leaves the other, unless the file says both.
        for key, text in self._taken_sides:
            if text in self.members[key] and (_OPPOSITE[key], text) not in self._taken_sides:
                self.members.get(_OPPOSITE[key], {}).pop(text, None)
        self._taken_sides.clear()

    def use(self, name: syntax.Name, elements: bool = False) -> str:
        """The key of a name in a rule, or nothing if it is unknown. With `elements`, `opinion` and its kin count."""
        if key := self._key(name, elements, in_rule=True):
            self.used.add(key)
        return key or ""

    def find(self, name: syntax.Name, elements: bool = False) -> str | None:
        """The key that a name has in its file."""
        text, span = name
        if text.startswith('"') or text in names.BUILT_IN_LISTS:
            return text
        key = self._seen_by.get(span.source, {}).get(text) or (BUILT_IN_ELEMENTS.get(text) if elements else None)
        return key or self._visible(span.source).get(text)

    def names_for(self, source: Source) -> set[str]:
        return {*self._visible(source), *names.BUILT_IN_LISTS}

    def _key(self, name: syntax.Name, elements: bool = False, *, in_rule: bool = False) -> str | None:
        (text, span), key = name, self.find(name, elements)
        # A list that failed to parse or to import has had its error already.
        if key is None and text not in self.broken and not self._lost_import:
            hint = f"define it first: list {text} = ..."
            if not text.isascii():
                hint += f', or quote it to match the text itself: "{text}"'
            quoting = fixes.writing(span, f'"{text}"') if in_rule and not text.isascii() else ()
            unknown = Diagnostic("unknown-name", f"no list is called `{text}`", span, hint, fixes=quoting)
            known = {*self.names_for(span.source), *(BUILT_IN_ELEMENTS if elements else ())}
            self._problems.append(fixes.with_guess(unknown, text, known))
        return key

    def change(self, change: syntax.ListChange, items: list[syntax.Item]) -> Iterator[tuple[str, syntax.Item]]:
        """Applies a `list` line, and yields each member that it adds, with the list's key."""
        key = self._defined(change) if change.operator == "=" else self._key(change.name)
        if key is None:
            return
        if change.is_class:
            self.classes[key] = None
        members = self.members.setdefault(key, {})
        for item in items:
            if change.operator == "-=":
                self._remove(key, item)
            elif self._fits(key, item):
                members[item.text] = item
                if key in _OPPOSITE:
                    self._taken_sides.add((key, item.text))
                yield key, item

    def _visible(self, source: Source) -> dict[str, str]:
        """A pack never sees a user's names, and a user's names hide a pack's."""
        return dict(self._bundled) if source.bundled else self._bundled | self._own

    def _defined(self, change: syntax.ListChange) -> str | None:
        name, span = change.name
        if change.replaces or name in names.BUILT_IN_LISTS:
            key = self._key(change.name)
        else:
            is_taken = name in self.spans and self.spans[name].source is not span.source
            key = f"{name}@{span.source.name}" if is_taken else name
            (self._bundled if span.source.bundled else self._own)[name] = key
        if key is None:
            return None
        if (earlier := self.members.get(key)) and not change.replaces and key not in SEEDS:
            message = f"this replaces the {len(earlier):,} members that `{name}` had"
            hint = f"to add to them, write `list {name} += ...`; to replace them, write `replace list {name} = ...`"
            first, ways = next(iter(earlier.values())), fixes.adding_or_replacing(span)
            self._problems.append(warning("replaced-list", message, span, hint, first.span, fixes=ways))
        self.members[key] = {}
        self.spans.setdefault(key, span)
        return key

    def _remove(self, key: str, item: syntax.Item) -> None:
        if not self.members[key].pop(item.text, None):
            holders = [other for other, held in self.members.items() if item.text in held]
            hint = f"it is in: {', '.join(holders)}" if holders else "no list holds it; remove it here"
            message = f"`{key}` does not hold {item.text}"
            self._problems.append(warning("not-in-list", message, item.span, hint, fixes=fixes.removing(item.span)))

    def _fits(self, key: str, item: syntax.Item) -> bool:
        text, weight, span = item
        if weight is None and "." in text and _STRAY_WEIGHT.fullmatch(text):
            hint = f"join a weight to its morpheme with a colon: MORPHEME:{text}"
            self._problems.append(Diagnostic("syntax", f"`{text}` is a number, not a morpheme", span, hint))
        elif weight is not None and not (0 < weight <= 1 if key in SIDES else abs(weight) <= names.HEAVIEST):
            bounds = "above 0 and at most 1" if key in SIDES else f"from -{names.HEAVIEST} to {names.HEAVIEST}"
            message = f"{weight:g} is no weight for `{key}`"
            self._problems.append(Diagnostic("out-of-range", message, span, f"a weight here is {bounds}"))
        else:
            return True
        return False
