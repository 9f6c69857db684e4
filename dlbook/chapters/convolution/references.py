"""PyTorch's answers to the labs and drills of this chapter."""

import numpy as np
import torch

from dlbook.notebook import tensor


def forward(
    x: np.ndarray, w: np.ndarray, b: np.ndarray, stride: int = 1, padding: int = 0
) -> np.ndarray:
    """PyTorch's convolution of a batch."""
    return torch.conv2d(tensor(x), tensor(w), tensor(b), stride, padding).numpy(force=True)


def backward(x: np.ndarray, w: np.ndarray, grad: np.ndarray) -> tuple[np.ndarray, ...]:
    """Autograd's gradients of images, filters and biases."""
    leaves = [tensor(array, requires_grad=True) for array in (x, w, np.zeros(len(w)))]
    z = torch.conv2d(leaves[0], leaves[1], leaves[2])
    return tuple(part.numpy(force=True) for part in torch.autograd.grad(z, leaves, tensor(grad)))
