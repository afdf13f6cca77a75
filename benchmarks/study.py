"""`ai-inkblot study` beside a plain per-image open_clip loop, and how it grows with the number of images.

python benchmarks/study.py [speed] [scale]
python benchmarks/study.py --images 64 --vit-images 16 --sizes 100 300   # a trial, too small for its ratios to count
"""

import argparse
import io
import json
import logging
import os
import tempfile
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from common import CLI, ENVIRONMENT, cost_of, report

from ai_inkblot.cards import make_blot
from ai_inkblot.study.coding import words
from ai_inkblot.vision.checkpoint import CONFIG, INKCLIP

LABELS = 50


@cache
def png_of(seed: int) -> bytes:
    make_blot(seed, 512).save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def write_images(folder: Path, count: int) -> Path:
    """100 blots, over and over. A number after each file's end gives it its own hash, so none is found in the cache."""
    folder.mkdir()
    for number in range(count):
        (folder / f"{number:05}.png").write_bytes(png_of(number % 100) + str(number).encode())
    return folder


def write_vit(folder: Path) -> Path:
    """Random weights take as long as real ones."""
    import open_clip
    from safetensors.torch import save_file

    folder.mkdir()
    (folder / CONFIG).write_text(json.dumps({"model_cfg": open_clip.get_model_config("ViT-B-32")}))
    save_file(open_clip.create_model("ViT-B-32").state_dict(), folder / "open_clip_model.safetensors")
    return folder


def plain_loop(model_folder: Path, images: Path, labels: list[str]) -> None:
    """What a researcher would write. It keeps the scores in memory and writes nothing."""
    import open_clip
    import torch
    from PIL import Image

    model, preprocess = open_clip.create_model_from_pretrained(f"local-dir:{model_folder}")
    tokens, scores = open_clip.get_tokenizer(f"local-dir:{model_folder}")(labels), []
    with torch.inference_mode():
        texts = model.eval().encode_text(tokens, normalize=True)
        for path in sorted(images.iterdir()):
            scores.append(model.encode_image(preprocess(Image.open(path))[None], normalize=True) @ texts.T)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def speed(scratch: Path, name: str, model: Path, count: int, looks: list[str]) -> None:
    """Both sides load their model within the time; neither pays for Python's imports. A study writes all its files."""
    from ai_inkblot.study import run_study

    names = [concept.name for concept in words().concepts]
    first, second = names[::7][:LABELS], names[3::7][:LABELS]
    images = write_images(scratch / f"images-{len(looks)}", count)
    study = partial(run_study, out=scratch / "out", models=model, overwrite=True, progress=False)
    study(blots=1, labels=["bat", "moth"])  # Imports.
    plain = count / seconds(partial(plain_loop, model, images, first))
    for look in looks:
        cold, again = (count / seconds(partial(study, images, look=look, labels=some)) for some in (first, second))
        report(f"{name}, {look} look", cold, plain, "images/s")
        report(f"{name}, {look}, new labels", again, plain, "images/s")


def scale(scratch: Path, sizes: list[int], look: str) -> None:
    """The whole command with the lexicon, each time in a new process and with an empty cache."""
    costs = []
    for count in sizes:
        images = write_images(scratch / f"scale-{count}", count)
        environment = ENVIRONMENT | {"AI_INKBLOT_CACHE": str(scratch / f"cache-{count}")}
        command = [*CLI, "study", str(images), "--look", look, "--out", str(scratch / f"out-{count}")]
        costs.append(cost_of(command, environment))
    small, large = costs
    what = f"{sizes[1]:,} against {sizes[0]:,}"
    report(f"memory, {what}", large.megabytes, small.megabytes, "MB")
    report(f"time, {what}", large.seconds, small.seconds, "s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help="speed or scale; both by default")
    parser.add_argument("--images", type=int, default=3000, help="for the speed of InkCLIP")
    parser.add_argument("--vit-images", type=int, default=600, help="for the speed of ViT-B/32; 0 leaves it out")
    parser.add_argument("--sizes", type=int, nargs=2, default=[1000, 10_000], help="for the scale")
    parser.add_argument("--look", choices=["plain", "places"], default="plain", help="for the scale; places is slower")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        os.environ["AI_INKBLOT_CACHE"] = str(scratch / "cache")
        # First, while this process is small: a child's peak memory starts from its parent's.
        if "scale" in options.parts or not options.parts:
            scale(scratch, options.sizes, options.look)
        if "speed" in options.parts or not options.parts:
            speed(scratch, "InkCLIP", INKCLIP, options.images, ["plain", "places"])
            if options.vit_images:
                speed(scratch, "ViT-B/32", write_vit(scratch / "vit"), options.vit_images, ["plain"])


if __name__ == "__main__":
    main()
