"""Serves the page and its requests, on this machine alone."""

import hashlib
import inspect
import os
import socket
import threading
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_type_hints

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from lexc.runtime.model.errors import InputError, LexcError
from lexc.workbench.browser.actions import Actions, complaint
from lexc.workbench.browser.choosing import Source
from lexc.workbench.browser.downloads import Command, Extension, make_download
from lexc.workbench.browser.folder import UPLOADS, Refusal, place_upload
from lexc.workbench.browser.guard import Guard
from lexc.workbench.browser.live import LiveProject

_LOOPBACK = "127.0.0.1"
_SCRIPTS = (
    "wording",
    "core",
    "source",
    "overview",
    "deciding",
    "words",
    "grow",
    "sentence",
    "rules",
    "export",
    "start",
)
_SECONDS_TO_STOP = 1


@contextmanager
def serving(project: LiveProject, port: int) -> Iterator[tuple[str, str]]:
    """Gives the address to open, and one that works only once. Port 0 is any free one."""
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise InputError(f"cannot listen on port {port}: {reason}. Choose another, or leave --port out.") from error
    # Otherwise the body of each answer waits for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    port = listener.getsockname()[1]
    app = Guard(_application(project), port)
    config = uvicorn.Config(app, log_config=None, access_log=False, lifespan="off", ws="none", proxy_headers=False)
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        start = f"http://{_LOOPBACK}:{port}/?token="
        yield start + app.token, start + app.ticket
    finally:
        server.should_exit = True
        project.close()
        thread.join(_SECONDS_TO_STOP)


def _application(project: LiveProject) -> Starlette:
    def download(command: Command, extension: Extension, source: Source) -> Response:
        """Of the rules as they are now, so it waits for a build that is under way."""
        status = project.settled()
        if status.result is None or status.problem:
            raise Refusal("not-built")
        with ExitStack() as stack:
            path = make_download(status.result.lexicon, command, extension, source, stack.enter_context(_scratch()))
            return FileResponse(path, filename=path.name, background=BackgroundTask(stack.pop_all().close))

    methods = inspect.getmembers(Actions(project), inspect.ismethod)
    calls: list[Callable[..., object]] = [download, *(method for name, method in methods if not name.startswith("_"))]
    routes = [Route("/", _page), Route("/upload", _upload, methods=["POST"]), *map(_route, calls)]
    expected = (LexcError, OSError, msgspec.DecodeError, UnicodeError, ClientDisconnect)
    return Starlette(routes=routes, exception_handlers=dict.fromkeys(expected, _refused))


def _route(call: Callable[..., object]) -> Route:
    """The request's JSON holds the arguments, which are checked against the annotations."""
    types = get_type_hints(call, include_extras=True)
    fields: list[Any] = [
        (name, types[name], msgspec.NODEFAULT if given.default is given.empty else given.default)
        for name, given in inspect.signature(call).parameters.items()
    ]
    arguments = msgspec.defstruct("Arguments", fields, forbid_unknown_fields=True)

    async def answer(request: Request) -> Response:
        given = msgspec.json.decode(await request.body(), type=arguments)
        reply = await run_in_threadpool(call, *msgspec.structs.astuple(given))
        return reply if isinstance(reply, Response) else _json(reply)

    return Route(f"/{call.__name__}", answer, methods=["POST"])


async def _upload(request: Request) -> Response:
    name, folder = request.query_params.get("name", ""), Path(request.query_params.get("folder") or UPLOADS)
    with _scratch() as scratch:
        with (received := scratch / "received").open("wb") as file:
            async for piece in request.stream():
                file.write(piece)
        return _json(place_upload(received, name, folder).as_posix())


async def _page(request: Request) -> Response:
    """In one piece. Its policy lets nothing else run or load, whatever a user's text may hold."""
    folder = files("lexc.workbench.browser") / "page"
    script = "".join((folder / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    style, markup = ((folder / name).read_text("utf-8") for name in ("page.css", "page.html"))
    scripts, styles = (b64encode(hashlib.sha256(text.encode()).digest()).decode() for text in (script, style))
    policy = (
        f"default-src 'none'; script-src 'sha256-{scripts}'; style-src 'sha256-{styles}'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    page = markup.format(style=style, script=script)
    return HTMLResponse(page, headers={"Content-Security-Policy": policy})


@contextmanager
def _scratch() -> Iterator[Path]:
    with TemporaryDirectory(prefix=".lexc-", dir=Path.cwd()) as folder:
        yield Path(folder)


def _refused(request: Request, error: Exception) -> Response:
    return _json(complaint(error), 400)


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")
