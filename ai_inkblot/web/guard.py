"""Keeps other web sites away from the server, and the page away from other sites."""

import ipaddress
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ai_inkblot.web.proxy import Proxy

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; manifest-src 'self'; "
    # Older Safari does not count a WebSocket to the page's own host as 'self'.
    "connect-src 'self' {socket}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}


class Guard:
    """`names` are what the server may be called, besides any IP address."""

    def __init__(self, app: ASGIApp, names: Iterable[str], proxy: Proxy | None = None) -> None:
        self._app, self._proxy = app, proxy
        self._names = {name.lower() for name in (*names, *([proxy.hostname] if proxy else ()))}
        self._socket = f" ws{proxy.url.removeprefix('http')}" if proxy else ""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                sent.update(
                    {**_HEADERS, "content-security-policy": _POLICY.format(socket=f"ws://{host}{self._socket}")}
                )
                sent.setdefault("cache-control", "no-cache")
            await send(message)

        # Another site's <img> sends no Origin, and could use up this address's allowance of wrong codes.
        is_borrowed = headers.get("sec-fetch-site") == "cross-site" and scope["path"].startswith("/api/")
        objection = self._objection(host, "null" if is_borrowed else headers.get("origin"))
        if objection is None:
            await self._app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await JSONResponse({"error": objection}, 403)(scope, receive, send)

    def _objection(self, host: str, origin: str | None) -> str | None:
        # A site that points its own name at this machine passes the Origin check, so the name is checked too.
        if not self._is_ours(host):
            return (
                "The server does not go by that name; use an address that it printed, or start it with --public-url "
                "and this address."
            )
        # Browsers always send an Origin where it matters. A program that sends none could as well send any.
        if origin is not None and origin.lower() not in self._origins(host):
            cure = ", or behind a proxy start the server with --public-url" if self._proxy is None else ""
            return f"That request came from another site; open the table's own page{cure}."
        return None

    def _origins(self, host: str) -> tuple[str, ...]:
        """A proxy may pass the public host on, or put the server's own in its place."""
        own = f"http://{host}", f"https://{host}"
        if self._proxy is None:
            return own
        return (self._proxy.url,) if urlsplit(own[0]).hostname == self._proxy.hostname else (self._proxy.url, *own)

    def _is_ours(self, host: str) -> bool:
        try:
            parts = urlsplit(f"//{host}")
            if parts.netloc != host or parts.username is not None or parts.port == 0:
                return False
            return parts.hostname in self._names or bool(ipaddress.ip_address(parts.hostname or ""))
        except ValueError:
            return False
