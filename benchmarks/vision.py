"""Images a second with InkCLIP, and ranking the lexicon with ViT-B/32, each beside plain open_clip."""

import json
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import open_clip
import torch
from common import report
from PIL import Image
from safetensors.torch import save_file

import ai_inkblot
from ai_inkblot.cards import export_deck, fresh_deck

BATCH = 32


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    with torch.inference_mode():
        work()
    return time.perf_counter() - start


def main(scratch: Path) -> None:
    os.environ["AI_INKBLOT_CACHE"] = str(scratch / "cache")
    blots = export_deck(fresh_deck(1, 96), scratch / "blots", 512)
    model, _, preprocess = open_clip.create_model_and_transforms("ViT-B-32")  # Random weights do for timing.
    model.eval()
    tokenizer = open_clip.get_tokenizer("ViT-B-32")

    def plain(images: list[Path], texts: list[str]) -> torch.Tensor:
        pictures = torch.stack([preprocess(Image.open(path)) for path in images])
        seen = torch.cat([model.encode_image(some, normalize=True) for some in pictures.split(BATCH)])
        return seen @ torch.cat([model.encode_text(some, normalize=True) for some in tokenizer(texts).split(BATCH)]).T

    mind = ai_inkblot.load()
    ours, theirs = (len(blots) / seconds(lambda f=f: f(blots, ["bat", "moth"])) for f in (mind.similarity, plain))
    report("similarity over a folder", ours, theirs, "images/s")

    folder = scratch / "vit"
    folder.mkdir()
    (folder / "open_clip_config.json").write_text(json.dumps({"model_cfg": open_clip.get_model_config("ViT-B-32")}))
    save_file(model.state_dict(), folder / "open_clip_model.safetensors")
    theirs = seconds(lambda: plain(blots[:1], mind.concepts()))
    for state, image in (("cold", blots[0]), ("cached", blots[1])):
        vit = ai_inkblot.load(folder)  # Building the model is left out on both sides.
        ours = seconds(lambda vit=vit, image=image: vit.rank(image, None))
        report(f"ViT-B/32 ranks a new image, {state}", 60 / ours, 60 / theirs, "a minute")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
