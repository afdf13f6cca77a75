"""The party game Inkblot, with AI players who really look at the card."""

from __future__ import annotations

from ai_inkblot.errors import InkblotError

# Not from typing, which is slow to import: until the command has begun, Ctrl-C is a traceback.
TYPE_CHECKING = False
if TYPE_CHECKING:
    import os
    from collections.abc import Callable, Iterable

    from ai_inkblot.mind import Mind

__all__ = ["InkblotError", "load"]


def load(
    model: str | os.PathLike[str] | None = None,
    *,
    words: Iterable[str | os.PathLike[str]] = (),
    answers: str = "facts",
    progress: Callable[[str], None] | None = None,
    corrections: bool = True,
    encoding: str | None = None,
) -> Mind:
    """A mind that is ready to look, answer and judge.

    `model` is None for InkCLIP, "best" for SigLIP and InkCLIP together, a hub id, "ARCH:TAG" or a folder.
    `words` are files of the user's own concepts. With `answers="clip"`, every question is answered by
    image-text similarity alone. `progress` is given each line about a download, in place of standard error.
    `corrections=False` leaves out what players have taught the game on this machine. `encoding` is that of the
    word files that are not Unicode; without it, `progress` is told the guess.
    """
    from ai_inkblot.mind import Mind  # Here, so that importing the package costs nothing.

    return Mind(model, words=words, answers=answers, progress=progress, corrections=corrections, encoding=encoding)
