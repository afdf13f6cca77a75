"""Serving an experiment from this computer, and saving each trial as it comes."""

import hashlib
import json
import logging
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field, ValidationError

from ai_inkblot.cards.files import shown
from ai_inkblot.errors import InkblotError
from ai_inkblot.files.atomic import replacing
from ai_inkblot.study.experiment_design import DATA, DESIGN, read_experiment

MOST_PEOPLE = 10_000
_MOST_BYTES = 20_000
_MOST_TIMES = 10  # That one id may go through the trials, as when several people share a link.
_LISTS = ".lists"  # Who has which list, in the order that they came.
_Share = Annotated[float, Field(ge=0, le=1)]
log = logging.getLogger(__name__)


class _Arrival(BaseModel):
    participant: str = Field(min_length=1, max_length=200)


class _Trial(_Arrival):
    experiment: str
    list: int = Field(ge=0)
    trial: int = Field(ge=1)
    image: str | None = None
    rotation: float | None = Field(None, ge=0, lt=360)
    check: str | None = None  # The word that an attention check asked for. Such a trial has no image.
    response: str = Field(max_length=1000)
    rt: int = Field(ge=0)
    timed_out: bool
    rating: int | None = Field(None, ge=1, le=7)
    mark_x: _Share | None = None
    mark_y: _Share | None = None
    # Version 1 has none of these.
    run: str | None = Field(None, max_length=40)
    shown_px: int | None = Field(None, ge=0)
    pixel_ratio: float | None = Field(None, ge=0, allow_inf_nan=False)
    exposure_ms: int | None = Field(None, ge=0)
    reloaded: bool | None = None


class Collection:
    """A file of JSON lines for each participant."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.design = folder, read_experiment(folder)
        self._names = frozenset(image["name"] for image in self.design["images"])
        self._checks = self.design.get("checks", [])
        self._length = self.design.get("per_person", len(self._names)) + len(self._checks)
        self._data = folder / DATA
        try:
            self._data.mkdir(exist_ok=True)
            self._lists = {json.loads(line): number for number, line in enumerate(self._lines(self._data / _LISTS))}
        except (OSError, ValueError) as error:
            raise InkblotError(
                f"Cannot keep answers in {shown(self._data)}; make it a folder that you can write to."
            ) from error

    def arrive(self, participant: str) -> dict[str, Any]:
        if participant not in self._lists:
            if len(self._lists) >= MOST_PEOPLE:
                raise HTTPException(409, "This study is full.")
            self._add(self._data / _LISTS, participant)
            self._lists[participant] = len(self._lists)
        saved = self._saved(participant)
        return {
            "list": saved[0]["list"] if saved else self._lists[participant],  # A link may have named another.
            "done": [each["trial"] for each in saved],  # For the pages of version 1, which lie in their folders.
            "held": [{"trial": each["trial"], "run": each.get("run")} for each in saved],
        }

    def save(self, trial: _Trial) -> None:
        """A trial that is sent again is saved once. A second answer to it, from another browser, is saved too."""
        is_shown = trial.check in self._checks or (trial.image in self._names and trial.rotation is not None)
        if trial.experiment != self.design["id"] or not is_shown or trial.trial > self._length:
            raise HTTPException(422, "That trial is not of this experiment.")
        self.arrive(trial.participant)
        earlier = self._saved(trial.participant)
        if any((each["trial"], each.get("run"), each["rt"]) == (trial.trial, trial.run, trial.rt) for each in earlier):
            return
        if len(earlier) >= _MOST_TIMES * self._length:
            raise HTTPException(409, "This id has been used too often.")
        record = {"inkblot_format": self.design["version"], **trial.model_dump(exclude_none=True)}
        if "procedure" in self.design:
            record["procedure"] = self.design["procedure"]
        self._add(self._file(trial.participant), record | {"saved": datetime.now(UTC).isoformat(timespec="seconds")})

    def _saved(self, participant: str) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self._lines(self._file(participant))]

    def _file(self, participant: str) -> Path:
        """The hash keeps apart ids that differ only in case or in what a file's name cannot hold."""
        digest = hashlib.sha256(participant.encode(errors="replace")).hexdigest()[:8]
        return self._data / f"{re.sub(r'[^A-Za-z0-9_-]', '_', participant)[:40]}-{digest}.jsonl"

    def _lines(self, path: Path) -> list[bytes]:
        return path.read_bytes().splitlines() if path.exists() else []

    def _add(self, path: Path, value: object) -> None:
        """The whole file is written again, so that a full disk never leaves half a line."""
        self._data.mkdir(exist_ok=True)  # It may have been cleared away after a pilot.
        with replacing(path) as draft:
            draft.write_bytes(b"\n".join([*self._lines(path), json.dumps(value).encode(), b""]))


def make_app(collection: Collection) -> FastAPI:
    app, folder = FastAPI(openapi_url=None), collection.folder
    # Only these are served, so never anyone's answers.
    public = {
        path.relative_to(folder).as_posix()
        for top in ("", "jspsych", "pictures")
        for path in (folder / top).glob("*.*")
    }
    public = {name for name in public if re.search(r"\.(html|js|css|png)$|^jspsych/", name)}

    async def body(request: Request, model: Any) -> Any:
        # A form on another site cannot send JSON without asking first, and nothing here says yes.
        if not request.headers.get("content-type", "").startswith("application/json"):
            raise HTTPException(415, "Send JSON.")
        if (
            not request.headers.get("content-length", "").isdigit()
            or int(request.headers["content-length"]) > _MOST_BYTES
        ):
            raise HTTPException(413, "That is too long.")
        try:
            return model.model_validate_json(await request.body())
        except ValidationError:
            raise HTTPException(422, "That is not a trial.") from None

    @app.exception_handler(OSError)
    def full(request: Request, error: OSError) -> Response:
        log.error(
            "Cannot save to %s (%s); the browser keeps the answer, and tries again.", folder / DATA, error.strerror
        )
        return Response(status_code=503)

    @app.post("/arrive")
    async def arrive(request: Request) -> dict[str, Any]:
        return collection.arrive((await body(request, _Arrival)).participant)

    @app.post("/trial", status_code=204)
    async def trial(request: Request) -> None:
        collection.save(await body(request, _Trial))

    @app.get("/{name:path}")
    def file(name: str) -> Response:
        if name == DESIGN:
            script = (folder / DESIGN).read_bytes() + b"design.is_collected = true;\n"
            return Response(script, media_type="text/javascript", headers={"cache-control": "no-cache"})
        if (name or "index.html") not in public:
            raise HTTPException(404)
        return FileResponse(folder / (name or "index.html"), headers={"cache-control": "no-cache"})

    return app
