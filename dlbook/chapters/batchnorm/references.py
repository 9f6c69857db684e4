"""What PyTorch makes of the arguments of the labs and of the drills."""

import numpy as np
import torch
from torch.nn.functional import batch_norm


def forward(z: np.ndarray, gamma: np.ndarray, beta: np.ndarray, eps: float) -> np.ndarray:
    """The output of PyTorch's BatchNorm in training."""
    x, weight, bias = map(torch.tensor, (z, gamma, beta))
    return batch_norm(x, None, None, weight, bias, training=True, eps=eps).numpy()


def backward(
    dy: np.ndarray, z: np.ndarray, gamma: np.ndarray, eps: float
) -> tuple[np.ndarray, ...]:
    """Autograd's gradients of the input, the scale and the shift."""
    x, weight, bias = (torch.tensor(array, requires_grad=True) for array in (z, gamma, 0 * gamma))
    y = batch_norm(x, None, None, weight, bias, training=True, eps=eps)
    return tuple(d.numpy() for d in torch.autograd.grad(y, (x, weight, bias), torch.tensor(dy)))
