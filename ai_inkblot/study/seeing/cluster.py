"""The same looking, on a Dask cluster. Weights and images travel with the work, so no file system is shared."""

import logging
import tempfile
import threading
import uuid
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from distributed import Client, WorkerPlugin, get_worker

from ai_inkblot.errors import InkblotError
from ai_inkblot.study.seeing.looking import Job, Outcome, look_at
from ai_inkblot.study.seeing.observer import Observer, code_digest
from ai_inkblot.study.settings import Look
from ai_inkblot.vision.cached import CachedEmbedder
from ai_inkblot.vision.checkpoint import INKCLIP, find_checkpoint
from ai_inkblot.vision.factory import Runtime, load_embedder

_SECONDS_TO_CONNECT = 10


class _Shipment(WorkerPlugin):  # type: ignore[misc]
    """A model's files. The scheduler hands a plugin to every worker, also to one that takes a dead one's place."""

    def __init__(self, clip: CachedEmbedder, runtime: Runtime) -> None:
        self.runtime = runtime
        self.checkpoint, self.fingerprint, self.code = clip.checkpoint, clip.fingerprint, code_digest()
        # Every install has InkCLIP.
        self.own = [part.folder == INKCLIP for part in clip.checkpoint.parts or [clip.checkpoint]]
        self.files = [path.read_bytes() for path in clip.checkpoint.all_files() if path.parent != INKCLIP]

    def setup(self, worker: Any) -> None:
        self._folder = tempfile.TemporaryDirectory(dir=worker.local_directory, ignore_cleanup_errors=True)
        self._lock = threading.Lock()
        self._clip: CachedEmbedder | None = None
        moved = self.checkpoint.moved(Path(self._folder.name))
        pairs = zip(moved.parts or [moved], self.own, strict=True)
        parts = [find_checkpoint(None, print) if is_own else part for part, is_own in pairs]
        self._here = replace(moved, parts=tuple(parts)) if moved.parts else parts[0]
        for path in (path for path in self._here.all_files() if path.parent != INKCLIP):
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(self.files.pop(0))

    def teardown(self, worker: Any) -> None:
        self._folder.cleanup()

    def clip(self) -> CachedEmbedder:
        with self._lock:
            if self._clip is None:
                say = logging.getLogger("distributed.worker").info
                clip = load_embedder(self._here, say, steady=True, runtime=self.runtime)
                if (clip.fingerprint, code_digest()) != (self.fingerprint, self.code):
                    raise InkblotError(
                        "A worker has another version of ai-inkblot or open_clip; install the same on every machine."
                    )
                self._clip = clip
            return self._clip


def _look_on_worker(shipment: str, look: Look, jobs: Sequence[Job], files: Sequence[bytes]) -> list[Outcome]:
    worker = get_worker()
    with tempfile.TemporaryDirectory(dir=worker.local_directory) as folder:
        here = []
        for number, (job, content) in enumerate(zip(jobs, files, strict=True)):
            if job.picture.path:
                (path := Path(folder, f"{number}.image")).write_bytes(content)
                job = replace(job, picture=replace(job.picture, path=str(path)))
            here.append(job)
        return look_at(worker.plugins[shipment].clip(), look, here)


class Cluster:
    def __init__(self, address: str, runtime: Runtime, say: Callable[[str], None]) -> None:
        self._address, self._runtime, self._say = address, runtime, say
        self._shipped: dict[str, str] = {}
        try:
            self._client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InkblotError(
                f"Cannot reach a Dask scheduler at {address}; give the address that `dask scheduler` printed."
            ) from error

    @property
    def ahead(self) -> int:
        """How many tasks to have under way, so that no worker waits and little is held in memory."""
        with self._explained():
            return 2 * max(sum(self._client.nthreads().values()), 1) + 1

    def start(self, observer: Observer, jobs: Sequence[Job]) -> Callable[[], list[Outcome]]:
        files = [_content(job.picture.path) for job in jobs]
        with self._explained(), warnings.catch_warnings():
            # Unlike scattered data, what lies in the graph outlives a worker.
            warnings.filterwarnings("ignore", "Sending large graph")
            if observer.name not in self._shipped:
                self._ship(observer)
            arguments = (self._shipped[observer.name], observer.way, jobs, files)
            future = self._client.submit(_look_on_worker, *arguments, key=f"look-{uuid.uuid4().hex}")

        def result() -> list[Outcome]:
            with self._explained():
                outcomes: list[Outcome] = future.result()
            future.release()
            return outcomes

        return result

    def close(self) -> None:
        for name in self._shipped.values() if self._client.status == "running" else ():
            with suppress(Exception):  # A cluster that has gone needs no tidying.
                self._client.unregister_worker_plugin(name)
        # Dask logs a traceback if it is closed while it tries to reach a scheduler that has gone.
        log = logging.getLogger("distributed.client")
        was_disabled, log.disabled = log.disabled, True
        try:
            self._client.close()
        finally:
            log.disabled = was_disabled

    def _ship(self, observer: Observer) -> None:
        if not self._client.nthreads():
            self._say(f"Waiting for a worker to join {self._address}...")
        self._shipped[observer.name] = name = f"ai-inkblot-{uuid.uuid4().hex}"
        self._client.register_plugin(_Shipment(observer.clip, self._runtime), name=name)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except InkblotError:
            raise
        except Exception as error:  # Dask passes on whatever a worker or the scheduler raised.
            cause = " ".join(f"{type(error).__name__}: {error}".split()).partition(". ")[0][:160]
            raise InkblotError(
                f"The cluster at {self._address} failed ({cause}); check that it is up and has ai-inkblot installed, "
                "and run the same command to go on."
            ) from error


def _content(path: str) -> bytes:
    """A file that has gone since it was hashed is empty, and so is reported as unreadable."""
    try:
        return Path(path).read_bytes() if path else b""
    except OSError:
        return b""
