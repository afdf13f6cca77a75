"""Makes InkCLIP runnable without torch: `python -m ai_inkblot.training.export_onnx`.

The graphs hold no weights of their own. They point into the safetensors file that open_clip reads.
"""

import gzip
import io
import json
import warnings
from pathlib import Path
from typing import Annotated, Any

import onnx
import open_clip
import tokenizers
import torch
import typer
from onnx import TensorProto, helper

from ai_inkblot.vision.checkpoint import INKCLIP, ONNX_FILES, WEIGHTS

_TYPES = {"F16": TensorProto.FLOAT16, "F32": TensorProto.FLOAT}
_WORDS = r"'s|'t|'re|'ve|'m|'ll|'d|\p{L}+|\p{N}|[^\s\p{L}\p{N}]+"


class _ImageTower(torch.nn.Module):
    def __init__(self, clip: Any) -> None:
        super().__init__()
        self.visual = clip.visual

    def forward(self, pixels: torch.Tensor) -> Any:
        return self.visual(pixels)


class _TextTower(torch.nn.Module):
    def __init__(self, clip: Any) -> None:
        super().__init__()
        self.clip = clip

    def forward(self, tokens: torch.Tensor) -> Any:
        """For texts of one length, with no padding."""
        clip, length = self.clip, tokens.shape[1]
        states = clip.token_embedding(tokens) + clip.positional_embedding[:length]
        states = clip.transformer(states, attn_mask=clip.attn_mask[:length, :length])
        return clip.ln_final(states[:, -1]) @ clip.text_projection


def export_onnx(folder: Annotated[Path, typer.Argument(help="An InkCLIP folder.")] = INKCLIP) -> None:
    """Write the two graphs and the tokenizer beside the weights."""
    clip = open_clip.create_model_from_pretrained(f"local-dir:{folder}", return_transform=False).eval()
    image_file, text_file, tokenizer_file = (folder / name for name in ONNX_FILES)
    size = clip.visual.preprocess_cfg["size"]
    towers = {
        image_file: (_ImageTower(clip), torch.zeros(2, 3, *size), {0: "batch"}),
        text_file: (_TextTower(clip), torch.ones(2, 5, dtype=torch.long), {0: "batch", 1: "length"}),
    }
    for file, (tower, example, axes) in towers.items():
        graph = traced(tower, example, axes)
        _point_into(graph.graph, folder / WEIGHTS)
        file.write_bytes(graph.SerializeToString())
    tokenizer_file.write_bytes(gzip.compress(_tokenizer().to_str().encode(), mtime=0))


def traced(tower: torch.nn.Module, example: torch.Tensor, axes: dict[int, str]) -> onnx.ModelProto:
    written = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        options: dict[str, Any] = {"input_names": ["input"], "dynamic_axes": {"input": axes}, "opset_version": 17}
        # Unfolded, each weight keeps its name and its values.
        torch.onnx.export(tower.eval(), (example,), written, dynamo=False, do_constant_folding=False, **options)  # type: ignore[arg-type]
    graph = onnx.load_from_string(written.getvalue())
    for node in graph.graph.node:
        node.doc_string = ""
    return graph


def _point_into(graph: onnx.GraphProto, weights: Path) -> None:
    with weights.open("rb") as file:
        start = 8 + int.from_bytes(file.read(8), "little")
        stored = json.loads(file.read(start - 8))
    for tensor in graph.initializer:
        name, entry = tensor.name, stored[tensor.name.removeprefix("clip.")]
        first, last = entry["data_offsets"]
        tensor.ClearField("raw_data")
        tensor.data_type, tensor.data_location = _TYPES[entry["dtype"]], TensorProto.EXTERNAL
        for key, value in {"location": weights.name, "offset": start + first, "length": last - first}.items():
            tensor.external_data.add(key=key, value=str(value))
        place, reader = next((n, node) for n, node in enumerate(graph.node) if name in node.input)
        if reader.op_type == "Gather":  # Only the rows that are looked up are widened, or read from the disk at all.
            name, reader.output[0], place = reader.output[0], f"{reader.output[0]}.stored", place + 1
        else:
            tensor.name = f"{name}.stored"
        graph.node.insert(place, helper.make_node("Cast", [f"{name}.stored"], [name], to=TensorProto.FLOAT))


def _tokenizer() -> Any:
    """open_clip's, for the tokenizers library."""
    theirs, pieces = open_clip.tokenizer.SimpleTokenizer(), tokenizers.pre_tokenizers
    ours = tokenizers.Tokenizer(
        tokenizers.models.BPE(theirs.encoder, list(theirs.bpe_ranks), end_of_word_suffix="</w>")
    )
    ours.normalizer = tokenizers.normalizers.Lowercase()
    ours.pre_tokenizer = pieces.Sequence(
        [
            pieces.Split(tokenizers.Regex(_WORDS), "removed", invert=True),
            pieces.ByteLevel(add_prefix_space=False, use_regex=False),
        ]
    )
    ends = [(theirs.decoder[token], token) for token in (theirs.sot_token_id, theirs.eot_token_id)]
    ours.post_processor = tokenizers.processors.TemplateProcessing(f"{ends[0][0]} $A {ends[1][0]}", special_tokens=ends)
    return ours


if __name__ == "__main__":
    typer.run(export_onnx)
