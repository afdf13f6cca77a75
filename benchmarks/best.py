"""`best`, with and without torch, beside a plain transformers loop. The first run downloads SigLIP."""

import tempfile
import time
from pathlib import Path

import numpy as np
import torch
from common import report
from PIL import Image
from transformers import AutoModel, AutoProcessor

import ai_inkblot
from ai_inkblot.cards import export_deck, fresh_deck
from ai_inkblot.files import hub
from ai_inkblot.vision.backends.onnx_siglip import OnnxSiglipEmbedder
from ai_inkblot.vision.eye import Eye
from ai_inkblot.vision.factory import load_embedder


def main(scratch: Path) -> None:
    blots = export_deck(fresh_deck(1, 48, "ink2"), scratch, 512)
    pictures = [Image.open(path).convert("RGB") for path in blots]
    pinned = {"revision": hub.REVISIONS[hub.SIGLIP]}
    model, processor = (kind.from_pretrained(hub.SIGLIP, **pinned) for kind in (AutoModel, AutoProcessor))
    mind = ai_inkblot.load("best")
    words = mind.concepts("animal")

    @torch.inference_mode()
    def plain(paths: list[Path]) -> np.ndarray:
        inputs = (processor(images=Image.open(path).convert("RGB"), return_tensors="pt") for path in paths)
        vectors = torch.cat([model.get_image_features(**each).pooler_output for each in inputs])
        return torch.nn.functional.normalize(vectors).numpy()

    def rate(work):
        work(blots[:4])
        start = time.perf_counter()
        return work(blots), len(blots) / (time.perf_counter() - start)

    theirs, plain_rate = rate(plain)
    _, embed_rate = rate(lambda paths: mind.eye.clip.embed_images(map(Image.open, paths)))
    quick, similarity_rate = rate(lambda paths: mind.similarity(paths, words))
    report("best embeds images", embed_rate, plain_rate, "images/s")
    report("best's similarity, with two views", similarity_rate, plain_rate, "images/s")

    exact = Eye(load_embedder("best", print, steady=True), mind.concepts()).similarity(blots, words)
    same = (quick.argmax(1) == exact.argmax(1)).mean()
    print(
        f"Beside float32: the same first word for {same:.0%} of blots; scores differ by {abs(quick - exact).mean():.5f}"
    )
    siglip = load_embedder(hub.SIGLIP, print)
    with torch.inference_mode():
        texts = model(**processor(text=words[:16], images=pictures[:1], padding="max_length", return_tensors="pt"))
    image_gap = abs(siglip.embed_images(pictures[:8]) - theirs[:8]).max()
    text_gap = abs(siglip.embed_texts(words[:16]) - texts.text_embeds.numpy()).max()
    print(f"SigLIP alone differs from the library's by at most {image_gap:.1e} for images and {text_gap:.1e} for texts")

    without_torch = OnnxSiglipEmbedder(siglip.checkpoint, print)
    vectors, onnx_rate = rate(lambda paths: without_torch.embed_images(map(Image.open, paths)))
    report("SigLIP embeds images without torch", onnx_rate, plain_rate, "images/s")
    cosine_gap = abs(vectors @ without_torch.embed_texts(words[:16]).T - theirs @ texts.text_embeds.numpy().T).max()
    print(f"Without torch, its cosines differ from the library's by at most {cosine_gap:.1e}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
