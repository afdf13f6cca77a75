"""From a model's name to its files on this machine, fetched if need be."""

import difflib
import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, TypeVar

from ai_inkblot.errors import InkblotError
from ai_inkblot.extras import has_extra, require_extras
from ai_inkblot.files import hub
from ai_inkblot.files.paths import MODELS_DIR

INKCLIP = MODELS_DIR / "inkclip"
SIGLIP_GRAPHS = MODELS_DIR / "siglip"
BEST = "best"
CONFIG = "open_clip_config.json"
WEIGHTS = "open_clip_model.safetensors"
ONNX_FILES = ("image.onnx", "text.onnx", "tokenizer.json.gz")
TYPICAL_BLOTS = "typical_blots.npy"
_TRANSFORMERS_CONFIG = "config.json"
# Each library's own order of preference.
_WEIGHTS = (WEIGHTS, "open_clip_pytorch_model.safetensors", "open_clip_pytorch_model.bin")
_TRANSFORMERS_WEIGHTS = ("model.safetensors", "model.safetensors.index.json", "pytorch_model.bin")
_WEIGHT_ENDINGS = (".safetensors", ".bin", ".pth")
_TRANSFORMERS_ENDINGS = (*_WEIGHT_ENDINGS, ".json", ".model", ".txt")
_FORMS = "give best, a folder, a hub id such as ORG/REPO, or ARCH:TAG such as ViT-B-16-SigLIP:webli"

Progress = Callable[[str], None]
Loaded = TypeVar("Loaded")


class ModelError(InkblotError):
    """A model cannot be found, fetched or loaded."""


class UnreadableModelError(ModelError):
    """A model's files are there but cannot be used, perhaps because they are damaged."""


@dataclass(frozen=True)
class Checkpoint:
    name: str
    format: Literal["open_clip", "transformers", "siglip_onnx", "blend"]
    config: dict[str, Any]
    files: tuple[Path, ...] = ()  # In one folder.
    parts: tuple["Checkpoint", ...] = ()
    repository: str = ""  # On the hub, if its files came from there.

    @property
    def folder(self) -> Path:
        return self.files[0].parent

    @property
    def weights(self) -> list[Path]:
        return [path for path in self.all_files() if path.suffix in _WEIGHT_ENDINGS]

    def all_files(self) -> list[Path]:
        return [*self.files, *(path for part in self.parts for path in part.all_files())]

    def moved(self, folder: Path) -> "Checkpoint":
        """As it would be with copies of its files in that folder."""
        parts = tuple(part.moved(folder / str(number)) for number, part in enumerate(self.parts))
        return replace(self, files=tuple(folder / path.name for path in self.files), parts=parts, repository="")


def needs_torch(model: str) -> bool:
    return model not in ("InkCLIP", BEST) and Path(model) != INKCLIP


def require_torch() -> None:
    require_extras("A model other than InkCLIP or best", "torch")


def mending(repository: str, progress: Progress, load: Callable[[], Loaded]) -> Loaded:
    """Calls `load`. If that fails on a damaged download, fetches the file again and calls it once more."""
    try:
        return load()
    except UnreadableModelError:
        try:
            is_mended = bool(repository) and hub.mend(repository, progress)
        except hub.HubError as error:
            raise ModelError(
                f"The download of {repository} seems damaged, and {error}; try again with a network."
            ) from error
        if not is_mended:
            raise
    return load()


def find_checkpoint(model: str | os.PathLike[str] | None, progress: Progress) -> Checkpoint:
    if model is None or model == "InkCLIP":
        return _in_folder("InkCLIP", INKCLIP)
    if model == BEST:
        return _best(progress)
    name = os.fspath(model)
    if name.startswith("hf-hub:"):
        return _on_hub(name, progress)
    path = Path(name.removeprefix("local-dir:")).expanduser()
    if os.path.isdir(path) and name:  # noqa: PTH112 - Path.is_dir raises on a name that is too long.
        return _in_folder(name, path)
    if os.path.isfile(path):  # noqa: PTH113
        raise ModelError(f"{name} is a bare file, which does not say how to prepare images; give the model's folder.")
    is_path = len(path.parts) > 1 and os.path.isdir(path.parent)  # noqa: PTH112
    if is_path or path.is_absolute() or name.startswith(("local-dir:", ".", "~")):
        raise ModelError(f"There is no folder {path}; {_FORMS}.")
    return _on_hub(name, progress) if re.fullmatch(r"(?!ViT-)[\w.-]+/[\w.-]+", name) else _by_tag(name, progress)


def _best(progress: Progress) -> Checkpoint:
    siglip = mending(hub.SIGLIP, progress, lambda: _transformers_on_hub(BEST, hub.SIGLIP, progress))
    if not has_extra("torch"):  # Where there is torch, it can use a GPU or bfloat16, which onnxruntime here cannot.
        siglip = replace(siglip, format="siglip_onnx")
    return Checkpoint(BEST, "blend", {}, parts=(siglip, _in_folder("InkCLIP", INKCLIP)), repository=hub.SIGLIP)


def _in_folder(name: str, folder: Path) -> Checkpoint:
    if (folder / _TRANSFORMERS_CONFIG).is_file() and not (folder / CONFIG).exists():
        config = _transformers_config(name, folder / _TRANSFORMERS_CONFIG)
        files = sorted(path for path in folder.iterdir() if path.suffix in _TRANSFORMERS_ENDINGS)
        checkpoint = Checkpoint(name, "transformers", config, tuple(files))
    else:
        config = _read_config(folder / CONFIG, "model_cfg", dict)
        weights = sorted(path for path in folder.iterdir() if path.suffix in _WEIGHT_ENDINGS)
        checkpoint = Checkpoint(name, "open_clip", config, (*weights, folder / CONFIG))
    if not checkpoint.weights:
        raise ModelError(f"{folder} holds no weights; put the model's .safetensors, .bin or .pth file in it.")
    return checkpoint


def _read_config(path: Path, key: str, kind: type) -> dict[str, Any]:
    try:
        config = json.loads(path.read_bytes())
    except OSError:
        raise ModelError(
            f"{path.parent} has no readable {path.name}; give the folder of an open_clip or transformers model."
        ) from None
    except ValueError:
        config = None
    if not (isinstance(config, dict) and isinstance(config.get(key), kind)):
        raise UnreadableModelError(f"{path} is not JSON with a {key}; copy or fetch it again.")
    return config


def _transformers_config(name: str, path: Path) -> dict[str, Any]:
    config = _read_config(path, "model_type", str)
    if config["model_type"] not in ("clip", "siglip"):
        raise ModelError(f"{name} is a {config['model_type'][:40]!r} model; give a CLIP or a SigLIP.")
    return config


def _on_hub(name: str, progress: Progress) -> Checkpoint:
    require_torch()  # Before the download, not after it.
    repository = name.removeprefix("hf-hub:")
    checkpoint = mending(repository, progress, lambda: _in_either_format(name, repository, progress))
    return replace(checkpoint, repository=repository)


def _in_either_format(name: str, repository: str, progress: Progress) -> Checkpoint:
    config = _fetch(name, repository, (CONFIG, _TRANSFORMERS_CONFIG), progress)
    if config.name != CONFIG:
        return _transformers_on_hub(name, repository, progress)
    _fetch(name, repository, _WEIGHTS, progress)
    checkpoint = _in_folder(name, config.parent)
    if tokenizer := checkpoint.config["model_cfg"].get("text_cfg", {}).get("hf_tokenizer_name"):
        checkpoint.config["tokenizer_repository"] = tokenizer
    return checkpoint


def _transformers_on_hub(name: str, repository: str, progress: Progress) -> Checkpoint:
    files: list[Path] = []

    def fetch(*choices: str) -> Path:
        files.append(_fetch(name, repository, choices, progress))
        return files[-1]

    config = _transformers_config(name, fetch(_TRANSFORMERS_CONFIG))
    fetch("preprocessor_config.json", "processor_config.json")
    is_sentencepiece = b"SiglipTokenizer" in fetch("tokenizer_config.json").read_bytes()
    fetch("spiece.model" if is_sentencepiece else "tokenizer.json")
    if (index := fetch(*_TRANSFORMERS_WEIGHTS)).suffix == ".json":
        for shard in sorted(set(_read_config(index, "weight_map", dict)["weight_map"].values())):
            fetch(shard)
    return Checkpoint(name, "transformers", config, tuple(files))


def _by_tag(name: str, progress: Progress) -> Checkpoint:
    require_torch()
    import open_clip

    architecture, _, tag = name.partition(":")
    architecture = architecture.replace("/", "-")
    tags = open_clip.list_pretrained_tags_by_model(architecture)
    if not tags:
        known = sorted({known for known, _ in open_clip.list_pretrained()})
        nearest = ", ".join(difflib.get_close_matches(architecture, known, 4, 0.5))
        hint = f" (the nearest are {nearest})" if nearest else ""
        raise ModelError(f"There is no model {name!r}{hint}; {_FORMS}.")
    if not (tag and (entry := open_clip.get_pretrained_cfg(architecture, tag))):
        raise ModelError(f"{architecture} has no weights tagged {tag!r}; add one of :{', :'.join(tags)}.")
    repository, _, file = entry.get("hf_hub", "").rpartition("/")
    if not repository:
        raise ModelError(f"{name} is not on the Hugging Face hub; download it into a folder with an {CONFIG}.")
    weights = _fetch(name, repository, (file,) if file else _WEIGHTS, progress)
    # Given a file, open_clip knows nothing of the tag, so the tag's preprocessing and activation go along.
    options = {f"image_{key}": entry[key] for key in ("mean", "std", "interpolation", "resize_mode") if key in entry}
    options["force_quick_gelu"] = bool(entry.get("quick_gelu"))
    config = {"model_cfg": open_clip.get_model_config(architecture), "architecture": architecture, "options": options}
    return Checkpoint(name, "open_clip", config, (weights,), repository=repository)


def _fetch(name: str, repository: str, files: tuple[str, ...], progress: Progress) -> Path:
    try:
        return hub.fetch_first(repository, files, progress)
    except hub.HubError as error:
        raise ModelError(f"Cannot fetch {name}: {error}; check the name and the network, or give a folder.") from error
