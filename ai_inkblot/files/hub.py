"""Files from the Hugging Face hub: the size said first, progress shown, and no network once they are here.

The hub's library is slow to import, so each function imports what it needs.
"""

import io
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ai_inkblot.errors import InkblotError

SIGLIP = "google/siglip-base-patch16-224"
SIGLIP_WEIGHTS_SHA256 = "2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8"
RESNET = "timm/resnet18.a1_in1k"
# A model that we name is the one that was measured, whatever its makers upload later.
REVISIONS = {
    RESNET: "491b427b45c94c7fb0e78b5474cc919aff584bbf",
    SIGLIP: "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
    "Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9",
}
_SECONDS_BETWEEN_REPORTS = 2

Progress = Callable[[str], None]


class HubError(InkblotError):
    """A file could not be fetched. The message is a clause for the caller's own sentence."""


def cached(repository: str, file: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    path = try_to_load_from_cache(repository, file, revision=REVISIONS.get(repository))
    return Path(path) if isinstance(path, str) else None


def fetch_first(repository: str, files: Sequence[str], progress: Progress) -> Path:
    """The first of the files that is cached or, failing that, the first that the repository has."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import EntryNotFoundError

    with _asking_the_hub():
        for file in files:
            if path := cached(repository, file):
                return path
        for file in files:
            url = hf_hub_url(repository, file, revision=REVISIONS.get(repository))
            try:
                megabytes = (get_hf_file_metadata(url, timeout=20).size or 0) / 1e6
            except EntryNotFoundError:
                continue
            progress(f"Fetching {file} from {repository} ({max(megabytes, 0.1):.1f} MB, once)...")
            return _download(repository, file, progress)
    raise HubError(f"it has no {files[0]}")


def mend(repository: str, progress: Progress) -> bool:
    """Fetches again each cached file that fails the hub's checksum. Returns whether there were any."""
    from huggingface_hub import HfApi

    with _asking_the_hub():
        damaged = HfApi().verify_repo_checksums(repository, revision=REVISIONS.get(repository)).mismatches
        for mismatch in damaged:
            progress(f"{mismatch['path']} is damaged, so it is fetched again.")
            _download(repository, mismatch["path"], progress, again=True)
    return bool(damaged)


def _download(repository: str, file: str, progress: Progress, *, again: bool = False) -> Path:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class BarAsLines(tqdm):  # type: ignore[misc]
        """The library's own bar, handed to `progress`, because a full-screen game cannot be drawn over."""

        def __init__(self, **options: Any) -> None:
            options.pop("name", None)  # The hub's name for a bar, which tqdm refuses.
            options.update(file=io.StringIO(), disable=False, ascii=True)
            options.update(delay=_SECONDS_BETWEEN_REPORTS, mininterval=_SECONDS_BETWEEN_REPORTS)
            super().__init__(**options)

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            progress(str(self))

    revision = REVISIONS.get(repository)
    return Path(hf_hub_download(repository, file, revision=revision, force_download=again, tqdm_class=BarAsLines))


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
def _asking_the_hub() -> Iterator[None]:
    """Silences the library's log, and turns any failure into a HubError."""
    logger = logging.getLogger("huggingface_hub")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    except Exception as error:  # The hub's client raises errors of several libraries.
        status = getattr(getattr(error, "response", None), "status_code", None)
        cause = f"the hub answered {status}" if status else f"the download failed ({type(error).__name__})"
        raise HubError(cause) from error
    finally:
        logger.setLevel(level)
