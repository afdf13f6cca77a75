"""What waits to go to one page. Putting something in never waits, so a stalled page delays nobody."""

import asyncio
import json
import time
from collections import deque

from ai_inkblot.hosts.records import Json, Person

_MOST_REPLIES = 200


class Outbox:
    def __init__(self, person: Person | None, browser: str) -> None:
        self.person = person  # None for a shared screen.
        self.browser = browser  # The hash of its cookie.
        self.is_closed = False
        self._state = ""
        self._is_state_sent = True
        self._replies: deque[Json] = deque(maxlen=_MOST_REPLIES)
        self._has_news = asyncio.Event()

    def show(self, state: Json) -> None:
        """A newer state replaces one not yet sent. One that is no news is dropped, as its timing would be."""
        if (text := json.dumps(state)) != self._state and not self.is_closed:
            self._state, self._is_state_sent = text, False
            self._has_news.set()

    def reply(self, message: Json) -> None:
        if not self.is_closed:
            self._replies.append(message)
            self._has_news.set()

    def close(self, why: str, reason: str) -> None:
        self.reply(farewell(why, reason))
        self.is_closed = self._is_state_sent = True

    async def take(self) -> str | None:
        """The next message, or None after the last. A move's result comes before the word that it was taken."""
        while self._is_state_sent and not self._replies:
            if self.is_closed:
                return None
            self._has_news.clear()
            await self._has_news.wait()
        if not self._is_state_sent:
            self._is_state_sent = True
            return f'{{"now": {time.time():.3f}, {self._state[1:]}'  # Pages set their clocks by it.
        return json.dumps(self._replies.popleft())


def farewell(why: str, reason: str) -> Json:
    """`why` is "left" or "gone" if the key no longer holds a place, or "replaced" to wait for a reload.

    The page tries again soon if it is "busy", or "unconfirmed" for a key or a screen that the host has yet to agree to.
    """
    return {"type": "closed", "why": why, "reason": reason}
