"""bfloat16 trains three times as fast on a processor made for it, and many times slower on any other."""

import torch

FAST_FLOAT = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def fast_floats() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.bfloat16 == FAST_FLOAT)
