"""From a model's name to its files on this machine, fetched if need be."""

import difflib
import json
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ai_inkblot import hub
from ai_inkblot.errors import InkblotError
from ai_inkblot.paths import MODELS_DIR

INKCLIP = MODELS_DIR / "inkclip"
CONFIG = "open_clip_config.json"
# In open_clip's own order of preference.
_WEIGHTS = ("open_clip_model.safetensors", "open_clip_pytorch_model.safetensors", "open_clip_pytorch_model.bin")
_WEIGHT_ENDINGS = (".safetensors", ".bin", ".pth")
_FORMS = "give a folder, hf-hub:ORG/REPO, or ARCH:TAG such as ViT-B-16-SigLIP:webli"


class ModelError(InkblotError):
    """A model cannot be found, fetched or loaded."""


@dataclass(frozen=True)
class Checkpoint:
    name: str
    architecture: str  # What open_clip is asked to build.
    weights: tuple[Path, ...]
    config: dict[str, Any]
    options: dict[str, Any] = field(default_factory=dict)  # For create_model_from_pretrained.


def find_checkpoint(model: str | os.PathLike[str] | None, progress: Callable[[str], None]) -> Checkpoint:
    if model is None or model == "InkCLIP":
        return _in_folder("InkCLIP", INKCLIP)
    name = os.fspath(model)
    if name.startswith("hf-hub:"):
        return _on_hub(name, progress)
    path = Path(name.removeprefix("local-dir:")).expanduser()
    if os.path.isdir(path) and name:  # noqa: PTH112 - Path.is_dir raises on a name that is too long.
        return _in_folder(name, path)
    if os.path.isfile(path):  # noqa: PTH113
        raise ModelError(
            f"{name} is a bare file, which does not say how to prepare images; give a folder with {CONFIG}."
        )
    if name.startswith("local-dir:") or path.is_absolute() or name.startswith((".", "~")):
        raise ModelError(f"There is no folder {path}; {_FORMS}.")
    return _by_tag(name, progress)


def _in_folder(name: str, folder: Path) -> Checkpoint:
    try:
        config = json.loads((folder / CONFIG).read_bytes())
        config["model_cfg"].keys()
    except OSError:
        raise ModelError(f"{folder} has no readable {CONFIG}; give the folder of an open_clip model.") from None
    except (ValueError, KeyError, TypeError, AttributeError):
        raise ModelError(f"{folder / CONFIG} is not JSON with a model_cfg; copy or fetch it again.") from None
    weights = tuple(sorted(path for path in folder.iterdir() if path.suffix in _WEIGHT_ENDINGS))
    if not weights:
        raise ModelError(f"{folder} holds no weights; put the model's .safetensors, .bin or .pth file in it.")
    return Checkpoint(name, f"local-dir:{folder.resolve()}", weights, config)


def _on_hub(name: str, progress: Callable[[str], None]) -> Checkpoint:
    repository = name.removeprefix("hf-hub:")
    checkpoint_folder = _fetch(name, repository, (CONFIG,), progress).parent
    _fetch(name, repository, _WEIGHTS, progress)
    checkpoint = _in_folder(name, checkpoint_folder)
    if tokenizer := checkpoint.config["model_cfg"].get("text_cfg", {}).get("hf_tokenizer_name"):
        checkpoint.config["tokenizer_repository"] = tokenizer
    return checkpoint


def _by_tag(name: str, progress: Callable[[str], None]) -> Checkpoint:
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
    config = {"model_cfg": open_clip.get_model_config(architecture), "options": dict(options)}
    return Checkpoint(name, architecture, (weights,), config, {**options, "pretrained": str(weights)})


def _fetch(name: str, repository: str, files: tuple[str, ...], progress: Callable[[str], None]) -> Path:
    try:
        return hub.fetch_first(repository, files, progress)
    except hub.HubError as error:
        raise ModelError(f"Cannot fetch {name}: {error}; check the name and the network, or give a folder.") from error
