"""Gives a finished InkCLIP a further cycle of training. Its text tower stays as it is."""

from pathlib import Path

import numpy as np
import torch
from open_clip.model import CLIPTextCfg, _build_text_tower
from safetensors.torch import load_file

from ai_inkblot.errors import InkblotError
from ai_inkblot.training.batches import Batches
from ai_inkblot.training.image_tower import BATCH, EMBED_DIM, IMAGE_SIZE, ImageTower
from ai_inkblot.training.text_tower import TEXT_CONFIG
from ai_inkblot.vision.checkpoint import WEIGHTS
from ai_inkblot.vision.factory import load_embedder


@torch.no_grad()
def reopen(folder: Path, batches: Batches) -> tuple[ImageTower, torch.nn.Module]:
    """The two towers of a folder that `export` wrote, with the labels fixed where its text tower puts them."""
    clip = load_embedder(folder, print)
    if not clip.traits.is_for_ink:
        raise InkblotError(f"{folder} holds no InkCLIP; name a folder that this command wrote, such as models/inkclip.")
    weights = {name: weight.float() for name, weight in load_file(folder / WEIGHTS).items()}
    text_tower = _build_text_tower(EMBED_DIM, CLIPTextCfg(**TEXT_CONFIG))
    text_tower.load_state_dict({name: weights[name] for name in text_tower.state_dict()})

    labels = torch.from_numpy(clip.embed_texts(batches.labels))
    tower = ImageTower(labels).eval()
    tower.meanings = labels
    tower.from_meaning.requires_grad_(False).weight.copy_(torch.eye(EMBED_DIM))
    tower.own_looks.requires_grad_(False)
    tower.trunk.get_submodule("layer1").requires_grad_(False)  # Long since settled, and a quarter of the cost.
    weights["visual.trunk.conv1.weight"] = weights["visual.trunk.conv1.weight"].sum(dim=1, keepdim=True)
    tower.trunk.load_state_dict({name: weights[f"visual.trunk.{name}"] for name in tower.trunk.state_dict()})

    # Export folded the batch norm into the projection. A new one starts out by passing its input on.
    features = tower.trunk(batches.batch(4 * BATCH, IMAGE_SIZE, np.random.default_rng(0))[0])
    mean, variance, linear = features.mean(dim=0), features.var(dim=0), weights["visual.head.proj.weight"]
    shift = mean + torch.linalg.pinv(linear) @ weights["visual.head.proj.bias"]
    norm = {"running_mean": mean, "running_var": variance, "weight": (variance + 1e-5).sqrt(), "bias": shift}
    tower.projection[0].load_state_dict(norm, strict=False)
    tower.projection[2].load_state_dict({"weight": linear})
    return tower, text_tower
