"""The command line. It imports nothing until `main` can catch Ctrl-C, and each command only what it needs."""

import io
import os
import sys

__all__ = ["main"]

BACKGROUND_THREAD = "ai-inkblot background"
INTERRUPTED = 130


def main() -> None:
    try:
        status = _run()
    except BaseException as error:
        if not _is_interruption(error):
            raise
        status = INTERRUPTED
    _exit(status)


def _is_interruption(error: BaseException | None) -> bool:
    """Ctrl-C in the middle of an import can come out as another error."""
    return isinstance(error, KeyboardInterrupt) or (error is not None and _is_interruption(error.__context__))


def _run() -> int:
    from ai_inkblot.cli.app import app
    from ai_inkblot.cli.faults import explained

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
    return explained(lambda: app(arguments, prog_name="ai-inkblot"))


def _exit(status: int) -> None:
    import contextlib
    import threading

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
