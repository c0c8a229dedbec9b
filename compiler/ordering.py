"""Which rules a program has, and the order in which they are tried."""

from collections.abc import Iterable

from lexc.compiler import fixes, syntax
from lexc.compiler.diagnostics import Diagnostic, warning
from lexc.compiler.lists import Lists

RETIRED_FILE, _RETIRED_RULES = "zh/retired.rules", "retired_rule"


class RuleOrder:
    def __init__(self, problems: list[Diagnostic], lists: Lists, lost_import: bool) -> None:
        self._problems, self._lists, self._lost_import = problems, lists, lost_import
        self._imported: list[syntax.AnyRule] = []
        self._own: list[syntax.AnyRule] = []
        self._own_names: dict[str, syntax.Name] = {}

    def add(self, rule: syntax.RuleStatement | syntax.SentenceStatement) -> None:
        name, span = rule.name
        if name in self._own_names:
            message, related = f"this file has two rules called `{name}`", (self._own_names[name].span,)
            self._problems.append(Diagnostic("duplicate-rule", message, span, "rename one of them", related))
            return
        self._own_names[name] = rule.name
        if rule.replaces and not self._is_retired(rule.name):
            # Rules build on one another, so the new one takes the old one's turn.
            if (at := self._required(rule.name)) is not None:
                self._imported[at] = rule
            return
        # Format 1 let a rule or a shape replace another by its name alone.
        at = self._find(name) if isinstance(rule, syntax.RuleStatement) else None
        if at is not None and isinstance(self._imported[at], syntax.RuleStatement):
            message = f"an imported rule is called `{name}` too, and both apply"
            hint = f"rename this one, or write `replace {rule.kind} {name}: ...` to take the other's place"
            other = self._imported[at].name.span
            self._problems.append(warning("same-name", message, span, hint, other, fixes=fixes.replacing(span)))
        self._own.append(rule)

    def add_unnamed(self, rules: Iterable[syntax.AnyRule]) -> None:
        self._own += rules

    def has(self, name: syntax.Name) -> bool:
        return self._find(name.text) is not None

    def remove(self, names: Iterable[syntax.Name]) -> None:
        for name in names:
            if not self._is_retired(name) and (at := self._required(name)) is not None:
                del self._imported[at]

    def close_file(self) -> None:
        """A file's rules come before those that it imports."""
        self._imported, self._own, self._own_names = self._own + self._imported, [], {}

    def tried(self) -> list[syntax.AnyRule]:
        return sorted(self._imported, key=lambda rule: not rule.decides)

    def _find(self, name: str) -> int | None:
        """The user's rule of that name, or else a pack's."""
        found = [at for at, rule in enumerate(self._imported) if rule.name.text == name]
        return min(found, key=lambda at: self._imported[at].name.span.source.bundled, default=None)

    def _is_retired(self, name: syntax.Name) -> bool:
        """Whether only an earlier release's pack had it, which is worth a warning and no more."""
        if self.has(name) or name.text not in self._lists.members.get(_RETIRED_RULES, {}):
            return False
        message = f"the pack no longer has a rule called `{name.text}`"
        hint = "drop this `remove` or `replace`; `lexc score --text` shows which rules read a sentence now"
        self._problems.append(warning("retired-rule", message, name.span, hint))
        return True

    def _required(self, name: syntax.Name) -> int | None:
        if (at := self._find(name.text)) is None and not self._lost_import:
            message = f"no imported rule is called `{name.text}`"
            unknown = Diagnostic("unknown-name", message, name.span, "import the file that holds it")
            self._problems.append(fixes.with_guess(unknown, name.text, (rule.name.text for rule in self._imported)))
        return at
