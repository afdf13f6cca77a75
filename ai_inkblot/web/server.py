"""Running the rooms on a socket until it is told to stop."""

import contextlib
import gc
import socket
import sys
from collections.abc import Callable

import uvicorn

from ai_inkblot.web.addresses import Address
from ai_inkblot.web.app import make_app
from ai_inkblot.web.rooms import Rooms

_PING_SECONDS = 10  # A phone that vanishes without a goodbye is noticed within twice this.


class Server:
    def __init__(self, rooms: Rooms, listener: socket.socket, address: Address) -> None:
        self._rooms, self._listener = rooms, listener
        config = uvicorn.Config(
            make_app(rooms, address),
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            server_header=False,
            proxy_headers=False,  # `Proxy` reads them, and only from a proxy.
            ws_max_size=rooms.limits.message_bytes,
            ws_ping_interval=_PING_SECONDS,
            ws_ping_timeout=_PING_SECONDS,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        self._uvicorn = uvicorn.Server(config)

    async def run(self, on_ready: Callable[[], object]) -> None:
        _allow_open_files(2 * (self._rooms.limits.sockets + self._rooms.limits.tables))
        try:
            await self._rooms.open()
            gc.freeze()  # A full collection over every import would stop all tables for tens of milliseconds.
            on_ready()
            await self._uvicorn.serve([self._listener])
        finally:
            self._listener.close()
            await self._rooms.close()

    def stop(self) -> None:
        """From any thread."""
        self._uvicorn.should_exit = True


def _allow_open_files(count: int) -> None:
    """macOS starts a program with 256, and each table and each page holds one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard))
