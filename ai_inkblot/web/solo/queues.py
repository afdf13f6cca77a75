"""Sharing a worker so that nobody's flood of requests keeps anyone else waiting."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from ai_inkblot.web.limits import RequestError


class FairQueue:
    """A browser has one job in its address's line, and an address has `per_address` in the server's.

    So a newcomer waits behind a few jobs of each other sender, however many that sender has sent.
    """

    def __init__(self, at_once: int, per_address: int, most_waiting: int) -> None:
        self._per_address, self._most_waiting = per_address, most_waiting
        self._free = asyncio.Semaphore(at_once)
        self._addresses: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._browsers: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[str] = Counter()

    @asynccontextmanager
    async def turn(self, address: str, browser: str) -> AsyncIterator[None]:
        if self._waiting[address] >= self._most_waiting:
            raise RequestError(429, "Too many requests from your address are waiting; try again in a moment.")
        browsers_line = self._browsers.setdefault((address, browser), asyncio.Lock())
        addresses_line = self._addresses.setdefault(address, asyncio.Semaphore(self._per_address))
        self._waiting[address] += 1
        try:
            async with browsers_line, addresses_line, self._free:
                yield
        finally:
            self._waiting[address] -= 1
            if not self._waiting[address]:
                del self._waiting[address]
