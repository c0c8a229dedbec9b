"""Problems in rule files, as data, and their one rendering."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from lexc.runtime.model.errors import LexcError
from lexc.runtime.text.terminal import printable

_CONTEXT = 30


class Source:
    """A file that the compiler has read. It is no dataclass, so that a stored span can leave it out."""

    def __init__(self, path: str, name: str, lines: list[str], bundled: bool = False) -> None:
        self.path = path
        """As the user would type it."""
        self.name = name
        """As a lexicon records it: never absolute."""
        self.lines, self.bundled = lines, bundled

    def __repr__(self) -> str:
        return f"<Source {self.path}>"

    @cached_property
    def digest(self) -> str:
        """Of the text, not the bytes: saving the file again on Windows changes nothing."""
        import hashlib

        return hashlib.sha256("\n".join(self.lines).encode(errors="replace")).hexdigest()


class Span(NamedTuple):
    source: Source
    line: int
    column: int
    length: int

    @property
    def place(self) -> str:
        return f"{self.source.name}:{self.line}"

    @property
    def whole_line(self) -> str:
        return self.source.lines[self.line - 1]

    @property
    def text(self) -> str:
        return self.whole_line[self.column - 1 : self.column - 1 + self.length]

    def __str__(self) -> str:
        return f"{self.source.path}:{self.line}:{self.column}"


class Fix(NamedTuple):
    """A way to carry out a hint."""

    title: str
    edits: tuple[tuple[Span, str], ...]
    """Each span, with the text that takes its place."""


@dataclass(frozen=True)
class Diagnostic:
    code: str
    message: str
    span: Span
    hint: str
    related: tuple[Span, ...] = ()
    severity: Literal["error", "warning"] = "error"
    fixes: tuple[Fix, ...] = ()

    def __str__(self) -> str:
        excerpts = (line for span in (self.span, *self.related) for line in _excerpt(span))
        lines = [f"{self.severity}[{self.code}]: {self.message}", *excerpts, f"  hint: {self.hint}"]
        return "\n".join(map(printable, lines))


class RuleError(LexcError):
    """A rule file has errors. `diagnostics` holds them all, with any warnings."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


def warning(code: str, message: str, span: Span, hint: str, *related: Span, fixes: tuple[Fix, ...] = ()) -> Diagnostic:
    return Diagnostic(code, message, span, hint, related, "warning", fixes)


def _excerpt(span: Span) -> list[str]:
    from rich.cells import cell_len

    line = printable(span.whole_line)
    start = span.column - 1
    end = start + span.length
    # A line that wrapped would leave its caret behind.
    before = ("..." if start > _CONTEXT else "") + line[max(start - _CONTEXT, 0) : start]
    marked = line[start:end][: 2 * _CONTEXT]
    after = line[start + len(marked) :]
    after = after[:_CONTEXT] + ("..." if len(after) > _CONTEXT else "")
    number = f"{span.line:>4}"
    return [
        f"  --> {span}",
        f"{number} | {before}{marked}{after}".rstrip(),
        f"{' ' * len(number)} | {' ' * cell_len(before)}{'^' * max(cell_len(marked), 1)}",
    ]
