"""Getting the sentence encoder from the Hugging Face hub, once."""

import contextlib
import hashlib
import os
import queue
import threading
from collections.abc import Callable
from pathlib import Path

from ai_inkblot.files import hub
from ai_inkblot.files.paths import cache_dir

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
FILES = {  # With their SHA-256.
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
# Seconds of silence after which the game goes on without the encoder: before the hub first answers, and after.
FIRST_PATIENCE, LATER_PATIENCE = 5.0, 90.0


def fetch_encoder(progress: Callable[[str], None]) -> Path | None:
    """The folder with the encoder's files, or None if they cannot be had. Touches no network once they are here."""
    # Noting the folder spares every later start the slow import of the hub's library.
    note = cache_dir() / "encoder-folder.txt"
    with contextlib.suppress(OSError, ValueError):
        noted = Path(os.fsdecode(note.read_bytes()))
        if _is_whole(noted):
            return noted
    folder = _cached()
    if folder is None:
        _download_unless_silent(progress)
        folder = _cached()
    if folder is not None:
        with contextlib.suppress(OSError):  # A game can do without its cache.
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_bytes(os.fsencode(folder.absolute()))
    return folder


def _cached() -> Path | None:
    tokenizer = hub.cached(REPOSITORY, "tokenizer.json")
    return tokenizer.parent if tokenizer and _is_whole(tokenizer.parent) else None


def _is_whole(folder: Path) -> bool:
    for file, checksum in FILES.items():
        try:
            with (folder / file).open("rb") as opened:
                if hashlib.file_digest(opened, "sha256").hexdigest() != checksum:
                    return False
        except OSError:
            return False
    return True


def _download_unless_silent(progress: Callable[[str], None]) -> None:
    news: queue.SimpleQueue[str | None] = queue.SimpleQueue()
    # The hub's client can wait for minutes, so it runs on a thread that can be left behind.
    threading.Thread(target=_download, args=(news,), daemon=True).start()
    patience = FIRST_PATIENCE
    with contextlib.suppress(queue.Empty):
        while (line := news.get(timeout=patience)) is not None:
            progress(line)
            patience = LATER_PATIENCE


def _download(news: queue.SimpleQueue[str | None]) -> None:
    """Puts each line of progress on the queue, and None at the end."""
    try:
        with contextlib.suppress(hub.HubError):
            for file in FILES:
                hub.fetch_first(REPOSITORY, [file], news.put)
            if _cached() is None:
                hub.mend(REPOSITORY, news.put)
    finally:
        news.put(None)
