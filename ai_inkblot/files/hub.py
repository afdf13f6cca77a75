"""Files from the Hugging Face hub: the size said first, progress shown, and no network once they are here."""

import hashlib
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ai_inkblot.errors import InkblotError

SIGLIP = "google/siglip-base-patch16-224"
RESNET = "timm/resnet18.a1_in1k"
# A model that we name is the one that was measured, whatever its makers upload later.
REVISIONS = {
    RESNET: "491b427b45c94c7fb0e78b5474cc919aff584bbf",
    SIGLIP: "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
    "Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9",
}
_REPORTS = 10


class HubError(InkblotError):
    """A file could not be fetched. The message is a clause for the caller's own sentence."""


def cached(repository: str, file: str) -> Path | None:
    from huggingface_hub import constants

    if revision := REVISIONS.get(
        repository
    ):  # Looked up by hand, as the hub's client takes a quarter second to import.
        pinned = Path(constants.HF_HUB_CACHE, f"models--{repository.replace('/', '--')}", "snapshots", revision, file)
        return pinned if pinned.is_file() else None
    from huggingface_hub import try_to_load_from_cache

    path = try_to_load_from_cache(repository, file)
    return Path(path) if isinstance(path, str) else None


def discard_damaged(paths: Iterable[Path], progress: Callable[[str], None], checksum: str = "") -> bool:
    """Deletes downloads that fail their checksum, so that they are fetched again. Returns whether there were any.

    In the hub's cache a file is a link to a blob that is named by its checksum: SHA-256, or git's own for a small file.
    """
    is_any = False
    for path in paths:
        blob = path.resolve()
        if blob.is_file() and (wanted := checksum or (blob.parent.name == "blobs" and blob.name)):
            start = hashlib.sha256() if len(wanted) == 64 else hashlib.sha1(b"blob %d\0" % blob.stat().st_size)
            with blob.open("rb") as file:
                is_damaged = hashlib.file_digest(file, start.copy).hexdigest() != wanted
            if is_damaged:
                progress(f"{path.name} is damaged, so it is fetched again.")
                for each in {blob, path}:
                    with suppress(OSError):
                        each.unlink()
                is_any = True
    return is_any


def fetch_first(repository: str, files: Sequence[str], progress: Callable[[str], None]) -> Path:
    """The first of the files that is cached or, failing that, the first that the repository has."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import EntryNotFoundError

    try:
        if path := next(filter(None, (cached(repository, file) for file in files)), None):
            return path
        for file in files:
            try:
                with _quiet():
                    url = hf_hub_url(repository, file, revision=REVISIONS.get(repository))
                    size = get_hf_file_metadata(url, timeout=20).size or 0
            except EntryNotFoundError:
                continue
            return _download_reporting(repository, file, size / 1e6, progress)
    except Exception as error:  # The hub's client raises errors of several libraries.
        status = getattr(getattr(error, "response", None), "status_code", None)
        raise HubError(
            f"the hub answered {status}" if status else f"the download failed ({type(error).__name__})"
        ) from error
    raise HubError(f"it has no {files[0]}")


def _download_reporting(repository: str, file: str, megabytes: float, progress: Callable[[str], None]) -> Path:
    received = shown = 0.0

    def arrived(count: float) -> None:
        nonlocal received, shown
        received += count / 1e6
        if megabytes >= 1 and received >= shown + megabytes / _REPORTS:
            shown = received
            progress(f"Fetched {received:.0f} of {megabytes:.0f} MB")

    progress(f"Fetching {file} from {repository} ({max(megabytes, 0.1):.1f} MB, once)...")
    return download(repository, file, arrived)


def download(repository: str, file: str, arrived: Callable[[float], None]) -> Path:
    """`arrived` is told the size in bytes of each piece."""
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, *_: Any, **__: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            arrived(n or 0)

    with _quiet():
        return Path(hf_hub_download(repository, file, revision=REVISIONS.get(repository), tqdm_class=Reporter))


@contextmanager
def offline() -> Iterator[None]:
    """Keeps other libraries, which would ask the hub about files that they already have, to the cache."""
    from huggingface_hub import constants

    before, constants.HF_HUB_OFFLINE = constants.HF_HUB_OFFLINE, True
    try:
        yield
    finally:
        constants.HF_HUB_OFFLINE = before


@contextmanager
def _quiet() -> Iterator[None]:
    logger = logging.getLogger("huggingface_hub")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)
