"""Linear layers through oneDNN, which on AMD processors is much faster than torch's default. It is still float32."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch
from torch.overrides import TorchFunctionMode


class _ThroughOneDnn(TorchFunctionMode):
    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: tuple[Any, ...] = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        if func is torch.nn.functional.linear and args and args[0].dtype == torch.float32:
            return func(args[0].contiguous().to_mkldnn(), *args[1:], **(kwargs or {})).to_dense()
        return func(*args, **(kwargs or {}))


def fast_linear_layers(device: str) -> AbstractContextManager[Any]:
    is_x86 = torch.backends.cpu.get_cpu_capability().startswith("AVX")
    return _ThroughOneDnn() if device == "cpu" and is_x86 and torch.backends.mkldnn.is_available() else nullcontext()
