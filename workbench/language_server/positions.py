"""Between the compiler's places, which count characters from 1, and an editor's, which count its own units from 0."""

from collections.abc import Mapping
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from lexc.compiler.diagnostics import Span
from lexc.compiler.sources import BYTE_ORDER_MARK, lines_of
from lexc.workbench.language_server.analysis import file_of


class Positions:
    """The editor may hold a byte-order mark, which the compiler never sees."""

    def __init__(self, codec: PositionCodec, texts: Mapping[Path, str], uris: Mapping[Path, str]) -> None:
        self._codec, self._uris = codec, uris
        self._lines = {path: lines_of(text) for path, text in texts.items()}

    def uri(self, path: Path) -> str:
        """An open file keeps the editor's own spelling, which may go through a link."""
        return self._uris.get(path) or path.as_uri()

    def caret(self, path: Path, position: types.Position) -> tuple[int, int]:
        """Its line and column."""
        number = min(position.line + 1, len(self._lines[path]))
        line = self._lines[path][number - 1]
        within = types.Position(0, min(position.character, self._codec.client_num_units(line)))
        before = line[: self._codec.position_from_client_units([line], within).character]
        return number, len(before.lstrip(BYTE_ORDER_MARK)) + 1

    def range(self, span: Span) -> types.Range:
        path = file_of(span.source)
        lines = self._lines.get(path, span.source.lines)
        line = lines[span.line - 1] if span.line <= len(lines) else ""
        start = span.column - 1 + len(line) - len(line.lstrip(BYTE_ORDER_MARK))
        units = (self._codec.client_num_units(line[:end]) for end in (start, start + span.length))
        return types.Range(*(types.Position(span.line - 1, character) for character in units))

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri(file_of(span.source)), self.range(span))
