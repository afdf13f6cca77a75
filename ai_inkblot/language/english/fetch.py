"""Getting the sentence encoder from the Hugging Face hub, once."""

import contextlib
import queue
import threading
from collections.abc import Callable
from pathlib import Path

from ai_inkblot.files import hub

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
FILES = {  # With their checksums.
    "tokenizer.json": "c17ed520ed8438736732a54957a69306b8822215",
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
# Seconds of silence after which the game goes on without the encoder: before the hub first answers, and after.
FIRST_PATIENCE, LATER_PATIENCE = 5.0, 90.0


def fetch_encoder(progress: Callable[[str], None]) -> Path | None:
    """The folder with the encoder's files, or None if they cannot be had. Touches no network once they are here."""
    if folder := _cached(progress):
        return folder
    news: queue.SimpleQueue[str | None] = queue.SimpleQueue()
    # The hub's client can wait for minutes, so it runs on a thread that can be left behind.
    threading.Thread(target=_download, args=(news,), daemon=True).start()
    patience = FIRST_PATIENCE
    with contextlib.suppress(queue.Empty):
        while (line := news.get(timeout=patience)) is not None:
            progress(line)
            patience = LATER_PATIENCE
    return _cached(progress)


def _cached(progress: Callable[[str], None]) -> Path | None:
    found = {path: checksum for file, checksum in FILES.items() if (path := hub.cached(REPOSITORY, file))}
    whole = [path for path, checksum in found.items() if not hub.discard_damaged([path], progress, checksum)]
    return whole[0].parent if len(whole) == len(FILES) else None


def _download(news: queue.SimpleQueue[str | None]) -> None:
    """Puts each line of progress on the queue, and None at the end."""
    try:
        with contextlib.suppress(hub.HubError):
            for file in FILES:
                hub.fetch_first(REPOSITORY, [file], news.put)
    finally:
        news.put(None)
