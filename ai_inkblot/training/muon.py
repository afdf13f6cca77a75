"""Muon for convolutions, which torch's own version refuses: momentum with each update made orthogonal."""

from collections.abc import Iterable

import torch

from ai_inkblot.training.precision import FAST_FLOAT


class ConvolutionMuon(torch.optim.Optimizer):
    def __init__(self, filters: Iterable[torch.Tensor], lr: float) -> None:
        super().__init__(filters, {"lr": lr, "momentum": 0.9})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for weight in group["params"]:
                velocity = self.state[weight].setdefault("velocity", torch.zeros_like(weight))
                velocity.lerp_(weight.grad, 1 - group["momentum"])
                update = _orthogonal(weight.grad.lerp(velocity, group["momentum"]).flatten(1))
                # Batch norm makes a filter's scale arbitrary, so a step is a share of the weights' own length.
                length = weight.norm() / update.float().norm().clamp_min(1e-6)
                weight.add_(update.view(weight.shape), alpha=-group["lr"] * float(length))


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    """Newton-Schulz steps with the coefficients of Keller Jordan's Muon."""
    tall = matrix.shape[0] > matrix.shape[1]
    result = matrix.T if tall else matrix
    result = (result / result.norm().clamp_min(1e-9)).to(FAST_FLOAT)
    for _ in range(4):
        gram = result @ result.T
        result = torch.addmm(result, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), result, beta=3.4445)
    return result.T.contiguous() if tall else result
