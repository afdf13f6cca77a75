"""run.json: enough to repeat a study, and to tell whether the repeat is the same."""

import hashlib
import json
import platform
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from datetime import UTC, datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

import numpy as np

from ai_inkblot.study.results import Results
from ai_inkblot.study.seeing.observer import Observer
from ai_inkblot.study.settings import FORMAT, VERSION

LOOKS = {
    "places": (
        "The picture is cleaned to dark ink on white, centred, and cut into up to 7 views. A label's score is the log "
        "of its probability among the lexicon, summed over the weighted views, divided by the logit scale. "
        "Its place is the view that gave it most."
    ),
    "plain": (
        "The whole picture, in colour and padded to a square, passes once through the model's own preprocessing. "
        "A label's score is the cosine between that picture and the prompt."
    ),
}
_PACKAGES = (
    *("ai-inkblot", "open_clip_torch", "torch", "torchvision", "timm", "transformers", "onnxruntime"),
    *("numpy", "scipy", "statsmodels", "pillow"),
)


def write_record(results: Results, folder: Path, notes: list[str]) -> dict[str, Any]:
    plan = results.plan
    record = {
        "format": FORMAT,
        "version": VERSION,
        "finished": datetime.now(UTC).isoformat(timespec="seconds"),
        "seed": plan.settings.seed,
        "versions": versions(),
        "machine": _machine(),
        "models": list(map(_described, plan.observers)),
        "conditions": [{"name": condition.name, **asdict(condition)} for condition in plan.conditions],
        "responses": results.responses
        and {"sha256": _hash_of_all(results.responses.hashes), **results.responses.counts},
        "response_files": results.responses and results.responses.hashes,
        "codebook": results.responses and results.responses.codebook.sha256,
        "design": plan.design.hashes or None,
        "notes": notes,
        "skipped": results.skipped,
        "files": {path.name: _hash(path) for path in sorted(folder.iterdir())},
        "settings": plan.settings.model_dump(),
        "images": {picture.name: picture.sha256 for picture in plan.pictures},
    }
    with (folder / "run.json").open("w", encoding="utf-8") as file:
        json.dump(record, file, indent=1, default=str)
    return record


def versions() -> dict[str, str | None]:
    return {"python": platform.python_version(), **{name: _version(name) for name in _PACKAGES}}


def compared(record: Mapping[str, Any], earlier: Mapping[str, Any]) -> Iterator[str]:
    """What a repeat has in common with the study that it repeats."""

    def changed(section: str) -> list[str]:
        old = earlier[section] if isinstance(earlier.get(section), dict) else {}
        return sorted(
            name for name in old.keys() | record[section].keys() if old.get(name) != record[section].get(name)
        )

    earlier_files = earlier.get("files") if isinstance(earlier.get("files"), dict) else record["files"]
    tables = [n for n in changed("files") if n.endswith((".csv", ".parquet", ".npy")) and n in (earlier_files or ())]
    if not tables:
        yield "Every table is identical to the earlier study's."
        return
    if earlier["version"] < VERSION:
        yield "The earlier study's effects and intervals came from an older method, so use these in their place."
    causes = {section: changed(section) for section in ("settings", "images", "versions")}
    causes["settings"] = [name for name in causes["settings"] if record["settings"].get(name) is not None]
    said = [
        f"{section} ({', '.join(names[:4])}{', ...' * (len(names) > 4)})" for section, names in causes.items() if names
    ]
    said += [
        key
        for key in ("models", "responses", "codebook", "design", "machine")
        if json.dumps(record[key], default=str) != json.dumps(earlier.get(key))
    ]
    yield f"{tables[-1]} differs from the earlier study's." + (f" So do its {', '.join(said)}." if said else "")


def _described(observer: Observer) -> dict[str, Any]:
    clip = observer.clip
    return {
        "name": observer.name,
        "weights_sha256": clip.weights_sha256,
        "device": clip.traits.device,
        "logit_scale": clip.traits.logit_scale,
        "preprocessing": clip.traits.preprocessing,
        "look": observer.way,
        "score": LOOKS[observer.way],
        "reference_sha256": observer.reference_sha256,
    }


def _machine() -> str:
    """With the processor's vector instructions, which can change a score's last digits."""
    instructions = np.show_config(mode="dicts")["SIMD Extensions"].get("found", [])
    return " ".join([platform.system(), platform.machine(), *instructions])


def _version(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:
        return None


def _hash_of_all(hashes: Mapping[str, str]) -> str:
    """Of one file, its own."""
    joined = "".join(hashes.values())
    return joined if len(hashes) == 1 else hashlib.sha256(joined.encode()).hexdigest()


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
