"""Whose lessons a browser's are: the machine's if it is the owner's browser, and otherwise its own."""

from pathlib import Path

from starlette.requests import HTTPConnection

from ai_inkblot.hosts.records import hashed
from ai_inkblot.language.knowledge.corrections import Notebook
from ai_inkblot.web.addresses import Address

OWN_NAMES = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def is_owner(connection: HTTPConnection, address: Address) -> bool:
    """Whether the browser is on the server's own computer. Through a proxy anyone can seem to be, so nobody counts."""
    is_direct = address.proxy is None and "x-forwarded-for" not in connection.headers
    peer = connection.client.host if connection.client else ""
    return is_direct and peer in OWN_NAMES and connection.url.hostname in OWN_NAMES


def notebook_of(connection: HTTPConnection, address: Address, folder: Path, key: str) -> Notebook:
    """`key` is the one in the browser's cookie, so its tables and its solo games have the same lessons."""
    return Notebook.of_machine() if is_owner(connection, address) else Notebook.of_browser(folder, hashed(key))
