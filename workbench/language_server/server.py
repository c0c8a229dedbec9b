"""The protocol's requests, answered from the open documents."""

import asyncio
import gc
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from lexc.compiler.compilation import Linked
from lexc.compiler.diagnostics import Diagnostic, Source, Span
from lexc.compiler.sources import lines_of, pack_path
from lexc.runtime.model.errors import LexcError
from lexc.runtime.model.method import DEFAULT
from lexc.runtime.model.version import VERSION
from lexc.workbench.language_server.analysis import Analysis, file_of, real
from lexc.workbench.language_server.completing import completions
from lexc.workbench.language_server.definitions import definitions
from lexc.workbench.language_server.documents import Documents
from lexc.workbench.language_server.hovering import hover_text
from lexc.workbench.language_server.mentions import Mention
from lexc.workbench.language_server.positions import Positions
from lexc.workbench.languages import Language

_SECONDS_FOR_QUEUED_KEYS = 0.005
_SECONDS_BEFORE_EXAMPLES = 0.4
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_ICONS = {
    "keyword": types.CompletionItemKind.Keyword,
    "pack": types.CompletionItemKind.Module,
    "file": types.CompletionItemKind.File,
    "list": types.CompletionItemKind.Variable,
    "rule": types.CompletionItemKind.Function,
    "category": types.CompletionItemKind.Class,
    "aspect": types.CompletionItemKind.Class,
    "number": types.CompletionItemKind.Constant,
    "word": types.CompletionItemKind.Text,
}


def serve() -> None:
    # pygls would apply a partial change by Python's idea of a line, which is not an editor's.
    server = LanguageServer("lexc", VERSION, text_document_sync_kind=types.TextDocumentSyncKind.Full)
    session = _Session(server)
    for method, handler, options in (
        (types.INITIALIZE, session.initialize, None),
        (types.TEXT_DOCUMENT_DID_OPEN, session.change, None),
        (types.TEXT_DOCUMENT_DID_CHANGE, session.change, None),
        (types.TEXT_DOCUMENT_DID_CLOSE, session.close, None),
        (types.TEXT_DOCUMENT_DID_SAVE, session.reread, None),
        (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, session.reread, None),
        (types.TEXT_DOCUMENT_HOVER, session.hover, None),
        (types.TEXT_DOCUMENT_DEFINITION, session.definition, None),
        (types.TEXT_DOCUMENT_COMPLETION, session.completion, types.CompletionOptions(['"', "/", "."])),
        (types.TEXT_DOCUMENT_CODE_ACTION, session.fixes, types.CodeActionOptions([types.CodeActionKind.QuickFix])),
    ):
        server.feature(method, options)(_as_function(handler))
    # Nearly every file imports this pack. What it leaves in memory stays, so the collector can pass it over.
    Linked(pack_path(DEFAULT.pack))
    gc.freeze()
    server.start_io()


def _as_function(method: Callable[[Any], object]) -> Callable[[Any], object]:
    """pygls sets attributes on a handler, which a bound method does not allow."""
    return lambda params: method(params)


class _Session:
    def __init__(self, server: LanguageServer) -> None:
        self._server, self._documents = server, Documents()
        self._uris: dict[Path, str] = {}
        self._published: set[str] = set()
        self._checking: asyncio.Task[None] | None = None
        self._examiner = ThreadPoolExecutor(1)
        self._language: Language = "en"

    def initialize(self, params: types.InitializeParams) -> None:
        self._language = "zh" if (params.locale or "").startswith("zh") else "en"

    def change(self, params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams) -> None:
        uri = params.text_document.uri
        self._uris[path := _path(uri)] = uri
        self._documents.change(path, self._server.workspace.get_text_document(uri).source)
        self._check_soon()

    def close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._documents.close(_path(params.text_document.uri))
        self._check_soon()

    def reread(self, _params: object) -> None:
        self._documents.forget_disk()
        self._check_soon()

    def hover(self, params: types.HoverParams) -> types.Hover | None:
        if not ((found := self._mention(params)) and (text := hover_text(*found, self._language))):
            return None
        # The text holds users' words, so no run of backticks in it may end the block.
        fence = "``" + max(re.findall("`+", text + "`"), key=len)
        content = types.MarkupContent(types.MarkupKind.Markdown, f"{fence}text\n{text}\n{fence}")
        return types.Hover(content, self._positions().range(found[0].span))

    def definition(self, params: types.DefinitionParams) -> list[types.Location]:
        found = self._mention(params)
        return [*map(self._positions().location, definitions(*found))] if found else []

    def completion(self, params: types.CompletionParams) -> types.CompletionList | None:
        path, positions = _path(params.text_document.uri), self._positions()
        if not (analysis := self._analysis(path)):
            return None
        span, found = completions(analysis.rule_files[path], *positions.caret(path, params.position), analysis)
        typed = positions.range(span)
        items = [
            types.CompletionItem(text, kind=_ICONS[kind], detail=detail or None, text_edit=types.TextEdit(typed, text))
            for text, kind, detail in found
        ]
        return types.CompletionList(is_incomplete=all(item.kind == "word" for item in found), items=items)

    def fixes(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        path, positions = _path(params.text_document.uri), self._positions()
        lines = range(params.range.start.line + 1, params.range.end.line + 2)
        problems = self._documents.problems(path)[path] if self._analysis(path) else []
        return [action for problem in problems if problem.span.line in lines for action in _actions(problem, positions)]

    def _positions(self) -> Positions:
        return Positions(self._server.workspace.position_codec, self._documents.texts, self._uris)

    def _analysis(self, path: Path) -> Analysis | None:
        """A project that cannot be read has a diagnostic to say so."""
        with suppress(LexcError):
            return self._documents.analysis(path) if path in self._documents.texts else None
        return None

    def _mention(self, params: types.HoverParams | types.DefinitionParams) -> tuple[Mention, Analysis] | None:
        if not (analysis := self._analysis(path := _path(params.text_document.uri))):
            return None
        mention = analysis.mention_at(path, *self._positions().caret(path, params.position))
        return (mention, analysis) if mention else None

    def _check_soon(self) -> None:
        if self._checking:
            self._checking.cancel()
        self._checking = asyncio.create_task(self._check())

    async def _check(self) -> None:
        """The examples take longest, so they wait for a pause in the typing, and run beside the requests."""
        await asyncio.sleep(_SECONDS_FOR_QUEUED_KEYS)
        await self._publish()
        await asyncio.sleep(_SECONDS_BEFORE_EXAMPLES)
        # The command line all but turns the collector off, and an old reader is a large cycle.
        gc.collect()
        for analysis in dict.fromkeys(map(self._analysis, self._documents.texts)):
            if analysis and analysis.failures is None:
                await asyncio.get_running_loop().run_in_executor(self._examiner, analysis.run_examples)
                await self._publish()

    async def _publish(self) -> None:
        texts, positions = self._documents.texts, self._positions()
        closed: dict[Path, list[Diagnostic]] = {}
        for path in texts:
            found = self._problems(path)
            uri = positions.uri(path)
            self._send(uri, found.pop(path), positions, self._server.workspace.get_text_document(uri).version)
            closed |= {other: problems for other, problems in found.items() if other not in texts}
            # A newer key cancels the rest.
            await asyncio.sleep(0)
        for path, problems in closed.items():
            self._send(positions.uri(path), problems, positions)
        for uri in self._published.difference(map(positions.uri, (*texts, *closed))):
            self._send(uri, [], positions)

    def _problems(self, path: Path) -> dict[Path, list[Diagnostic]]:
        try:
            return self._documents.problems(path)
        except LexcError as error:
            top = Span(Source(str(path), path.name, lines_of(self._documents.texts[path])), 1, 1, 0)
            return {path: [Diagnostic("unreadable-file", str(error), top, "mend that file, then save this one")]}

    def _send(self, uri: str, problems: list[Diagnostic], positions: Positions, version: int | None = None) -> None:
        (self._published.add if problems else self._published.discard)(uri)
        shown = [_diagnostic(problem, positions) for problem in problems]
        self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, shown, version))


def _path(uri: str) -> Path:
    """A buffer that was never saved counts as a file in the working folder."""
    return real(to_fs_path(uri) or re.sub(r"\W", "-", uri))


def _diagnostic(problem: Diagnostic, positions: Positions) -> types.Diagnostic:
    related = [
        types.DiagnosticRelatedInformation(positions.location(span), span.text.strip() or span.place)
        for span in problem.related
    ]
    return types.Diagnostic(
        positions.range(problem.span),
        f"{problem.message}\nhint: {problem.hint}",
        severity=_SEVERITIES[problem.severity],
        code=problem.code,
        source="lexc",
        related_information=related or None,
    )


def _actions(problem: Diagnostic, positions: Positions) -> Iterator[types.CodeAction]:
    for fix in problem.fixes:
        edits = [types.TextEdit(positions.range(span), text) for span, text in fix.edits]
        yield types.CodeAction(
            fix.title,
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[_diagnostic(problem, positions)],
            is_preferred=len(problem.fixes) == 1,
            edit=types.WorkspaceEdit({positions.uri(file_of(problem.span.source)): edits}),
        )
