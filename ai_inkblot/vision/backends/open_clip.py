"""Any model that open_clip builds."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import open_clip
import torch
from PIL import Image

from ai_inkblot.files import hub
from ai_inkblot.vision.backends.runner import Runner
from ai_inkblot.vision.checkpoint import Checkpoint
from ai_inkblot.vision.embedder import Traits, Vectors, cut_text_notice, squared


class OpenClipEmbedder:
    def __init__(self, checkpoint: Checkpoint, progress: Callable[[str], None], *, steady: bool = False) -> None:
        self._name, self._progress, self._runner = checkpoint.name, progress, Runner(steady=steady)
        self.model, self._preprocess, self._tokenizer = _fetched_and_built(checkpoint, self._runner.device, progress)
        preprocessing = dict(self.model.visual.preprocess_cfg)
        self.traits = Traits(
            width=int(checkpoint.config["model_cfg"]["embed_dim"]),
            image_size=int(np.max(preprocessing["size"])),
            logit_scale=float(self.model.logit_scale.detach().exp()),
            preprocessing=preprocessing,
            device=self._runner.device,
            arithmetic=self._runner.arithmetic,
            is_for_ink=bool(checkpoint.config.get("ai_inkblot", {}).get("trained_on_ink")),
        )
        if self._runner.device == "cpu":  # Convolutions and pooling are much quicker this way round.
            self.model.visual.to(memory_format=torch.channels_last)

    def embed_images(self, images: Iterable[Image.Image], *, batch: int | None = None) -> Vectors:
        batch = batch or self._runner.images_at_once(self.traits.image_size)
        prepared = map(self._preprocess, map(squared, images))
        return self._runner.run(self.model.encode_image, prepared, batch, self.traits.width)

    def embed_texts(self, texts: Sequence[str], *, batch: int | None = None) -> Vectors:
        vectors = np.empty((len(texts), self.traits.width), np.float32)
        if not texts:
            return vectors
        tokens = self._tokenizer(list(texts))
        for row in (tokens[:, -2] != self._tokenizer([""])[0, -1]).nonzero()[:1, 0].tolist():
            self._progress(cut_text_notice(self._name, tokens.shape[1], texts[row]))
        lengths = tokens.argmax(dim=1) + 1 if self._ignores_padding() else torch.full([len(texts)], tokens.shape[1])
        for length in lengths.unique().tolist():
            rows, size = lengths == length, batch or self._runner.texts_at_once(length)
            vectors[rows.numpy()] = self._runner.run(
                self.model.encode_text, tokens[rows, :length], size, self.traits.width
            )
        return vectors

    def _ignores_padding(self) -> bool:
        """A causal tower read at its end token never sees the padding, so it need not be run over it."""
        tower = getattr(self.model, "text", None)
        is_causal = getattr(tower, "attn_mask", None) is not None and getattr(tower, "cls_emb", None) is None
        return is_causal and getattr(tower, "pool_type", "") == "argmax"


def _fetched_and_built(checkpoint: Checkpoint, device: str, progress: Callable[[str], None]) -> tuple[Any, Any, Any]:
    text_config = checkpoint.config["model_cfg"].get("text_cfg", {})
    if not (text_config.get("hf_tokenizer_name") or text_config.get("hf_model_name")):
        return _built(checkpoint, device)
    try:
        with hub.offline():
            return _built(checkpoint, device)
    except (OSError, ValueError):
        progress(f"Fetching the tokenizer of {checkpoint.name} (a few MB, once)...")
        return _built(checkpoint, device)


def _built(checkpoint: Checkpoint, device: str) -> tuple[Any, Any, Any]:
    architecture = checkpoint.config.get("architecture")
    options = {**checkpoint.config["options"], "pretrained": str(checkpoint.weights[0])} if architecture else {}
    architecture = architecture or f"local-dir:{checkpoint.folder.resolve()}"
    if repository := checkpoint.config.get("tokenizer_repository"):
        text = checkpoint.config["model_cfg"]["text_cfg"]
        settings = {"tokenizer_mode": text.get("tokenizer_mode"), **text.get("tokenizer_kwargs", {})}
        settings.pop("trust_remote_code", None)
        tokenizer = open_clip.tokenizer.HFTokenizer(repository, text.get("context_length", 77), **settings)
    else:
        tokenizer = open_clip.get_tokenizer(architecture)
    # Unlike create_model, this refuses to go on with random weights. The custom text tower takes short input.
    model, preprocess = open_clip.create_model_from_pretrained(
        architecture, device=device, force_custom_text=True, **options
    )
    return model.eval(), preprocess, tokenizer
