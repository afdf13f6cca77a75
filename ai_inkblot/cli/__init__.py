"""The command line. Importing it is cheap: each command imports what it needs when it runs."""

import contextlib
import io
import os
import sys
import threading

from ai_inkblot.cli.options import BACKGROUND_THREAD
from ai_inkblot.errors import InkblotError

__all__ = ["main"]


def main() -> None:
    from ai_inkblot.cli.app import app

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # More would only spin over sums as small as a game's.
    # torch imports its GPU compiler if it finds one, at over 100 MB, and no command compiles anything.
    sys.modules.setdefault("triton", None)  # type: ignore[arg-type]
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    arguments = sys.argv[1:]
    if not arguments and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from ai_inkblot.cli.menu import chosen_command

        arguments = [chosen_command() or sys.exit(0)]
    try:
        app(arguments, prog_name="ai-inkblot")
    except InkblotError as error:
        from ai_inkblot.engine.text import one_line

        print(one_line(str(error)), file=sys.stderr)
        _exit(1)
    except SystemExit as ending:
        _exit(ending.code if isinstance(ending.code, int) else bool(ending.code))


def _exit(status: int) -> None:
    workers = [thread for thread in threading.enumerate() if thread.name == BACKGROUND_THREAD]
    for worker in workers:
        worker.join(0.05)
    # Python's orderly shutdown can crash under a thread that is still inside torch. Every move is saved already.
    if any(worker.is_alive() for worker in workers):
        with contextlib.suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(status)
    sys.exit(status)
