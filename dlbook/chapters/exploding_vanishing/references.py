"""What PyTorch computes for the labs and the drills."""

from collections.abc import Sequence

import numpy as np
import torch


def backprop_deltas(
    weights: Sequence[np.ndarray], zs: Sequence[np.ndarray], delta: np.ndarray
) -> tuple[torch.Tensor, ...]:
    """The error signals by autograd, in a tanh network whose biases make it arrive at ``zs``."""
    layers = [torch.tensor(zs[0], requires_grad=True)]
    for W, z in zip(weights[1:], zs[1:], strict=True):
        product = torch.nn.functional.linear(layers[-1].tanh(), torch.tensor(W))
        layers.append(product + (torch.tensor(z) - product).detach())
    return torch.autograd.grad(layers[-1], layers, torch.tensor(delta))


def clip_by_norm(gradients: Sequence[np.ndarray], limit: float) -> list[torch.Tensor]:
    """The gradients after ``clip_grad_norm_``."""
    clipped = [torch.tensor(g) for g in gradients]
    parameters = [torch.zeros_like(g) for g in clipped]
    for parameter, g in zip(parameters, clipped, strict=True):
        parameter.grad = g
    torch.nn.utils.clip_grad_norm_(parameters, limit)
    return clipped
