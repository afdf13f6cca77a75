"""Opening ONNX graphs and tokenizers, for the models of both vision and language."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any


def onnx_session(file: Path, threads: int = 1, weights: Mapping[str, Any] | None = None) -> Any:
    """With 0 threads it takes one for each core. `weights` are the arrays that the graph names but does not hold."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 4
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if weights:
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in weights.values()]
        options.add_external_initializers(list(weights), values)
    return onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])


def read_tokenizer(text: str) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_str(text)
    # From tokenizers 1.0 on, only a compiled tokenizer encodes.
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
