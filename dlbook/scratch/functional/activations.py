"""Activation functions, each with its derivative."""

import math

import numpy as np

from dlbook.scratch.arguments import require_choice
from dlbook.scratch.speed.normal import normal_cdf, normal_density
from dlbook.scratch.tensor import Tensor, TensorLike, as_real, as_tensor, record


@np.errstate(over="ignore")  # 1 / inf is the right limit, 0
def sigmoid(input: TensorLike) -> Tensor:
    """Squash into (0, 1) (:eq:`sigmoid`, :eq:`sigmoid-derivative`).

    >>> sigmoid([-1000.0, 0.0, 1000.0])
    Tensor([0. , 0.5, 1. ])
    """
    z = as_real(input)
    a = np.reciprocal(1 + np.exp(-z.data))
    return record("sigmoid", a, (z, lambda g: (1 - a) * a * g))


def tanh(input: TensorLike) -> Tensor:
    """Squash into (-1, 1) (:eq:`tanh-derivative`).

    >>> tanh([0.0, 1000.0])
    Tensor([0., 1.])
    """
    return as_real(input).tanh()


def relu(input: TensorLike) -> Tensor:
    """Keep the positive part (:eq:`relu`). The derivative at 0 is taken to be 0.

    >>> relu([-1.0, 2.0])
    Tensor([0., 2.])
    """
    z = as_real(input)
    a = z.data.clip(0, np.inf)  # max(z, 0), but faster than np.maximum
    return record("relu", a, (z, lambda g: g * (a > 0)))


def leaky_relu(input: TensorLike, negative_slope: float = 0.01) -> Tensor:
    """Scale the negative part (:eq:`leaky-relu`, :eq:`leaky-relu-derivative`).

    >>> leaky_relu([-1.0, 2.0])
    Tensor([-0.01,  2.  ])
    """
    z = as_real(input)
    positive = z.data > 0
    slope = positive + ~positive * as_tensor(float(negative_slope), like=z).data
    return record("leaky_relu", slope * z.data, (z, lambda g: g * slope))


def gelu(input: TensorLike, approximate: str = "none") -> Tensor:
    """Weight each value by the probability that a standard normal variable lies below it.

    >>> gelu([-1.0, 1.0]).data.round(4)
    array([-0.1587,  0.8413])
    """
    require_choice(("none", "tanh"), approximate=approximate)
    z = as_real(input)
    if approximate == "tanh":
        return 0.5 * z * (1 + tanh(math.sqrt(2 / math.pi) * (z + 0.044715 * z * z * z)))
    x = z.data
    below = normal_cdf(x)
    return record("gelu", x * below, (z, lambda g: g * (below + x * normal_density(x))))


def softmax(input: TensorLike, dim: int | None = None) -> Tensor:
    """Turn logits into probabilities along ``dim`` (:eq:`softmax`).

    With one or two axes, ``dim`` may be left out and is the last.

    >>> softmax([1000.0, 1000.0])
    Tensor([0.5, 0.5])
    """
    z = as_real(input)
    dim = _class_axis(z, dim)
    p = np.exp(z.data - z.data.max(dim, keepdims=True))  # the shift prevents overflow
    p /= p.sum(dim, keepdims=True)
    return record("softmax", p, (z, lambda g: (g - (g * p).sum(dim, keepdims=True)) * p))


def log_softmax(input: TensorLike, dim: int | None = None) -> Tensor:
    """Take the logarithm of :func:`softmax`, also where the probability itself would underflow.

    >>> log_softmax([0.0, -1000.0])
    Tensor([    0., -1000.])
    """
    z = as_real(input)
    dim = _class_axis(z, dim)
    shifted = z.data - z.data.max(dim, keepdims=True)
    log_p = shifted - np.log(np.exp(shifted).sum(dim, keepdims=True))
    return record(
        "log_softmax", log_p, (z, lambda g: g - np.exp(log_p) * g.sum(dim, keepdims=True))
    )


def _class_axis(z: Tensor, dim: int | None) -> int:
    if dim is None and z.ndim > 2:  # PyTorch would guess, and not the last axis
        raise ValueError(f"shape {z.shape} needs dim; write dim=-1 for the last axis")
    return -1 if dim is None else dim
