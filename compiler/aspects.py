"""The `aspect` lines of all files, applied in order."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

from lexc.compiler import fixes, syntax
from lexc.compiler.diagnostics import Diagnostic, Source, warning
from lexc.compiler.loading import Loader
from lexc.runtime.model.aspect import Aspect
from lexc.runtime.model.program import HEAVIEST, LONGEST_WORD, WORD_START
from lexc.runtime.text.script import normalize

_DEFAULT_PACK, _COMMON_PACK, _OWN = "zh.zh", "zh.aspects", ""


@dataclass
class _Group:
    name: syntax.Name
    key: str
    """The name in one spelling."""
    pack: str
    members: dict[str, syntax.Item]


def link_aspects(loader: Loader, problems: list[Diagnostic], automatic: bool) -> tuple[Aspect, ...]:
    """The packs' groups come first: those that the user imports by name, or else, if `automatic`, every field's."""
    lines, imports = _Lines(loader, problems), dict[str, list[str]]()
    for source, statements in sorted(loader.files.items(), key=lambda file: not file[0].bundled):
        for statement in statements:
            if isinstance(statement, syntax.AspectChange):
                lines.apply(statement)
            elif isinstance(statement, syntax.Import) and statement.is_pack and _holds_aspects(statement.target.text):
                imports.setdefault(_pack(source), []).append(statement.target.text)
    spelling = {group.key: group.name.text for group in lines.groups}

    def with_imports(packs: Iterable[str]) -> list[str]:
        return [*dict.fromkeys(found for pack in packs for found in (*with_imports(imports.get(pack, ())), pack))]

    def groups_of(packs: Iterable[str], field: str = "") -> Iterator[Aspect]:
        for pack, group in product(packs, lines.groups):
            if group.pack == pack and group.members:
                weights = {text: 1.0 if item.weight is None else item.weight for text, item in group.members.items()}
                yield Aspect(spelling[group.key], weights, field, "pack" if pack else "own")

    starting = [*groups_of(with_imports(imports.get(_OWN, ())))]
    if automatic and _OWN not in imports:
        starting += groups_of([_COMMON_PACK])
        for field in imports.get(_DEFAULT_PACK, ()):
            packs = [pack for pack in with_imports([field]) if pack != _COMMON_PACK]
            starting += groups_of(packs, field.rpartition(".")[2])
    return (*starting, *groups_of([_OWN]))


def _holds_aspects(pack: str) -> bool:
    return f"{pack}.".startswith(f"{_COMMON_PACK}.")


def _pack(source: Source) -> str:
    return source.name.removesuffix(".rules").replace("/", ".") if source.bundled else _OWN


def _kept_out(items: Iterable[syntax.Item]) -> dict[str, syntax.Item]:
    """Otherwise 服务员 would come back as a compound of 服务, or as a group that the build proposes."""
    return {item.text: item._replace(weight=0.0) for item in items}


class _Lines:
    def __init__(self, loader: Loader, problems: list[Diagnostic]) -> None:
        self._loader, self._problems = loader, problems
        self.groups: list[_Group] = []
        self._holders: dict[str, _Group] = {}

    def apply(self, change: syntax.AspectChange) -> None:
        name, span = change.name
        if not 0 < len(name) <= LONGEST_WORD:
            message = f"an aspect's name must have from 1 to {LONGEST_WORD} characters"
            self._problems.append(Diagnostic("word-length", message, span, "give it a short name, such as 服务"))
            return
        group, items = _Group(change.name, normalize(name), _pack(span.source), {}), self._loader.words(change.items)
        # One field's pack says nothing of another's groups.
        earlier = [] if span.source.bundled else [other for other in self.groups if other.key == group.key]
        if change.operator == "=":
            dropped = self._replace(earlier, change.name)
            group.members = {group.key: syntax.Item(group.key, None, span)} if items else _kept_out(dropped)
        elif not (earlier or span.source.bundled or self._loader.lost_import):
            self._problems.append(fixes.undefined("aspect", name, span, {other.name.text for other in self.groups}))
            return
        if change.operator == "-=":
            group.members = _kept_out([item for item in items if self._remove(earlier, name, item)])
        else:
            for item in filter(self._fits, items):
                self._add(group, item)
        self.groups.append(group)

    def _replace(self, earlier: list[_Group], name: syntax.Name) -> list[syntax.Item]:
        if same_file := [group for group in earlier if group.members and group.name.span.source is name.span.source]:
            message = f"this replaces the members that `{name.text}` had"
            hint = f"to add to them, write `aspect {name.text} += ...`"
            first, ways = same_file[0].name.span, fixes.adding(name.span)
            self._problems.append(warning("replaced-list", message, name.span, hint, first, fixes=ways))
        dropped = [item for group in earlier for item in group.members.values()]
        for group in earlier:
            group.members.clear()
        return dropped

    def _add(self, group: _Group, item: syntax.Item) -> None:
        holder = self._holders.get(item.text, group)
        if (
            holder.key != group.key
            and holder.name.span.source is group.name.span.source
            and item.text in holder.members
        ):
            message = f"{item.text} is in both `{holder.name.text}` and `{group.name.text}`, and this later one counts"
            before = holder.members[item.text].span
            self._problems.append(warning("two-aspects", message, item.span, "remove one of the two", before))
        group.members[item.text], self._holders[item.text] = item, group

    def _remove(self, groups: list[_Group], name: str, item: syntax.Item) -> bool:
        spellings = product(groups, (item.text, WORD_START + item.text))
        removed = [group.members.pop(text) for group, text in spellings if text in group.members]
        if groups and not removed:
            holders = dict.fromkeys(group.name.text for group in self.groups if item.text in group.members)
            hint = f"it is in: {', '.join(holders)}" if holders else "no aspect holds it; remove it here"
            message = f"`{name}` does not hold {item.text}"
            self._problems.append(warning("not-in-list", message, item.span, hint, fixes=fixes.removing(item.span)))
        return bool(removed)

    def _fits(self, item: syntax.Item) -> bool:
        if item.weight is None or 0 <= item.weight <= HEAVIEST:
            return True
        message, hint = f"{item.weight:g} is no weight for an aspect", f"a weight here is from 0 to {HEAVIEST}"
        self._problems.append(Diagnostic("out-of-range", message, item.span, hint))
        return False
