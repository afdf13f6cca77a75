"""A process for slow work, so that it never holds the lock that the event loop needs to run Python.

Each call gets a thread there. A process pool would run one call at a time in each copy of the model, so one slow
call would hold up the rest, and its workers would outlive a killed server. This one ends when its input does.
"""

import asyncio
import contextlib
import itertools
import os
import pickle
import struct
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from ai_inkblot.errors import InkblotError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_LENGTH = struct.Struct("!I")
_NICENESS = 5  # On a busy machine, people's moves come first.
_PAINTERS_NICENESS = 12  # It works ahead, where a typed question waits for the model.
# Left alone, glibc gives each thread a heap of its own, and keeps what a large picture has freed.
_THRIFTY_MALLOC = {"MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_THRESHOLD_": "500000", "MALLOC_TRIM_THRESHOLD_": "8000000"}


class Worker:
    """It starts at the first call, and again at the next one if it dies."""

    def __init__(self, niceness: int = _NICENESS) -> None:
        self._niceness = niceness
        self._process: asyncio.subprocess.Process | None = None
        self._reader: asyncio.Task[None] | None = None
        self._starting = asyncio.Lock()
        self._waiting: dict[int, asyncio.Future[Any]] = {}
        self._numbers = itertools.count()

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting)

    async def call(
        self, function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """The function is one that a module defines, and it must bear being run on several threads at once."""
        async with self._starting:
            process = self._process or await self._start()
        assert process.stdin is not None
        number = next(self._numbers)
        answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        process.stdin.write(_frame((number, function, args, kwargs)))
        self._waiting[number] = answer
        return await answer

    async def close(self) -> None:
        async with self._starting:
            if self._process and self._reader:
                with contextlib.suppress(ProcessLookupError):
                    self._process.kill()
                await self._reader

    async def _start(self) -> asyncio.subprocess.Process:
        # More threads for one small matrix would only spin on cores that the server needs.
        threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", __name__, str(self._niceness)),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env={**threads, **_THRIFTY_MALLOC, **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # Ctrl-C is the server's to handle.
        )
        self._reader = asyncio.create_task(self._read(self._process))
        return self._process

    async def _read(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdout is not None
        with contextlib.suppress(asyncio.IncompleteReadError):
            while True:
                (length,) = _LENGTH.unpack(await process.stdout.readexactly(_LENGTH.size))
                self._settle(*pickle.loads(await process.stdout.readexactly(length)))
        self._process = None
        for number in list(self._waiting):
            self._settle(
                number, None, InkblotError("The server's helper stopped and is starting again; wait a moment.")
            )
        await process.wait()

    def _settle(self, number: int, result: object, error: Exception | None) -> None:
        if (answer := self._waiting.pop(number)).cancelled():
            return
        if error:
            answer.set_exception(error)
        else:
            answer.set_result(result)


class Workers:
    """A server's two. The tables and the solo games share them, since a second copy of the model is 250 MB."""

    def __init__(self) -> None:
        self.model, self.painter = Worker(), Worker(_PAINTERS_NICENESS)

    @property
    def are_busy(self) -> bool:
        return self.model.is_busy or self.painter.is_busy

    async def close(self) -> None:
        await self.model.close()
        await self.painter.close()


def _frame(content: object) -> bytes:
    data = pickle.dumps(content)
    return _LENGTH.pack(len(data)) + data


def _work() -> None:
    calls, answers, writing = sys.stdin.buffer, os.fdopen(os.dup(1), "wb"), threading.Lock()
    os.dup2(2, 1)  # A library that prints must not write into the answers.
    sys.modules.setdefault("triton", None)  # type: ignore[arg-type]  # As in `cli.main`.
    sys.setswitchinterval(0.001)  # So that a quick call gets past slow ones.
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))

    def answer(number: int, function: Callable[..., object], args: Any, kwargs: Any) -> None:
        try:
            frame = _frame((number, function(*args, **kwargs), None))
        except InkblotError as error:
            frame = _frame((number, None, error))
        except Exception:
            frame = _frame((number, None, RuntimeError(traceback.format_exc())))
        with writing, contextlib.suppress(OSError):
            answers.write(frame)
            answers.flush()

    while len(header := calls.read(_LENGTH.size)) == _LENGTH.size:
        threading.Thread(target=answer, args=pickle.loads(calls.read(*_LENGTH.unpack(header))), daemon=True).start()
    os._exit(0)  # An orderly shutdown can crash under a thread that is inside torch.


if __name__ == "__main__":
    _work()
