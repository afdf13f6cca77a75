"""CLIP and SigLIP in the format of the transformers library."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
import transformers
from PIL import Image

from ai_inkblot.vision.backends.runner import Runner
from ai_inkblot.vision.checkpoint import Checkpoint, UnreadableModelError
from ai_inkblot.vision.embedder import Traits, Vectors, cut_text_notice, squared


class TransformersEmbedder:
    """With `quick`, it works in bfloat16 on a processor that has instructions for that."""

    def __init__(
        self, checkpoint: Checkpoint, progress: Callable[[str], None], *, steady: bool = False, quick: bool = False
    ) -> None:
        self._name, self._progress, self._runner = checkpoint.name, progress, Runner(steady=steady)
        is_short = quick and self._runner.device == "cpu" and torch.cpu._is_avx512_bf16_supported()
        self._precision = torch.bfloat16 if is_short else torch.float32
        with _quiet():
            model, loading = transformers.AutoModel.from_pretrained(
                checkpoint.folder, dtype=torch.float32, output_loading_info=True, use_kernels=False
            )
            self._processor = transformers.AutoProcessor.from_pretrained(checkpoint.folder)
        if missing := sorted(loading["missing_keys"]):  # The library would make them up at random.
            raise UnreadableModelError(
                f"{checkpoint.name} has no weights for {missing[0]}; copy or fetch its files again."
            )
        config, pictures = model.config, self._processor.image_processor
        self._tokens = config.text_config.max_position_embeddings
        self.traits = Traits(
            width=config.projection_dim if config.model_type == "clip" else config.vision_config.hidden_size,
            image_size=config.vision_config.image_size,
            logit_scale=float(model.logit_scale.detach().exp()),
            preprocessing={
                "size": config.vision_config.image_size,
                "mean": list(pictures.image_mean),
                "std": list(pictures.image_std),
            },
            device=self._runner.device,
            arithmetic=f"{self._runner.arithmetic} {self._precision}",
        )
        self.model = model.to(self._runner.device, self._precision).eval()

    def embed_images(self, images: Iterable[Image.Image], *, batch: int | None = None) -> Vectors:
        def tower(pixels: torch.Tensor) -> Any:
            return self.model.get_image_features(pixel_values=pixels.to(self._precision)).pooler_output

        prepared = (
            self._processor.image_processor(squared(image).convert("RGB"), return_tensors="pt").pixel_values[0]
            for image in images
        )
        batch = batch or self._runner.images_at_once(self.traits.image_size)
        return self._runner.run(tower, prepared, batch, self.traits.width)

    def embed_texts(self, texts: Sequence[str], *, batch: int | None = None) -> Vectors:
        def tower(tokens: torch.Tensor) -> Any:
            return self.model.get_text_features(input_ids=tokens).pooler_output

        # SigLIP reads its last token, so the padding cannot be cut.
        options = {"padding": "max_length", "max_length": self._tokens, "truncation": True, "return_tensors": "pt"}
        rows = [self._processor.tokenizer(text, **options).input_ids[0] for text in texts]
        padding = self._processor.tokenizer.pad_token_id
        for text in [text for text, row in zip(texts, rows, strict=True) if row[-2] != padding][:1]:
            self._progress(cut_text_notice(self._name, self._tokens, text))
        return self._runner.run(tower, rows, batch or self._runner.texts_at_once(self._tokens), self.traits.width)


@contextmanager
def _quiet() -> Iterator[None]:
    """Its bars and warnings would be drawn across the game."""
    log = transformers.logging
    level, had_bars = log.get_verbosity(), log.is_progress_bar_enabled()
    log.set_verbosity_error()
    log.disable_progress_bar()
    try:
        yield
    finally:
        log.set_verbosity(level)
        if had_bars:
            log.enable_progress_bar()
