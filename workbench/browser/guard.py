"""Keeps out other users of the machine, and other sites that are open in the browser."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_TOKEN_BYTES = 24
_REFUSED = "Open the address that `lexc workbench` printed.\n请打开 `lexc workbench` 显示的完整地址。\n"


class Guard:
    """The token travels in each address. A cookie would also be sent to every other port of this machine."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app, self.token = app, secrets.token_urlsafe(_TOKEN_BYTES)
        self.ticket = secrets.token_urlsafe(_TOKEN_BYTES)
        """It leads to the token, once. It is for starting a browser, whose arguments other users can read."""
        # A browser leaves the usual port out.
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await self._answerer(HTTPConnection(scope))(scope, receive, send_with_headers)

    def _answerer(self, request: HTTPConnection) -> ASGIApp:
        host, given = request.headers.get("host"), request.query_params.get("token", "").encode()
        if host in self._hosts and request.headers.get("origin") in (None, f"http://{host}"):
            if secrets.compare_digest(given, self.token.encode()):
                return self._app
            if secrets.compare_digest(given, self.ticket.encode()):
                self.ticket = secrets.token_urlsafe(_TOKEN_BYTES)
                return RedirectResponse(f"/?token={self.token}")
        return PlainTextResponse(_REFUSED, 403)
