"""Slow work, kept off the thread that listens to the keyboard."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from ai_inkblot.cli import BACKGROUND_THREAD

Result = TypeVar("Result")


def in_background(job: Callable[[], Result], after: Future[Any] | None = None) -> Future[Result]:
    """Run a job once `after` is done. Unlike an executor's, its thread does not keep a quitting player waiting."""
    future: Future[Result] = Future()

    def work() -> None:
        if after is not None:
            wait([after])
        try:
            future.set_result(job())
        except BaseException as error:  # Raised again in whichever thread wants the result.
            future.set_exception(error)

    threading.Thread(target=work, name=BACKGROUND_THREAD, daemon=True).start()
    return future
