"""Keeps out other users of the machine, and other sites that are open in the browser."""

import secrets
from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_REFUSED = "Open the address that `lexc workbench` printed.\n请打开 `lexc workbench` 显示的完整地址。\n"


class Guard:
    """The token travels in each address. A cookie would also be sent to every other port of this machine."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._token = app, token.encode()
        # A browser leaves the usual port out.
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = HTTPConnection(scope)
        is_allowed = self._allows(request.headers, request.query_params.get("token", ""))
        await (self._app if is_allowed else PlainTextResponse(_REFUSED, 403))(scope, receive, send_with_headers)

    def _allows(self, headers: Mapping[str, str], token: str) -> bool:
        host = headers.get("host")
        is_own = host in self._hosts and headers.get("origin") in (None, f"http://{host}")
        return is_own and secrets.compare_digest(token.encode(), self._token)
