"""Sizes and receptive fields, read from PyTorch's convolutions without any formula."""

import torch

from dlbook.experiments.padding_stride import Layers
from dlbook.notebook import device, precision


def real_size(m: int, k: int, P: int = 0, s: int = 1) -> int:
    """The side of the output for an m×m image, a k×k kernel, padding P and stride s."""
    x, w = (torch.ones(1, 1, side, side, device=device()) for side in (m, k))
    return torch.conv2d(x, w, None, s, P).shape[-1]


def keeping_paddings(m: int, k: int) -> list[int]:
    """All paddings below 12 with which a k×k kernel keeps the size of an m×m image."""
    return [P for P in range(12) if real_size(m, k, P) == m]


def real_field(layers: Layers) -> int:
    """How far into a row of pixels the gradient of a stack's first output reaches."""
    x = z = torch.ones(1, 1, 120, dtype=precision(), device=device(), requires_grad=True)
    for k, s in layers:
        z = torch.conv1d(z, z.new_ones(1, 1, k), None, s)
    (gradient,) = torch.autograd.grad(z[0, 0, 0], x)
    return int(gradient[0, 0].nonzero().max()) + 1
