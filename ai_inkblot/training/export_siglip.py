"""Makes the SigLIP in `best` runnable without torch: `python -m ai_inkblot.training.export_siglip`.

The graphs hold no weights. They name the tensors of SigLIP's own safetensors file, which the backend hands them.
"""

from pathlib import Path
from typing import Any

import onnx
import torch
import transformers

from ai_inkblot.training.export_onnx import traced
from ai_inkblot.vision.checkpoint import BEST, SIGLIP_GRAPHS, find_checkpoint


class _Tower(torch.nn.Module):
    """One of the model's two towers, whose weights keep the names that they have in the file."""

    def __init__(self, model: Any, name: str) -> None:
        super().__init__()
        self._name = name
        self.add_module(name, model.get_submodule(name))

    def forward(self, inputs: torch.Tensor) -> Any:
        return self.get_submodule(self._name)(inputs).pooler_output


def export_siglip(model_folder: Path, out: Path) -> None:
    """Writes a graph for each tower of the SigLIP in `model_folder`."""
    model = transformers.AutoModel.from_pretrained(model_folder, attn_implementation="eager", use_kernels=False)
    for weight in model.parameters():
        torch.nn.init.normal_(weight, std=0.02)  # Only names are kept, and the exporter would merge equal tensors.
    size = model.config.vision_config.image_size
    tokens = model.config.text_config.max_position_embeddings
    examples = {"vision_model": torch.zeros(2, 3, size, size), "text_model": torch.ones(2, tokens, dtype=torch.long)}
    out.mkdir(parents=True, exist_ok=True)
    for name, example in examples.items():
        graph = traced(_Tower(model, name), example, {0: "batch"})
        for tensor in graph.graph.initializer:
            tensor.ClearField("raw_data")
            tensor.data_location = onnx.TensorProto.EXTERNAL
            tensor.external_data.add(key="location", value="model.safetensors")
        (out / f"{name}.onnx").write_bytes(graph.SerializeToString())


if __name__ == "__main__":
    siglip, _ = find_checkpoint(BEST, print).parts
    export_siglip(siglip.folder, SIGLIP_GRAPHS)
