"""Sizes and receptive fields, read from PyTorch's convolutions without any formula."""

import numpy as np
import torch

from dlbook.experiments.padding_stride import Layers
from dlbook.notebook import device, tensor


def real_size(m: int, k: int, P: int = 0, s: int = 1) -> int:
    """The side of the output for an m×m image, a k×k kernel, padding P and stride s."""
    x, w = (torch.ones(1, 1, side, side, device=device()) for side in (m, k))
    return torch.conv2d(x, w, None, s, P).shape[-1]


def keeping_paddings(m: int, k: int) -> list[int]:
    """All paddings below 12 with which a k×k kernel keeps the size of an m×m image."""
    return [P for P in range(12) if real_size(m, k, P) == m]


def seen_pixels(layers: Layers, unit: int = 0, dilation: int = 1) -> list[int]:
    """The places in a row of pixels that get a gradient from one output of a stack."""
    x = z = tensor(np.ones((1, 120)), requires_grad=True)
    for k, s in layers:
        z = torch.conv1d(z, z.new_ones(1, 1, k), None, s, 0, dilation)
    (gradient,) = torch.autograd.grad(z[0, unit], x)
    return gradient[0].nonzero().flatten().tolist()


def real_field(layers: Layers, dilation: int = 1) -> int:
    """How far into a row of pixels the gradient of a stack's first output reaches."""
    return seen_pixels(layers, 0, dilation)[-1] + 1


def field_of_lists(kernels: list[int], strides: list[int]) -> int:
    """The measured field, for the arguments of the lab ``receptive_field``."""
    return real_field(list(zip(kernels, strides, strict=True)))
