"""Writes the two towers as an ordinary open_clip folder."""

import json
import math
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save

from ai_inkblot.training.export_onnx import export_onnx
from ai_inkblot.training.image_tower import EMBED_DIM, IMAGE_SIZE, TRUNK, ImageTower
from ai_inkblot.training.text_tower import TEXT_CONFIG
from ai_inkblot.vision.checkpoint import CONFIG, TYPICAL_BLOTS, WEIGHTS
from ai_inkblot.vision.eye import typical_blots
from ai_inkblot.vision.factory import load_embedder
from ai_inkblot.vision.views import MOST_VIEWS

_LOGIT_SCALE = 17.0  # Gives the least cross-entropy on distorted drawings of the held-out families.
_CONFIG = {
    "model_cfg": {
        "embed_dim": EMBED_DIM,
        "vision_cfg": {
            "image_size": IMAGE_SIZE,
            "timm_model_name": TRUNK,
            "timm_pool": "avg",
            "timm_proj": "linear",
            "timm_proj_bias": True,
        },
        "text_cfg": TEXT_CONFIG,
    },
    "preprocess_cfg": {"mean": [0.5] * 3, "std": [0.5] * 3, "resize_mode": "longest", "fill_color": 255},
    "ai_inkblot": {"trained_on_ink": True},
}


@torch.no_grad()
def export(image_tower: ImageTower, text_tower: torch.nn.Module, folder: Path) -> None:
    weights = {f"visual.trunk.{name}": weight for name, weight in image_tower.trunk.state_dict().items()}
    # Trained on grey, shipped for the three channels that open_clip gives.
    weights["visual.trunk.conv1.weight"] = weights["visual.trunk.conv1.weight"].repeat(1, 3, 1, 1) / 3
    norm, linear = image_tower.projection[0].state_dict(), image_tower.projection[2].state_dict()["weight"]
    gain = norm["weight"] / (norm["running_var"] + 1e-5).sqrt()
    weights["visual.head.proj.weight"] = linear * gain
    weights["visual.head.proj.bias"] = linear @ (norm["bias"] - norm["running_mean"] * gain)
    weights |= text_tower.state_dict()
    weights["logit_scale"] = torch.tensor(math.log(_LOGIT_SCALE))

    folder.mkdir(parents=True, exist_ok=True)
    # Half precision halves the file; a running variance may be too large for it.
    small = {n: w.half() if w.is_floating_point() and w.ndim > 1 else w for n, w in weights.items()}
    (folder / WEIGHTS).write_bytes(save({name: w.contiguous() for name, w in small.items()}))
    (folder / CONFIG).write_text(json.dumps(_CONFIG, indent=2) + "\n", encoding="utf-8")
    export_onnx(folder)
    write_typical_blots(folder)


def write_typical_blots(folder: Path) -> None:
    np.save(folder / TYPICAL_BLOTS, typical_blots(load_embedder(folder, print), 300, MOST_VIEWS).astype(np.float16))
