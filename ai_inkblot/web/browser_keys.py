"""Which browser this is. Its key is in a cookie that the server sets, since Safari erases what a script stores."""

import re
import secrets

from starlette.requests import HTTPConnection
from starlette.responses import Response

from ai_inkblot.hosts.records import hashed

_KEY = re.compile(r"[\w-]{16,100}", re.ASCII)
_LIFE_SECONDS = 400 * 24 * 3600  # The most that browsers allow. Each visit starts it again.


def is_key(text: str) -> bool:
    return _KEY.fullmatch(text) is not None


def key_of(connection: HTTPConnection) -> str | None:
    key = connection.cookies.get(_cookie_name(connection), "")
    return key if is_key(key) else None


def browser_of(connection: HTTPConnection) -> str:
    """The key's hash, which is safe to save. It is empty if cookies are off."""
    return hashed(key) if (key := key_of(connection)) else ""


def new_key() -> str:
    return secrets.token_urlsafe(24)


def keep_key(response: Response, connection: HTTPConnection, key: str | None = None) -> Response:
    """Without a key, the browser's own is renewed, or it is given its first."""
    is_https = connection.headers.get("x-forwarded-proto") == "https"
    key = key or key_of(connection) or new_key()
    response.set_cookie(_cookie_name(connection), key, _LIFE_SECONDS, secure=is_https, httponly=True)
    response.headers["cache-control"] = "private, no-cache"  # No proxy may hand the cookie to someone else.
    return response


def _cookie_name(connection: HTTPConnection) -> str:
    """Cookies ignore ports, and two servers on one computer have records of their own."""
    return f"inkblot-{connection.url.port}" if connection.url.port else "inkblot"
