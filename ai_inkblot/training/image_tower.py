"""Fine-tunes an ImageNet ResNet-18 so that a distorted silhouette lands beside its names."""

import logging
from pathlib import Path

import numpy as np
import timm
import torch
from torch import nn
from torch.nn.functional import cross_entropy, normalize

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.atomic import replacing
from ai_inkblot.files.hub import RESNET, REVISIONS
from ai_inkblot.training.batches import Batches
from ai_inkblot.training.distort import STYLES
from ai_inkblot.training.muon import ConvolutionMuon
from ai_inkblot.training.precision import fast_floats

TRUNK = "resnet18"
IMAGE_SIZE = 64
EMBED_DIM = 256
LOGIT_SCALE = 20.0
BATCH = 256
_PACE_BY_CYCLE = (1.0, 0.4)
_STEPS_BETWEEN_SAVES = 50
_STEPS_BETWEEN_CHECKS = 500
log = logging.getLogger(__name__)


class ImageTower(nn.Module):
    """The tower, and a vector for each label: its meaning to a sentence encoder, plus what only pictures teach."""

    meanings: torch.Tensor

    def __init__(self, meanings: torch.Tensor) -> None:
        super().__init__()
        self.trunk = timm.create_model(
            f"hf-hub:{RESNET}@{REVISIONS[RESNET]}", pretrained=True, num_classes=0, in_chans=1
        )
        for edge_finder in (self.trunk.conv1, self.trunk.bn1):  # As good for ink as for photos, and slow to train.
            edge_finder.requires_grad_(False)
        self.projection = nn.Sequential(nn.BatchNorm1d(512), nn.Dropout(0.1), nn.Linear(512, EMBED_DIM, bias=False))
        self.register_buffer("meanings", meanings - meanings.mean(dim=0))
        self.from_meaning = nn.Linear(meanings.shape[1], EMBED_DIM, bias=False)
        self.own_looks = nn.Parameter(torch.zeros(len(meanings), EMBED_DIM))
        self.to(memory_format=torch.channels_last)

    def embed(self, pictures: torch.Tensor) -> torch.Tensor:
        with fast_floats():
            features = self.trunk(pictures.contiguous(memory_format=torch.channels_last))
        return normalize(self.projection(features.float()))

    def label_vectors(self) -> torch.Tensor:
        return normalize(self.from_meaning(self.meanings) + self.own_looks * 0.3)

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        return LOGIT_SCALE * self.embed(pictures) @ self.label_vectors().T


def train_anew(batches: Batches, meanings: torch.Tensor, steps: int, checkpoint: Path) -> ImageTower:
    torch.manual_seed(0)
    return _train_cycle(ImageTower(meanings), batches, steps, checkpoint, cycle=0)


def train_further(tower: ImageTower, batches: Batches, steps: int, checkpoint: Path) -> ImageTower:
    """A gentler cycle. The mean of its start and its end reads unfamiliar shapes better than either."""
    start = {name: weight.clone() for name, weight in tower.state_dict().items()}
    end = _train_cycle(tower, batches, steps, checkpoint, cycle=1).state_dict()
    tower.load_state_dict({name: (start[name] + end[name]) / 2 for name in end})
    return tower


def _train_cycle(tower: ImageTower, batches: Batches, steps: int, checkpoint: Path, cycle: int) -> ImageTower:
    """Goes on from the checkpoint if there is one."""
    weights = [weight for weight in tower.parameters() if weight.requires_grad]
    filters, others = [w for w in weights if w.ndim == 4], [w for w in weights if w.ndim != 4]
    optimizers = [ConvolutionMuon(filters, 0.008), torch.optim.AdamW(others, 2e-3, weight_decay=0.05, fused=True)]
    peaks = [optimizer.defaults["lr"] * _PACE_BY_CYCLE[cycle] for optimizer in optimizers]
    parts: list[nn.Module | torch.optim.Optimizer] = [tower, *optimizers]
    done = 0
    if checkpoint.exists():
        done, *states = torch.load(checkpoint)
        if states[0]["meanings"].shape != tower.meanings.shape:
            raise InkblotError(f"{checkpoint} was trained on another lexicon; delete it to start again.")
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    # Frequent labels get a head start in training only, so that the similarity itself favours them less.
    head_start = batches.label_frequencies().log() * 0.5
    losses = []
    for step in range(done, steps):
        for optimizer, peak in zip(optimizers, peaks, strict=True):
            optimizer.param_groups[0]["lr"] = peak * min((step + 1) / 15, 1 - step / steps)
        pictures, targets = batches.batch(BATCH, IMAGE_SIZE, np.random.default_rng([cycle, step]))
        loss = cross_entropy(tower.train()(pictures) + head_start, targets)
        tower.zero_grad()
        loss.backward()
        for optimizer in optimizers:
            optimizer.step()
        losses.append(loss.item())
        if (step + 1) % _STEPS_BETWEEN_SAVES == 0 or step + 1 == steps:
            with replacing(checkpoint) as draft:
                torch.save([step + 1, *(part.state_dict() for part in parts)], draft)
            log.info("step %d of %d, loss %.3f", step + 1, steps, np.mean(losses[-20:]))
        if (step + 1) % _STEPS_BETWEEN_CHECKS == 0 or step + 1 == steps:
            log.info("top 5 on held-out families: %s", validate(tower, batches))
    return tower.eval()


@torch.no_grad()
def validate(tower: ImageTower, batches: Batches) -> dict[str, float]:
    """For each style, how often a held-out drawing has its name among the top 5 of the lexicon's labels."""
    drawings = batches.held_out[batches.is_listed[batches.main_label[batches.held_out]]]
    right, scores = torch.from_numpy(batches.main_label[drawings]), {}
    for style in STYLES:
        pictures = batches.pictures(drawings, [style] * len(drawings), IMAGE_SIZE, np.random.default_rng(0))
        logits = tower.eval()(pictures).masked_fill(torch.from_numpy(~batches.is_listed), -np.inf)
        scores[style] = round((logits.topk(5).indices == right[:, None]).any(dim=1).float().mean().item(), 3)
    return scores
