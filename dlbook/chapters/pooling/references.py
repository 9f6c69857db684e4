"""PyTorch's answers to the labs and drills of this chapter."""

from collections.abc import Callable

import numpy as np
import torch
from torch.nn.functional import max_pool2d

from dlbook.notebook import tensor

Pool = Callable[..., torch.Tensor]


def forward(
    x: np.ndarray, k: int, stride: int | None = None, pool: Pool = max_pool2d
) -> np.ndarray:
    """PyTorch's pooling, by default with the maximum and the stride k."""
    return pool(tensor(x), k, stride).numpy(force=True)


def backward(
    x: np.ndarray, k: int, grad: np.ndarray, stride: int | None = None, pool: Pool = max_pool2d
) -> np.ndarray:
    """Autograd's gradient of the maps."""
    leaf = tensor(x, requires_grad=True)
    return torch.autograd.grad(pool(leaf, k, stride), leaf, tensor(grad))[0].numpy(force=True)
