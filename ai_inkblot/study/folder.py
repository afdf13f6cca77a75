"""The output folder. Work piles up in parts, so that a stopped study goes on; results appear only when whole."""

import filecmp
import hashlib
import json
import os
import re
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.atomic import replacing
from ai_inkblot.study.settings import FORMAT, VERSION, Settings, check_version

UNFINISHED = ".unfinished-study"
_OUTPUT = re.compile(
    r"run\.json|report\.html|scores\.parquet|tables\.xlsx|(label-)?embeddings-\d+\.npy"
    r"|figure-(ambiguity|rotation|people|effect-\d+|continuum-\d+)\.svg"
    r"|(scores|summary|skipped|embeddings|model-agreement|people|people-agreement|coded-answers|unmatched)\.(csv|xlsx)"
    r"|(trials|effects|ceiling|codebook|left-out)\.(csv|xlsx)"
    r"|(effect-tests|level-means|choice-curves|balance-points)\.csv"
)


def edited_coding(folder: Path) -> Path | None:
    """A finished study's codebook or coded answers, if they are no longer as it wrote them."""
    with suppress(OSError, ValueError, TypeError, KeyError):
        hashes = json.loads((folder / "run.json").read_bytes())["files"]
        for path in (folder / name for name in ("codebook.csv", "coded-answers.csv", "coded-answers.xlsx")):
            if (
                path.name in hashes
                and path.is_file()
                and hashlib.sha256(path.read_bytes()).hexdigest() != hashes[path.name]
            ):
                return path
    return None


def _is_copy(path: str | None, other: Path) -> bool:
    return path is not None and Path(path).is_file() and filecmp.cmp(path, other, shallow=False)


class Folder:
    def __init__(self, settings: Settings, overwrite: bool) -> None:
        self.path = Path(settings.out or "")
        self._work = self.path / UNFINISHED
        self.staging = self._work / "results"
        self._overwrite = overwrite
        inputs = settings.responses, settings.labels, settings.codebook, settings.image_order, *settings.factors
        self._inputs = [name for name in inputs if isinstance(name, str)]
        self._codebook = settings.codebook
        with self._explained():
            self._refuse_to_replace()

    @contextmanager
    def opened(self, signature: str) -> Iterator[None]:
        with self._explained():
            self._work.mkdir(parents=True, exist_ok=True)
            try:
                lock = FileLock(self._work / "lock", timeout=0).acquire()
            except Timeout:
                raise InkblotError(f"Another study is writing to {self.path}; wait, or choose another --out.") from None
            with lock:
                self._refuse_to_replace()
                self._begin(signature)
                yield

    def has(self, key: str) -> bool:
        """A part that a power cut left damaged is not there."""
        try:
            with zipfile.ZipFile(self._part(key)) as archive:
                return archive.testzip() is None
        except (OSError, zipfile.BadZipFile, ValueError, EOFError, NotImplementedError, RuntimeError):
            return False

    def save(self, key: str, arrays: Mapping[str, Any]) -> None:
        with replacing(self._part(key)) as draft, draft.open("wb") as file:
            np.savez(file, **arrays)

    @contextmanager
    def loaded(self, key: str) -> Iterator[Mapping[str, NDArray[Any]]]:
        with np.load(self._part(key)) as arrays:
            yield arrays

    def publish(self) -> list[Path]:
        """Moves the staged results into place, run.json last, and removes what only an earlier study had."""
        staged = sorted(self.staging.iterdir(), key=lambda path: (path.name == "run.json", path.name))
        (self._work / "publishing").touch()
        recorded: list[str] = []
        with suppress(OSError, ValueError, TypeError, KeyError):
            recorded = list(json.loads((self.path / "run.json").read_bytes())["files"])
        for old in self._outputs():
            if old.name in recorded:
                old.unlink()
        return [path.replace(self.path / path.name) for path in staged]

    def tidy(self) -> None:
        shutil.rmtree(self._work, ignore_errors=True)

    def _outputs(self) -> list[Path]:
        return (
            sorted(path for path in self.path.iterdir() if _OUTPUT.fullmatch(path.name)) if self.path.exists() else []
        )

    def _refuse_to_replace(self) -> None:
        outputs = self._outputs()
        for path in outputs:
            if os.path.realpath(path) in map(os.path.realpath, self._inputs):
                raise InkblotError(f"A study would write over {path}, which it has to read; choose another --out.")
        is_publishing = (self._work / "publishing").exists()
        if not is_publishing and (edited := edited_coding(self.path)) and not _is_copy(self._codebook, edited):
            raise InkblotError(
                f'{edited} has been edited; to use it, add --codebook "{edited}" and choose another --out, '
                "or else delete it."
            )
        if outputs and not self._overwrite and not is_publishing:
            raise InkblotError(
                f"{self.path} already holds results ({outputs[-1].name}); choose another --out or add --overwrite."
            )

    def _begin(self, signature: str) -> None:
        record, earlier = self._work / "plan.json", {}
        with suppress(OSError, ValueError, TypeError):
            earlier = dict(json.loads(record.read_bytes()))
        if earlier.get("signature") != signature:
            parts = list(self._work.glob("*.npz"))
            if parts and earlier and not self._overwrite:
                check_version(earlier, record)
                raise InkblotError(
                    f"{self.path} holds an unfinished study with other settings or another model; repeat its command "
                    "to finish it, choose another --out, or add --overwrite."
                )
            for part in parts:
                part.unlink()
            record.write_text(json.dumps({"format": FORMAT, "version": VERSION, "signature": signature}))
        shutil.rmtree(self.staging, ignore_errors=True)
        self.staging.mkdir()

    def _part(self, key: str) -> Path:
        return self._work / f"{key}.npz"

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InkblotError(
                f"Cannot write to {self.path} ({error.strerror or error}); mend that and run the same command, "
                "or choose another --out."
            ) from error
