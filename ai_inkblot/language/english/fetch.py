"""Getting the sentence encoder from the Hugging Face hub, once."""

import contextlib
import queue
import threading
from collections.abc import Callable
from pathlib import Path

from ai_inkblot.files import hub

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
# Seconds of silence after which the game goes on without the encoder: before the hub first answers, and after.
FIRST_PATIENCE, LATER_PATIENCE = 5.0, 90.0


def fetch_encoder(progress: Callable[[str], None]) -> Path | None:
    """The folder with the encoder's files, or None if they cannot be had. Touches no network once they are here."""
    if folder := _cached():
        return folder
    news: queue.SimpleQueue[str | None] = queue.SimpleQueue()
    # The hub's client can wait for minutes, so it runs on a thread that can be left behind.
    threading.Thread(target=_download, args=(news,), daemon=True).start()
    patience = FIRST_PATIENCE
    with contextlib.suppress(queue.Empty):
        while (line := news.get(timeout=patience)) is not None:
            progress(line)
            patience = LATER_PATIENCE
    return _cached()


def _cached() -> Path | None:
    tokenizer, model = (hub.cached(REPOSITORY, file) for file in FILES)
    return tokenizer.parent if tokenizer and model else None


def _download(news: queue.SimpleQueue[str | None]) -> None:
    """Puts each line of progress on the queue, and None at the end."""
    try:
        with contextlib.suppress(hub.HubError):
            for file in FILES:
                hub.fetch_first(REPOSITORY, [file], news.put)
    finally:
        news.put(None)
