"""What a study is asked to do: from arguments, a TOML file, or the run.json of an earlier study."""

import difflib
import json
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator

from ai_inkblot.errors import InkblotError
from ai_inkblot.text import one_line

FORMAT = "ai-inkblot study"
VERSION = 2  # Version 1 gave effects as differences of raw means, and intervals from a percentile bootstrap.
PARTS_VERSION = 1  # Of the work that an unfinished study has saved.
LEXICON, RESPONSES = "lexicon", "responses"
INKCLIP = "InkCLIP"
BY_NAME, EACH_COLUMN, NONE = "by-name", "each-column", "none"
COLUMN_ROLES = (
    *("image", "response", "participant", "rating", "time", "group", "factor"),
    *("rotation", "clockwise", "mirrored", "inverted", "blur"),
)
_MOST_BYTES = 200_000_000
_TABLE_ENDING = r"(?i)\.(csv|tsv|txt|xlsx?|ods)$"
_SINGULARS = {"model": "models", "prompt": "prompts", "category": "categories", "rotation": "rotations"}
_WANTED = {
    "images": "folders or image files",
    "blots": "a count of up to 1,000,000",
    "seed": "a whole number, 0 or more",
    "models": "up to 20 names or folders",
    "labels": '"lexicon", a category, a file or a list of words',
    "contents": "human, animal, object or other for each label",
    "prompts": "up to 100 templates",
    "rotations": "degrees from -360 to 360, such as 0,90,180,270",
    "blur": "percentages of the picture's width from 0 to 25, such as 0,1,2",
    "look": "auto, places or plain",
    "top": "a count, or 0 for every label",
    "format": "csv or parquet",
    "runtime": "onnx or torch",
    "columns": "a heading for image, response or participant, such as response=Q3",
    "image_order": "image names, or a file of them",
    "factors": "tables with a column of images or of participants, or the names of columns",
    "resamples": "a count from 100 to 100,000",
    "report_images": "a count from 0 to 10,000",
}


def _as_list(value: Any) -> Any:
    values = [value] if isinstance(value, str | os.PathLike) or value is None else value
    return [_as_text(each) for each in values] if isinstance(values, list | tuple) else values


def _as_text(value: Any) -> Any:
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _as_numbers(value: Any) -> Any:
    return (
        re.findall(r"[^,;\s]+", value) if isinstance(value, str) else [value] if type(value) in (int, float) else value
    )


def _as_models(value: Any) -> Any:
    values = _as_list(value)
    if not isinstance(values, list):
        return values
    return [INKCLIP if name is None or str(name).lower() == INKCLIP.lower() else name for name in values]


Content = Literal["human", "animal", "object", "other"]
Look = Literal["places", "plain"]
_Text = Annotated[str, BeforeValidator(_as_text)]
_Texts = Annotated[list[str], BeforeValidator(_as_list)]
_Degrees = Annotated[float, Field(ge=-360, le=360)]
_Blur = Annotated[float, Field(ge=0, le=25)]


class Settings(BaseModel):
    """docs/study-files.md explains each."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    images: _Texts = []
    blots: int = Field(0, ge=0, le=1_000_000)
    seed: int = Field(0, ge=0, lt=10**15)
    models: Annotated[list[str], BeforeValidator(_as_models)] = Field([INKCLIP], min_length=1, max_length=20)
    labels: _Text | list[str] = LEXICON
    categories: _Texts = []
    contents: dict[str, Content] = {}
    prompts: _Texts = Field(["{}"], min_length=1, max_length=100)
    rotations: Annotated[list[_Degrees], BeforeValidator(_as_numbers)] = Field([0], min_length=1, max_length=360)
    mirror: bool = False
    invert: bool = False
    blur: Annotated[list[_Blur], BeforeValidator(_as_numbers)] = Field([0], min_length=1, max_length=50)
    look: Look | Literal["auto"] = "auto"
    top: int | None = Field(None, ge=0)
    format: Literal["csv", "parquet"] = "csv"
    embeddings: bool = False
    responses: _Text | None = None
    columns: dict[str, str] = {}
    image_order: _Text | list[str] = []
    codebook: _Text | None = None
    factors: _Texts = []
    encoding: str | None = None
    verbatim: bool = False
    resamples: int = Field(2000, ge=100, le=100_000)
    report_images: int | None = Field(None, ge=0, le=10_000)
    runtime: Literal["onnx", "torch"] = "onnx"
    out: _Text | None = Field(None, exclude=True)
    scheduler: str | None = Field(None, exclude=True)

    @field_validator("prompts")
    @classmethod
    def _with_a_gap(cls, prompts: list[str]) -> list[str]:
        prompts = [one_line(prompt).replace("{label}", "{}") for prompt in prompts]
        if gapless := [prompt for prompt in prompts if "{}" not in prompt]:
            raise InkblotError(f"The prompt {gapless[0][:60]!r} has no place for the label; put {{}} in it.")
        return list(dict.fromkeys(prompts))

    @field_validator("models")
    @classmethod
    def _each_once(cls, models: list[str]) -> list[str]:
        return list(dict.fromkeys(models))


def read_settings(config: str | os.PathLike[str] | None, given: Mapping[str, Any]) -> tuple[Settings, dict[str, Any]]:
    """The file's settings under those that are `given`, and the earlier study's record if the file is a run.json."""
    saved, earlier = _read_config(Path(config).expanduser()) if config is not None else ({}, {})
    given = _by_their_names({name: value for name, value in given.items() if value is not None})
    for rivals in ({"images", "blots"}, {"labels", "categories"}):
        if rivals & given.keys():
            saved = {name: value for name, value in saved.items() if name not in rivals}
    settings = _anchored(_checked(saved | given, ""), Path())
    if settings.categories and settings.labels != LEXICON:
        raise InkblotError("Both labels and a category are given; choose one of the two.")
    if settings.images and settings.blots:
        raise InkblotError("A study takes images or generated blots, not both; leave one out.")
    if not settings.images and not settings.blots:
        raise InkblotError("There is nothing to study; name a folder of images, or generate some with --blots N.")
    if settings.out is None:
        raise InkblotError("There is nowhere to put the results; name a folder with --out.")
    return settings, earlier


def check_version(record: Mapping[str, Any], where: Path) -> None:
    if not isinstance(record.get("version"), int) or record["version"] > VERSION:
        raise InkblotError(f"{where} was written by a newer ai-inkblot; upgrade to use it.")


def _read_config(path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    path = path / "run.json" if path.is_dir() else path
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES)
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        is_record = text.lstrip().startswith("{")
        read: dict[str, Any] = json.loads(text) if is_record else tomllib.loads(text)
    except OSError as error:
        raise InkblotError(f"Cannot read {path} ({error.strerror}); check the file's name.") from None
    except UnicodeError:
        raise InkblotError(f"{path} is not UTF-8 text; save it again as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise InkblotError(f"{path} is neither TOML nor a run.json ({str(error)[:120]}); mend that line.") from None
    if is_record:
        if read.get("format") == FORMAT:
            check_version(read, path)
        if read.get("format") != FORMAT or not isinstance(read.get("settings"), dict):
            raise InkblotError(f"{path} is not the run.json of a study; name one, or a TOML file.")
    # A run that does not name its runtime had torch, whose last digits differ.
    settings = _checked(_by_their_names({"runtime": "torch", **read["settings"]} if is_record else read), f" in {path}")
    saved = _anchored(settings, path.parent)
    return {name: getattr(saved, name) for name in settings.model_fields_set}, read if is_record else {}


def _by_their_names(values: Mapping[str, Any]) -> dict[str, Any]:
    """A setting may be spelled as its flag is."""
    return {_SINGULARS.get(name, name.replace("-", "_")): value for name, value in values.items()}


def _checked(values: Mapping[str, Any], where: str) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        if fault["type"] == "extra_forbidden":
            known = difflib.get_close_matches(name, list(Settings.model_fields), 1) or list(Settings.model_fields)
            raise InkblotError(f"There is no setting {name[:40]!r}{where}; try {', '.join(known)}.") from None
        wanted = _WANTED.get(name, "true or false" if Settings.model_fields[name].annotation is bool else "text")
        raise InkblotError(f"The setting {name}{where} cannot be {repr(fault['input'])[:60]}; give {wanted}.") from None


def _anchored(settings: Settings, folder: Path) -> Settings:
    """With every path absolute, so that the settings mean the same from anywhere."""

    def path(name: str) -> str:
        return os.path.abspath(folder / os.path.expanduser(name))  # noqa: PTH100, PTH111 - Links keep their names.

    def is_table(name: str) -> bool:
        """And not the name of a column."""
        return name != NONE and (os.path.isfile(path(name)) or bool(re.search(_TABLE_ENDING, name)))  # noqa: PTH113

    models = [name.removeprefix("local-dir:") for name in settings.models]
    labels = settings.labels
    if isinstance(labels, str) and labels not in (LEXICON, RESPONSES) and os.path.isfile(path(labels)):  # noqa: PTH113
        labels = path(labels)
    order = settings.image_order
    if isinstance(order, str) and order != BY_NAME and os.path.isfile(path(order)):  # noqa: PTH113
        order = path(order)
    return settings.model_copy(
        update={
            "images": [path(name) for name in settings.images],
            # os.path's tests, since Path's raise on a name that is too long.
            "models": [path(n) if n and n != INKCLIP and os.path.isdir(path(n)) else n for n in models],  # noqa: PTH112
            "labels": labels,
            "responses": settings.responses and path(settings.responses),
            "image_order": order,
            "codebook": settings.codebook and path(settings.codebook),
            "factors": [path(name) if is_table(name) else name for name in settings.factors],
            "out": path(settings.out) if settings.out else None,
        }
    )
