"""Ending a command with one sentence, where it cannot go on."""

import contextlib
import errno
import os
import sys
from collections.abc import Callable

from ai_inkblot.errors import InkblotError

_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT, errno.EIO, errno.EBADF)


def explained(command: Callable[[], object]) -> int:
    """Runs it, and gives the exit status."""
    try:
        try:
            command()
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except SystemExit as ending:
        return ending.code if isinstance(ending.code, int) else bool(ending.code)
    except InkblotError as error:
        return _said(str(error))
    except OSError as error:
        if error.errno not in (*_NO_ROOM, errno.EPIPE):
            raise
        with contextlib.suppress(OSError, ValueError):  # Or Python would try again as it ends, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno != errno.EPIPE:
            what = error.filename or "the output"
            _said(f"Cannot write {what} ({error.strerror}); free some space, or send it elsewhere.")
        return 1
    return 0


def _said(sentence: str) -> int:
    from ai_inkblot.text import one_line

    with contextlib.suppress(OSError):
        print(one_line(sentence), file=sys.stderr)
    return 1
