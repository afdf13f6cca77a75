"""Getting the sentence encoder from the Hugging Face hub, once."""

import contextlib
import queue
import threading
from collections.abc import Callable
from pathlib import Path

from ai_inkblot import hub

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
MEGABYTES = 24
# Seconds of silence after which the game goes on without the encoder: before the first byte, and after it.
FIRST_PATIENCE, LATER_PATIENCE = 6.0, 30.0


def fetch_encoder(progress: Callable[[str], None]) -> Path | None:
    """The folder with the encoder's files, or None if they cannot be had. Touches no network once they are here."""
    if folder := _cached():
        return folder
    progress(f"Fetching the sentence encoder {REPOSITORY} ({MEGABYTES} MB, once)...")
    arrivals: queue.SimpleQueue[float | None] = queue.SimpleQueue()
    # The hub's client retries for a long time, so it runs on a thread that can be left behind.
    threading.Thread(target=_download, args=(arrivals,), daemon=True).start()
    received, shown = 0.0, 0
    try:
        while (size := arrivals.get(timeout=LATER_PATIENCE if received else FIRST_PATIENCE)) is not None:
            received += size / 1e6
            if received >= shown + MEGABYTES / 4:
                shown = int(received)
                progress(f"Fetched {shown} of {MEGABYTES} MB")
    except queue.Empty:
        return None
    return _cached()


def _cached() -> Path | None:
    tokenizer, model = (hub.cached(REPOSITORY, file) for file in FILES)
    return tokenizer.parent if tokenizer and model else None


def _download(arrivals: queue.SimpleQueue[float | None]) -> None:
    """Puts the size of each piece on the queue, and None at the end."""
    # Whatever goes wrong, the files are not there, and the caller says so.
    with contextlib.suppress(Exception):
        for file in FILES:
            hub.download(REPOSITORY, file, arrivals.put)
    arrivals.put(None)
